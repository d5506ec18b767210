//! `stress` finds each common mistake within 100 cases, and shrinks it.

use crate::support::{has_tool, judge, mistaken, Ran, Scratch, PROBLEMS};

/// The report, and the words of the failing input.
fn caught(problem: &str, mistake: &str) -> (Ran, Vec<String>) {
    let (against, scratch) = (mistaken(problem, mistake), Scratch::empty());
    let file = scratch.path().join("failing");
    let ran = judge(&[
        "stress",
        problem,
        "--cases=100",
        "--against",
        &against,
        "-o",
        file.to_str().unwrap(),
    ])
    .exits(1);
    (ran, scratch.read("failing").split_whitespace().map(String::from).collect())
}

#[test]
fn a_mistake_that_the_statements_samples_miss_is_found_in_a_small_input() {
    let (ran, words) = caught("domino", "lowest-from-zero");
    assert!(["1", "2"].contains(&&*words[0]), "{words:?}");
    ran.prints("lowest-from-zero: wrong").prints("the first difference").prints("explain:");
}

#[test]
#[ignore = "slow"]
fn domino_mistakes_shrink_to_two_rows() {
    for mistake in ["highest-from-zero", "determinant", "skips-zeros"] {
        let (_, words) = caught("domino", mistake);
        assert!(["1", "2"].contains(&&*words[0]), "{mistake}: {words:?}");
    }
}

#[test]
#[ignore = "slow"]
fn tetromino_mistakes_shrink_to_sixteen_digits() {
    for mistake in [
        "no-t",
        "no-mirror",
        "last-row",
        "last-column",
        "without-7",
        "one-edge",
        "greedy",
        "top-starts",
        "tight-bound",
    ] {
        let (_, words) = caught("tetromino", mistake);
        assert!(words[..2] == ["4", "4"] && words.concat().len() == 18, "{mistake}: {words:?}");
    }
}

#[test]
#[ignore = "slow"]
fn cheating_mistakes_shrink_to_twelve_cells() {
    for (mistake, rooms) in [
        ("every-other-column", "1"),
        ("better-half", "1"),
        ("greedy-pairs", "1"),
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
#[ignore = "slow"]
fn many_tiny_rooms_shrink_to_a_single_larger_one() {
    let against = mistaken("cheating", "every-other-column");
    let ran =
        judge(&["stress", "cheating", "--against", &against, "--seed=160", "-o", "-"]).exits(1);
    assert!(ran.says("fails at size 3").stdout.starts_with("1\n"));
}

#[test]
#[ignore = "slow"]
fn the_rarest_mistakes_are_found_with_other_seeds_too() {
    for (problem, mistake) in [("domino", "skips-zeros"), ("tetromino", "top-starts")] {
        let against = mistaken(problem, mistake);
        for seed in ["--seed=1000", "--seed=15839", "--seed=987654321"] {
            judge(&["stress", problem, "--cases=50", seed, "--against", &against]).exits(1);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_slip_deep_in_a_matching_is_found() {
    for mistake in ["short-paths", "seen-stays"] {
        caught("cheating", mistake).0.prints("wrong");
    }
}

#[test]
#[ignore = "slow"]
fn a_fault_at_the_largest_size_alone_is_found() {
    assert_eq!(caught("domino", "largest-size").1[0], "6");
    assert_eq!(caught("cheating", "largest-size").1[..3], ["1", "10", "10"]);
    let (ran, words) = caught("tetromino", "largest-size");
    assert_eq!(words[..2], ["500", "500"]);
    ran.prints("crashed").prints("the array is too small").prints("lines more");
}

#[test]
#[ignore = "slow"]
fn a_program_for_1014_alone_fails_as_11014() {
    if !has_tool("g++") {
        return;
    }
    let program = "scripts/judge/tests/toolkit/programs/cheating_1014_only.cpp";
    let stress = |name| {
        judge(&["stress", name, "--cases", "30", "--time-limit", "30", "--against", program])
    };
    stress("1014").exits(0).says("up to size 10");
    stress("11014").exits(1).says("up to size 80").prints("judge stress 11014 --against");
}

#[test]
#[ignore = "slow"]
fn right_programs_pass() {
    for problem in PROBLEMS {
        let against = mistaken(problem, "none");
        let ran = judge(&["stress", problem, "--cases", "60", "--against", &against]).exits(0);
        // A few of the smallest inputs come twice.
        let has_count = |count| ran.stdout.contains(&format!("no difference in {count} cases"));
        assert!((50..=60).any(has_count), "{ran:?}");
    }
    judge(&["stress", "cheating", "--cases", "60", "--max-size", "80"])
        .exits(0)
        .prints("too large for the textbook version");
}
