//! `test` starts with the input of the last failure, and can run that input alone.

use crate::support::{unruly, Ran, Scratch};

const KEPT: &str = "target/failed/app.in";

fn with_reference(fault: &str) -> Scratch {
    Scratch::echo_problem(&format!("reference = {:?}\ngenerated-tests = 3", unruly(fault)))
}

fn judge(scratch: &Scratch, line: &str, fault: &str) -> Ran {
    scratch.judge(&Vec::from_iter(line.split(' ').chain(["--against", &unruly(fault)])))
}

#[test]
fn a_failure_that_only_stress_found_comes_first_in_the_next_test() {
    let scratch = with_reference("echo");
    judge(&scratch, "test", "echo-but 7").exits(0);
    judge(&scratch, "stress app --seed=7", "echo-but 7").exits(1);
    let again = judge(&scratch, "test", "echo-but 7").exits(1).prints("app/last failure  wrong");
    again.prints("input:\n    7 1\n").prints("delete it").omits("generated");
    judge(&scratch, "test --cases=0", "echo-but 7").exits(0);
    judge(&scratch, "test", "echo").exits(0).prints("app: 5 passed");
}

#[test]
fn its_answer_is_kept_until_its_author_changes_or_a_trusted_program_gives_another() {
    let scratch = Scratch::echo_problem("");
    scratch.write("src/main.rs", "unfinished");
    // The last word makes this file a part of the program.
    let brute = unruly("echo brute.txt");
    let find = || {
        scratch.write("brute.txt", "");
        let against = unruly("echo-but 7");
        scratch
            .judge(&["stress", "app", "--seed=7", "--reference", &brute, "--against", &against])
            .exits(1);
    };
    let test = |line: &str| judge(&scratch, line, "echo-but 7");
    find();
    for line in ["test", &format!("test --sample {KEPT}")] {
        test(line).exits(1).prints(&format!("the expected answer is from {brute}\n"));
    }
    scratch.write("brute.txt", "edited");
    test("test").exits(0).says("brute.txt has changed").prints("1 not judged");

    // The program that has failed cannot overrule the answer. Another one can.
    find();
    let manifest = scratch.read("Cargo.toml");
    scratch.append("Cargo.toml", &format!("reference = {:?}", unruly("echo-but 7")));
    judge(&scratch, "test", "echo").exits(0).prints("app: 2 passed");
    scratch.write("Cargo.toml", format!("{manifest}reference = {:?}", unruly("echo-but 7 other")));
    test("test").exits(0).prints("brute.txt is discarded, because ");
    scratch.write("Cargo.toml", manifest);
    test("test").exits(0).prints("1 not judged");
}

#[test]
fn a_crash_needs_no_answer_from_a_reference_that_is_too_slow() {
    let scratch = with_reference("hang-at 7");
    for line in ["stress app --seed=7 --cases=1 --max-size=1", "test"] {
        judge(&scratch, &format!("{line} --time-limit=0.1"), "crash-at 7").exits(1);
    }
}

#[test]
fn a_failed_input_that_no_longer_suits_the_problem_does_not_block_the_test() {
    let scratch = with_reference("crash-at 8");
    let test = |fault| judge(&scratch, "test", fault).exits(0).prints("app: 4 passed");
    judge(&scratch, "stress app --max-size=77 --cases=1", "echo-but 77").exits(1);
    test("echo-but 77").says("app.in is left out, because its size 77 is above");
    judge(&scratch, "stress app --seed=8", "echo-but 7").exits(2);
    assert_eq!(scratch.read(KEPT), "1 77\n");
    scratch.write(KEPT, scratch.read("target/failed/app.unanswered.in"));
    test("echo-but 7").says("app.in is left out, because ").says("crash-at 8 fails");
    judge(&scratch, "stress app --seed=7", "echo-but 7").exits(1);
    scratch.write("Cargo.toml", scratch.read("Cargo.toml").replace(" words", " words new"));
    test("echo-but 7").says("the generator does not make that input now");
}

#[test]
fn any_file_runs_as_a_sample_with_its_own_answer_or_the_trusted_one() {
    let scratch = with_reference("echo");
    scratch.write(KEPT, "7\n");
    judge(&scratch, "test", "echo-but 7").exits(1).prints("delete it");
    let line = format!("test --sample {KEPT}");
    judge(&scratch, &line, "mutter").exits(1).prints("- expected 7").prints("read 1 bytes");
    judge(&scratch, &line, "echo").exits(0).prints("app: 1 passed");
    scratch.write("target/failed/app.out", "other\n");
    judge(&scratch, &line, "say other").exits(0).prints("app: 1 passed");
    judge(&scratch, "test --sample none.in", "echo").exits(2).says("there is no such file");
}
