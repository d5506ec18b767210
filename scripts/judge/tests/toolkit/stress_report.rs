//! What `stress` says of a failure, and what it keeps.

use crate::support::{judge, unruly, Scratch};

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
    let call =
        ["stress", "app", "--against", &unruly("say 0"), "--save", "one", "-o", "mine.py/input"];
    scratch.judge(&call).exits(2).says("cannot write mine.py/input");
    assert_eq!(scratch.read("samples/app/one.out"), "1\n");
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
