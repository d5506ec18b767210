//! What `stress` says of a failure, and what it keeps.

use crate::support::{has_tool, judge, unruly, Scratch};

/// Its generator prints SIZE lines, and its solver counts them.
fn counting() -> Scratch {
    let scratch =
        Scratch::with_main("fn main() { println!(\"{}\", std::io::stdin().lines().count()); }");
    scratch.judge(&["stress", "app"]).exits(2).says("generate.rs").says("textbook.rs");
    scratch.write(
        "examples/generate.rs",
        "fn main() {
            let size = std::env::args().last().unwrap().parse().unwrap();
            print!(\"{}\", \"a\\n\".repeat(size));
        }",
    );
    scratch
}

#[test]
fn the_answer_is_drawn_and_the_repeat_command_finds_the_same_input() {
    let first = judge(&["stress", "tetromino", "--against", &unruly("say 0")]).exits(1);
    let first = first.says("case 1 fails at size 1, seed 1: ").says("wrong\nlooking for a shorter");
    let repeat =
        first.stdout.lines().find_map(|line| line.strip_prefix("repeat: cargo judge ")).unwrap();
    let words = shell_words::split(repeat).unwrap();
    let again = judge(&Vec::from_iter(words.iter().map(String::as_str))).exits(1);
    assert!(
        first.stdout.starts_with(&again.stdout) && again.stdout.starts_with("input:\n    4 4\n"),
        "{again:?}"
    );

    let scratch = Scratch::empty();
    let words = [&words[..], &["-o".into(), "-".into()]].concat();
    scratch
        .write("input", judge(&Vec::from_iter(words.iter().map(String::as_str))).exits(1).stdout);
    let drawn = judge(&["explain", "tetromino", scratch.path().join("input").to_str().unwrap()]);
    let drawn = drawn.exits(0).stdout;
    let (_, shown) = first.stdout.split_once("explain:\n").unwrap();
    assert!(drawn.lines().count() > 4 && drawn.lines().all(|line| shown.contains(line.trim_end())));
}

#[test]
fn save_keeps_the_textbooks_answer_and_overwrites_nothing() {
    let scratch = counting();
    scratch.write(
        "examples/textbook.rs",
        "fn main() { println!(\"{}\", std::io::stdin().lines().count().min(2)); }",
    );
    scratch
        .judge(&["stress", "app", "--cases", "10", "--save", "three", "-o", "new/folder/input"])
        .exits(1)
        .prints("textbook:\n    2\nsolver:\n    3\n")
        .omits("wrong");
    assert_eq!(
        ["samples/app/three.in", "samples/app/three.out", "new/folder/input"]
            .map(|file| scratch.read(file)),
        ["a\na\na\n", "2\n", "a\na\na\n"]
    );
    scratch.judge(&["stress", "app", "--save", "three"]).exits(2).says("is not overwritten");
    scratch.judge(&["stress", "app", "--save", "../three"]).exits(2).says("not a plain name");
    scratch
        .judge(&["stress", "app", "-o", "samples/app/three.out"])
        .exits(2)
        .says("is not overwritten");
    scratch.write("mine.py", "print(1)");
    scratch
        .judge(&["stress", "app", "--against", "python3 mine.py", "-o", "mine.py"])
        .exits(2)
        .says("is not overwritten");

    // A file is in the way of the folder.
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    let call =
        ["stress", "app", "--against", &unruly("say 0"), "--save", "one", "-o", "mine.py/input"];
    scratch
        .judge(&call)
        .exits(2)
        .says(&format!("cannot write mine.py{}input", std::path::MAIN_SEPARATOR));
    assert_eq!(scratch.read("samples/app/one.out"), "1\n");
}

/// A problem with no example. Its solver is wrong from 3 on, and `brute.rs` is right.
fn with_own_programs() -> Scratch {
    let echo = |number: &str| {
        format!(
            "fn main() {{
                let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
                println!(\"{{}}\", {number});
            }}"
        )
    };
    let scratch = Scratch::with_main(&echo("n.min(2)"));
    scratch.write("brute.rs", echo("n"));
    scratch.write("other.rs", echo("n.min(4)"));
    let generator = "fn main() { println!(\"{}\", std::env::args().nth(2).unwrap()); }";
    scratch.write("my gen.rs", generator);
    scratch
}

fn stress(scratch: &Scratch, options: &[&str]) -> crate::support::Ran {
    scratch.judge(&[&["stress", "app", "--generator", "my gen.rs"], options].concat())
}

#[test]
fn a_reference_is_trusted_and_its_answer_is_saved() {
    let scratch = with_own_programs();
    stress(&scratch, &["--cases=3"]).exits(2).prints("--reference").omits("generate.rs");
    let blamed = stress(&scratch, &["--against", "brute.rs"]).exits(1);
    blamed.prints("the solver was trusted. To trust brute.rs, give it as --reference\nthe input ");

    let ran = stress(&scratch, &["--reference", "brute.rs", "--save", "found"]).exits(1);
    let ran = ran.says("the solver and brute.rs differ").omits("was trusted");
    let ran = ran.prints("brute.rs:\n    3\nsolver:\n    2\n");
    ran.prints("stress app --reference brute.rs --generator 'my gen.rs' --seed ");
    assert_eq!(scratch.read("samples/app/found.out"), "3\n");
    for file in ["brute.rs", "my gen.rs"] {
        let ran = stress(&scratch, &["--reference", "brute.rs", "-o", file]);
        ran.exits(2).says("is not overwritten");
    }

    // With both programs, the solver is not even compiled.
    scratch.write("src/main.rs", "unfinished");
    let both = stress(&scratch, &["--reference", "brute.rs", "--against", "other.rs"]).exits(1);
    let both = both.says("other.rs against brute.rs").omits("solver");
    both.prints("brute.rs:\n    5\nother.rs: wrong\n    4\n");
}

#[test]
fn a_reference_has_the_textbook_versions_relaxed_limits_and_may_skip_a_case() {
    if !has_tool("python3") {
        return;
    }
    let scratch = with_own_programs();
    scratch.append("Cargo.toml", "[package.metadata.judge]\nmemory-limit = 16\n");
    scratch.write(
        "brute.py",
        "import sys\nn = int(input())\nheld = b'x' * (80 << 20)\n\
         if n > 2: print('too large', file=sys.stderr); sys.exit(2)\nprint(n)",
    );
    let ran = stress(&scratch, &["--reference", "brute.py", "--cases", "3", "--max-size", "3"]);
    ran.exits(0)
        .prints("no difference in 2 cases")
        .prints("1 input, because they are too large for brute.py");
    scratch.write("brute.py", "1 / 0");
    let ran = stress(&scratch, &["--reference", "brute.py", "--save", "none"]).exits(2);
    ran.prints("brute.py: crashed").prints("with no answer to trust");
}

#[test]
fn what_a_shorter_input_cannot_explain_is_not_shrunk() {
    let scratch = counting();
    let slow =
        scratch.judge(&["stress", "app", "--time-limit", "0.1", "--against", &unruly("hang")]);
    let slow = slow.exits(1).omits("shorter").omits("input:\n").prints("too slow");
    slow.prints("after 0.1 s").prints("--time-limit SECONDS").prints("--max-size N");

    scratch.write("samples/app/1.in", "a\n");
    let call = ["stress", "app", "--against", &unruly("crash"), "--save", "kept", "-o", "-"];
    let broken = scratch.judge(&call).exits(1).omits("shorter");
    let broken = broken.says("cannot even run the first sample, app/1").says("index out of bounds");
    assert_eq!([broken.stdout, scratch.read("samples/app/kept.out")], ["a\n", "1\n"]);
}
