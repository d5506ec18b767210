//! `stress` finds each common mistake with its default settings, and shrinks it.

use crate::support::{command, helper, judge, Ran, Scratch, PROBLEMS};
use std::path::PathBuf;
use std::sync::LazyLock;

static MISTAKES: LazyLock<PathBuf> = LazyLock::new(|| helper("mistakes"));

/// The report, and the words of the failing input.
fn caught(problem: &str, mistake: &str) -> (Ran, Vec<String>) {
    let (against, scratch) =
        (command(&MISTAKES, &format!("{problem} {mistake}")), Scratch::empty());
    let file = scratch.path().join("failing");
    let ran =
        judge(&["stress", problem, "--against", &against, "-o", file.to_str().unwrap()]).exits(1);
    (ran, scratch.read("failing").split_whitespace().map(String::from).collect())
}

#[test]
fn domino_mistakes_shrink_to_two_rows() {
    for mistake in ["lowest-from-zero", "highest-from-zero"] {
        let (_, words) = caught("domino", mistake);
        assert!(["1", "2"].contains(&&*words[0]), "{mistake}: {words:?}");
    }
}

#[test]
fn tetromino_mistakes_shrink_to_sixteen_digits() {
    for mistake in ["no-t", "no-mirror", "last-row", "last-column", "without-7"] {
        let (_, words) = caught("tetromino", mistake);
        assert!(words[..2] == ["4", "4"] && words.concat().len() == 18, "{mistake}: {words:?}");
    }
}

#[test]
fn cheating_mistakes_shrink_to_twelve_cells() {
    for (mistake, rooms) in [
        ("every-other-column", "1"),
        ("better-half", "1"),
        ("kept-state", "2"),
        ("second-room", "2"),
    ] {
        let (_, words) = caught("cheating", mistake);
        assert!(
            words[0] == rooms && words.concat().matches(['.', 'x']).count() <= 12,
            "{mistake}: {words:?}"
        );
    }
}

#[test]
fn a_fault_at_the_largest_size_alone_is_found() {
    assert_eq!(caught("domino", "largest-size").1[0], "6");
    assert_eq!(caught("cheating", "largest-size").1[..3], ["1", "10", "10"]);
    let (ran, words) = caught("tetromino", "largest-size");
    assert_eq!(words[..2], ["500", "500"]);
    ran.prints("crashed").prints("the array is too small").prints("lines more");
}

#[test]
fn right_programs_pass() {
    for problem in PROBLEMS {
        let against = command(&MISTAKES, &format!("{problem} none"));
        judge(&["stress", problem, "--cases", "60", "--against", &against])
            .exits(0)
            .prints("no difference in 60 cases");
    }
    judge(&["stress", "cheating", "--cases", "60", "--max-size", "80"])
        .exits(0)
        .prints("skipped as too large");
}

#[test]
fn the_repeat_command_finds_the_same_input() {
    let (first, _) = caught("tetromino", "no-mirror");
    let repeat =
        first.stdout.lines().find_map(|line| line.strip_prefix("repeat: cargo judge ")).unwrap();
    let words = shell_words::split(repeat).unwrap();
    let again = judge(&Vec::from_iter(words.iter().map(String::as_str))).exits(1);
    assert!(
        first.stdout.starts_with(&again.stdout) && again.stdout.starts_with("input:\n    4 4\n"),
        "{again:?}"
    );
}

#[test]
fn save_keeps_the_solvers_answer_and_overwrites_nothing() {
    let scratch =
        Scratch::with_main("fn main() { println!(\"{}\", std::io::stdin().lines().count()); }");
    scratch.judge(&["stress", "app"]).exits(2).says("generate.rs").says("textbook.rs");
    scratch.write("examples/generate.rs", "fn main() { print!(\"{}\", \"a\\n\".repeat(std::env::args().last().unwrap().parse().unwrap())); }");
    scratch.write(
        "examples/textbook.rs",
        "fn main() { println!(\"{}\", std::io::stdin().lines().count().min(2)); }",
    );
    scratch
        .judge(&["stress", "app", "--cases", "10", "--save", "three"])
        .exits(1)
        .prints("solver:\n    3\ntextbook: wrong\n    2\n");
    assert_eq!(
        [scratch.read("samples/app/three.in"), scratch.read("samples/app/three.out")],
        ["a\na\na\n", "3\n"]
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
}
