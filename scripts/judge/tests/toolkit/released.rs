//! What the releases stored still opens, and the commands and flags of their manuals still work.

use crate::support::{feed, unruly, Scratch};

/// A workspace with the files of `released_problem.txt`.
fn stored() -> Scratch {
    let scratch = Scratch::with_core("crates/*");
    let stored = include_str!("released_problem.txt").replace("\r\n", "\n");
    for file in stored.split("\n-- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        scratch.write(path, format!("{}\n", text.trim_end()));
    }
    scratch
}

/// The three checks share one workspace, so that Cargo builds its programs once.
#[test]
fn stored_problems_open_and_the_manuals_commands_work() {
    let scratch = stored();
    check_the_first_releases_problem(&scratch);
    check_every_key_and_sample(&scratch);
    check_every_flag(&scratch);
}

fn check_the_first_releases_problem(scratch: &Scratch) {
    scratch.judge(&["test", "1000"]).exits(0).prints("1000: 1 passed, 0 failed");
    scratch.judge(&["bundle", "p1000", "--textbook", "-o", "-"]).exits(0).prints("fn main");
    scratch.judge(&["stress", "1000", "--cases", "30"]).exits(0).says("cases up to size 100");
    scratch.judge(&["new", "1000", "--stress"]).exits(0);
}

fn check_every_key_and_sample(scratch: &Scratch) {
    // `problem = false` hides `tool`. `half` needs its tolerance, and `any` and `all` their checkers.
    let all = scratch.judge(&["test"]).exits(0).omits("tool");
    let all = all.prints("cf-4-a: 1 passed, 0 failed\n").prints("any: 1 passed, 0 failed\n");
    let all = all.prints("all: 1 passed, 0 failed\n");
    let all = all.prints("2557: 1 passed, 0 failed\n").prints("round1/a: 1 passed, 0 failed\n");
    let all = all.prints("round2/a: 1 passed, 0 failed\n");
    all.prints("half/2  right").prints("half: 3 passed, 0 failed\n");
    scratch.judge(&["test", "any", "--against", &unruly("say 0")]).exits(1).prints("not odd");

    let against = |fault| scratch.judge(&["test", "2000", "--against", &unruly(fault)]).exits(1);
    against("spin").prints("too slow").prints(" 0.5 s");
    against("hog").prints("too big").prints(" 32 MB");
    scratch.judge(&["stress", "halve", "--cases", "3"]).exits(0).says("up to size 7");
    let bundle = scratch.judge(&["bundle", "half", "-o", "-"]).exits(0);
    bundle.prints("itertools::").omits("mod itertools");

    let hard = scratch.judge(&["stress", "hard", "--cases=2", "--against", &unruly("say yes no")]);
    hard.exits(0).says("up to size 17").prints(" of 7 s").prints(" of 77 MB");
    scratch.judge(&["bundle", "round2/a", "-o", "-"]).exits(0).says("1 sample passed");

    scratch.judge(&["explain", "half", "samples/half/1.in"]).exits(0).prints("half of 1");
    feed(&mut scratch.command(&["explain", "half"]), b"5").exits(0).prints("half of 5");
    scratch.judge(&["bench", "half", "--max-size", "3"]).exits(0).prints("worst");
}

fn check_every_flag(scratch: &Scratch) {
    let wrong = unruly("say -1");
    let judge = |line: &str| {
        let words = line.split(' ').map(|word| if word == "WRONG" { &wrong } else { word });
        scratch.judge(&Vec::from_iter(words))
    };
    judge("test 1000 half --textbook --time-limit 9").exits(0).prints("1000/1  right");
    judge("test 1000 --against WRONG").exits(1).prints("1000/1  wrong");
    judge("test nothing").exits(2);

    judge("bundle 1000 --no-test --exclude itertools -o one.rs").exits(0);
    assert!(scratch.read("one.rs").contains("fn main"));
    judge("bundle half --textbook").exits(0).prints("half-textbook.rs: ");

    let line = "stress half --against WRONG --time-limit 9 --seed 5 --cases 1 --max-size 1 \
                --save kept -o failing";
    judge(line).exits(1).says("at size 1, seed 5").prints("\nrepeat: ");
    let kept = ["failing", "samples/half/kept.in", "samples/half/kept.out"];
    assert_eq!(kept.map(|file| scratch.read(file)), ["1\n", "1\n", "0.5\n"]);
    judge("bench half --input failing --against WRONG --time-limit 9").exits(1).says("wrong");

    let mut outside = scratch.command(&["test", "1000", "--manifest-path", "../Cargo.toml"]);
    crate::support::run(outside.current_dir(scratch.path().join("samples"))).exits(0);
    judge("new fresh").exits(0);
    assert!(scratch.read("crates/fresh/src/main.rs").contains("fn main"));
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    judge(&format!("listen --port {port}")).exits(2).says(&port.to_string());
}
