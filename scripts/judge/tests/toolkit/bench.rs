//! `bench` compares answers before it compares times. No test depends on a time.

use crate::support::{bundled, command, judge, Scratch};

#[test]
#[ignore = "slow"]
fn each_program_gets_a_row_for_each_input() {
    let ran = judge(&[
        "bench",
        "cheating",
        "--max-size",
        "30",
        "--against",
        &command(&bundled("cheating").1, ""),
    ])
    .exits(0);
    let rows = |name: &str| {
        ran.stdout.lines().filter(|line| line.contains(name) && line.contains(" ms ")).count()
    };
    assert_eq!(
        [rows("  floor"), rows("  solver"), rows("  textbook"), rows("")],
        [2, 2, 0, 6],
        "{}",
        ran.stdout
    );
    ran.prints("the `worst` example").prints("skipped: expected N from 1 to 12");
}

#[test]
fn a_different_answer_or_a_bad_input_is_not_timed() {
    let scratch = Scratch::with_main(
        "fn main() { if std::io::stdin().lines().count() > 1 { std::process::exit(2) } }",
    );
    scratch.write("examples/textbook.rs", "fn main() { println!(\"other\"); }");
    scratch.write("one.in", "1\n");
    scratch.write("two.in", "1\n2\n");
    assert_eq!(
        scratch.judge(&["bench", "--input", "one.in"]).exits(1).says("textbook: wrong").stdout,
        ""
    );
    scratch.judge(&["bench", "--input", "two.in"]).exits(2).says("the solver refuses the input");
    scratch.judge(&["bench", "--input", "none.in"]).exits(2).says("cannot read none.in");
    scratch.judge(&["bench"]).exits(2).says("has no `generate` program");
}
