//! What the releases stored still opens, and the commands and flags of their manuals still work.

use crate::support::{feed, unruly, Ran, Scratch};

/// A workspace with the files of `released_problem.txt`.
struct Stored(Scratch);

impl Stored {
    fn new() -> Stored {
        let scratch = Scratch::with_core("crates/*");
        let stored = include_str!("released_problem.txt").replace("\r\n", "\n");
        for file in stored.split("\n-- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap();
            scratch.write(path, format!("{}\n", text.trim_end()));
        }
        // The target folder lasts from one run of the tests to the next.
        for problem in ["half", "7"] {
            let _ = std::fs::remove_file(
                crate::support::cache("with-core").join(format!("failed/{problem}.in")),
            );
        }
        Stored(scratch)
    }

    fn judge(&self, line: &str) -> Ran {
        self.0.judge(&Vec::from_iter(line.split(' ')))
    }

    /// The same, with `--against` a program that has this `fault`.
    fn against(&self, line: &str, fault: &str) -> Ran {
        self.0.judge(&Vec::from_iter(line.split(' ').chain(["--against", &unruly(fault)])))
    }
}

/// The subjects share one workspace, so that Cargo builds its programs once.
#[test]
fn stored_problems_open_and_the_manuals_commands_work() {
    let stored = Stored::new();
    check_names_and_samples(&stored);
    check_limits(&stored);
    check_comparisons(&stored);
    check_bundles(&stored);
    check_generated_inputs(&stored);
    check_explain_and_bench(&stored);
    check_new_and_listen(&stored);
}

fn check_names_and_samples(stored: &Stored) {
    // `problem = false` hides `tool`. `half` needs its tolerance, and `any` and `all` their checkers.
    let mut all = stored.judge("test").exits(0).omits("tool").prints("half/2  right");
    for problem in ["1000", "2557", "cf-4-a", "any", "all", "round1/a", "round2/a"] {
        all = all.prints(&format!("{problem}: 1 passed, 0 failed\n"));
    }
    all.prints("half: 3 passed, 0 failed\n").prints("7: 101 passed, 0 failed\n");
    stored.judge("test nothing").exits(2);
    let mut outside = stored.0.command(&["test", "1000", "--manifest-path", "../Cargo.toml"]);
    crate::support::run(outside.current_dir(stored.0.path().join("samples"))).exits(0);
}

fn check_limits(stored: &Stored) {
    stored.against("test 2000", "spin").exits(1).prints("too slow").prints(" 0.5 s");
    stored.against("test 2000", "hog").exits(1).prints("too big").prints(" 32 MB");
    let hard = stored.against("stress hard --cases=2", "say yes no").exits(0);
    hard.says("up to size 17").prints(" of 7 s").prints(" of 77 MB");
    stored.judge("test 1000 half --textbook --time-limit 9").exits(0).prints(" of 9 s");
}

fn check_comparisons(stored: &Stored) {
    stored.against("test 1000", "say -1").exits(1).prints("1000/1  wrong");
    stored.against("test any", "say 0").exits(1).prints("not odd");
}

fn check_bundles(stored: &Stored) {
    stored.judge("bundle p1000 --textbook -o -").exits(0).prints("fn main");
    stored.judge("bundle half -o -").exits(0).prints("itertools::").omits("mod itertools");
    stored.judge("bundle half --textbook").exits(0).prints("half-textbook.rs: ");
    stored.judge("bundle round2/a -o -").exits(0).says("1 sample passed");
    stored.judge("bundle 1000 --no-test --exclude itertools -o one.rs").exits(0);
    assert!(stored.0.read("one.rs").contains("fn main"));
}

fn check_generated_inputs(stored: &Stored) {
    stored.judge("stress 1000 --cases 30").exits(2).says("cases up to size 100");
    stored.judge("stress halve --cases 3").exits(0).says("up to size 7");
    stored.against("stress 7", "say -1").exits(1).prints("testcase-ac/correct.rs:\n");

    let line = "stress half --time-limit 9 --seed 5 --cases 1 --max-size 1 --save kept -o failing";
    stored.against(line, "say -1").exits(1).says("at size 1, seed 5").prints("\nrepeat: ");
    let kept = ["failing", "samples/half/kept.in", "samples/half/kept.out"];
    assert_eq!(kept.map(|file| stored.0.read(file)), ["1\n", "1\n", "0.5\n"]);
}

fn check_explain_and_bench(stored: &Stored) {
    stored.judge("explain half samples/half/1.in").exits(0).prints("half of 1");
    feed(&mut stored.0.command(&["explain", "half"]), b"5").exits(0).prints("half of 5");
    stored.judge("bench half --max-size 3").exits(0).prints("worst");
    let line = "bench half --input samples/half/1.in --time-limit 9";
    stored.against(line, "say -1").exits(1).says("wrong");
}

fn check_new_and_listen(stored: &Stored) {
    stored.judge("new 1000 --stress").exits(0);
    stored.judge("new fresh").exits(0);
    assert!(stored.0.read("crates/fresh/src/main.rs").contains("fn main"));
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    stored.judge(&format!("listen --port {port}")).exits(2).says(&port.to_string());
}
