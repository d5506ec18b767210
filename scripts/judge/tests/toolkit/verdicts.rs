//! Programs as students write them get the verdict that the judge would give. Each passes the samples.

use crate::support::{has_tool, judge, Ran};

fn test(problem: &str, file: &str) -> Ran {
    judge(&["test", problem, "--against", &format!("scripts/judge/tests/toolkit/programs/{file}")])
}

/// Asserts that only a generated input rejects the program.
fn fails(problem: &str, file: &str) -> Ran {
    let ran = test(problem, file).exits(1).prints(" passed, 1 failed\n").prints("\nrepeat: ");
    ran.omits("only the samples").omits("To trust")
}

fn passes(problem: &str, file: &str) {
    test(problem, file).exits(0).prints(" passed, 0 failed\n").prints(" generated), slowest ");
}

#[test]
#[ignore = "slow"]
fn domino() {
    if has_tool("gcc") && has_tool("python3") {
        passes("1552", "domino_right.py");
        fails("1552", "domino_too_slow.c").prints("too slow");
    }
}

#[test]
#[ignore = "slow"]
fn tetromino() {
    if has_tool("g++") && has_tool("javac") && has_tool("python3") {
        passes("14500", "tetromino_right.py");
        fails("14500", "tetromino_small_array.cpp");
        fails("14500", "tetromino_too_slow.java").prints("too slow");
        // It is wrong, and on most machines also too slow.
        fails("14500", "tetromino_no_inner_t.py");
    }
}

#[test]
#[ignore = "slow"]
fn cheating() {
    if has_tool("g++") && has_tool("python3") {
        passes("11014", "cheating_right.py");
        passes("1014", "cheating_1014_only.cpp");
        fails("11014", "cheating_1014_only.cpp").prints("judge stress 11014 --against");
        fails("11014", "cheating_recursion_limit.py").prints("RecursionError");
    }
}
