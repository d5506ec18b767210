//! Programs as students write them get the verdict that the judge would give. Each passes the samples.

use crate::support::{has_tool, judge, mistaken, Ran};

/// Tests one of our files, unless its language is not installed.
fn test(problem: &str, file: &str) -> Option<Ran> {
    let tool = match file.rsplit('.').next() {
        Some("c") => "gcc",
        Some("cpp") => "g++",
        Some("java") => "javac",
        _ => "python3",
    };
    let path = format!("scripts/judge/tests/toolkit/programs/{file}");
    has_tool(tool).then(|| judge(&["test", problem, "--against", &path]))
}

/// Asserts that only a generated input rejects the program, and that the report has these `words`.
/// Other tests share the last failure, so that may be the input.
fn assert_fails(ran: Ran, words: &str) {
    let ran = ran.exits(1).prints(" passed, 1 failed\n").prints("\nrepeat: ").prints(words);
    ran.omits("only the samples ran").omits("To trust");
}

fn assert_passes(ran: Ran) {
    ran.exits(0).prints(" passed, 0 failed\n").prints(" generated), slowest ").omits("not judged");
}

fn fails(problem: &str, file: &str, words: &str) {
    if let Some(ran) = test(problem, file) {
        assert_fails(ran, words);
    }
}

fn passes(problem: &str, file: &str) {
    if let Some(ran) = test(problem, file) {
        assert_passes(ran);
    }
}

#[test]
fn a_real_problem_passes_a_right_program_and_rejects_one_that_passes_its_samples() {
    let test = |mistake| judge(&["test", "1552", "--against", &mistaken("domino", mistake)]);
    assert_passes(test("none"));
    assert_fails(test("largest-size"), "input:\n    6\n");
}

#[test]
#[ignore = "slow"]
fn domino() {
    passes("1552", "domino_right.py");
    fails("1552", "domino_too_slow.c", "too slow");
}

#[test]
#[ignore = "slow"]
fn tetromino() {
    passes("14500", "tetromino_right.py");
    fails("14500", "tetromino_small_array.cpp", "input:\n");
    fails("14500", "tetromino_too_slow.java", "too slow");
    // It is wrong, and on most machines also too slow.
    fails("14500", "tetromino_no_inner_t.py", "tetromino_no_inner_t.py");
}

#[test]
#[ignore = "slow"]
fn cheating() {
    passes("11014", "cheating_right.py");
    passes("1014", "cheating_1014_only.cpp");
    fails("11014", "cheating_1014_only.cpp", " 11014 --against");
    fails("11014", "cheating_recursion_limit.py", "RecursionError");
}
