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
    judge(&scratch, "test", "echo-but 7777").exits(0);
    judge(&scratch, "stress app --seed=7777", "echo-but 7777").exits(1);
    let again = judge(&scratch, "test", "echo-but 7777").exits(1).says("case 1 fails at size 1");
    again.prints("input:\n    7777 1\n").prints("--seed 7777 ").omits("shorter");
    judge(&scratch, "test --cases=0", "echo-but 7777").exits(0);
    judge(&scratch, "test", "echo").exits(0).prints("app: 5 passed");
}

#[test]
fn a_failed_input_that_no_longer_suits_the_problem_does_not_block_the_test() {
    let scratch = with_reference("crash-at 8888");
    let test = || judge(&scratch, "test", "echo-but 7777").exits(0).prints("app: 4 passed");
    // It is above the problem's own size.
    judge(&scratch, "stress app --max-size=7777 --cases=1", "echo-but 7777").exits(1);
    test().says("app.in is skipped");
    // The reference cannot answer it.
    judge(&scratch, "stress app --seed=8888", "echo-but 7777").exits(2);
    test().prints("dropped 1 input");
    // The generator has changed.
    judge(&scratch, "stress app --seed=7777", "echo-but 7777").exits(1);
    scratch.write("Cargo.toml", scratch.read("Cargo.toml").replace(" words", " words new"));
    test().says("app.in is skipped");
}

#[test]
fn any_file_runs_as_a_sample_with_its_own_answer_or_the_trusted_one() {
    let scratch = with_reference("echo");
    scratch.write(KEPT, "7777\n");
    judge(&scratch, "test", "echo-but 7777").exits(1).prints("delete it").prints("--sample ");
    let line = format!("test --sample {KEPT}");
    judge(&scratch, &line, "mutter").exits(1).prints("- expected 7777").prints("read 1 bytes");
    judge(&scratch, &line, "echo").exits(0).prints("app: 1 passed");
    scratch.write("target/failed/app.out", "other\n");
    judge(&scratch, &line, "say other").exits(0).prints("app: 1 passed");
    judge(&scratch, "test --sample none.in", "echo").exits(2).says("there is no such file");
}
