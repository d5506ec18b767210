//! `test` and `stress` trust the same program, and the exit status follows from who failed.

use crate::support::{cache, unruly, Scratch};

const COMMANDS: [&str; 2] = ["test", "stress"];

#[test]
fn a_trusted_program_that_fails_gives_no_verdict_in_either_command() {
    for (reference, cause) in [
        (unruly("say other"), "fails sample 1: wrong"),
        (unruly("crash-at 3"), "is trusted, and it failed"),
        ("broken.rs".into(), "broken.rs does not compile"),
    ] {
        let scratch = Scratch::echo_problem(&format!(
            "generated-tests = 12\nmax-size = 1\nreference = {reference:?}"
        ));
        scratch.write("broken.rs", "oops");
        for command in COMMANDS {
            let ran = scratch.judge(&[command, "app", "--against", &unruly("echo")]).exits(2);
            assert!(ran.stdout.contains(cause) || ran.stderr.contains(cause), "{ran:?}");
            ran.omits(" passed");
        }
    }
}

#[test]
fn the_untouched_template_is_never_trusted() {
    let scratch = Scratch::with_core("crates/*");
    // The target folder lasts from one run of the tests to the next.
    let forget_failure =
        || drop(std::fs::remove_file(cache("with-core").join("failed/untouched.in")));
    forget_failure();
    scratch.write("folder/generator.rs", "fn main() { println!(\"4 5\"); }");
    scratch.judge(&["new", "untouched", "--from", "folder"]).exits(0);
    let judge = |command, fault| {
        scratch.judge(&[command, "untouched", "--cases=2", "--against", &unruly(fault)])
    };
    let (file, why) = ("crates/untouched/src/main.rs", "the solver is still the template");
    let main = scratch.read(file);
    for text in [main.clone(), main.replace("a + b", "i128::from(a) + i128::from(b)")] {
        scratch.write(file, format!("// A plan.\r\n{text}"));
        let ran = judge("test", "echo").exits(2).prints("0 passed, 0 failed, 1 not judged\n");
        ran.prints("no answers were compared").prints(why).prints("no sample ran");
        let ran = judge("stress", "echo").exits(2).prints(why).prints(" s of 2 s");
        ran.says("no verdict, because no answer was compared").omits("no difference");
    }
    judge("test", "crash").exits(1).prints("crashed");

    // Once it is written, it is trusted. But nobody has said that it is right.
    scratch.write(file, "fn main() { println!(\"20\"); }");
    judge("stress", "echo").exits(1).prints("the solver was trusted");
    forget_failure();
    scratch.write("samples/untouched/1.in", "7\n");
    scratch.write("samples/untouched/1.out", "7\n");
    judge("test", "echo").exits(0).prints("the solver does not compile, or fails a sample");
}

#[test]
fn a_test_that_ran_nothing_is_no_verdict() {
    let scratch = Scratch::problem("");
    scratch.write("src/bin/empty.rs", "fn main() {}");
    scratch.judge(&["test", "empty"]).exits(2).says("nothing ran");
    scratch.judge(&["test", "app", "empty"]).exits(2).prints("app: 1 passed");
    scratch.judge(&["test"]).exits(0).says("empty: no samples");
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    scratch.judge(&["test"]).exits(2);
}

#[test]
fn a_brute_force_does_not_delay_a_small_mistake_and_is_left_behind_when_it_is_too_slow() {
    let scratch =
        Scratch::echo_problem(&format!("max-size = 100\nreference = {:?}", unruly("hang-at 100")));
    let stress = |fault: &str, options: &[&str]| {
        scratch.judge(&[&["stress", "app", "--against", &unruly(fault)], options].concat())
    };
    // Seed 9 has the largest size. The search must go on to seed 12, and not wait for that one.
    stress("echo-but 12", &["--time-limit=86400"]).exits(1).prints("input:\n    12 1\n");

    let ran = stress("echo", &["--cases=4", "--time-limit=0.1"]).exits(0);
    let ran = ran.prints("no difference in 3 cases\n").prints("4 distinct inputs");
    ran.prints("for 1 input, because ").prints("hang-at 100 is too slow from size 100");
}

#[test]
fn a_wrong_generated_case_shows_the_first_difference() {
    let lines = |last: &str| unruly(&format!("say {}{last}", "same ".repeat(50)));
    let scratch = Scratch::echo_problem(&format!("reference = {:?}", lines("right")));
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    let ran = scratch.judge(&["stress", "app", "--max-size=1", "--against", &lines("wrong")]);
    ran.exits(1).prints("difference:\n    line 51\n    - expected right\n    + got      wrong\n");
}

#[test]
fn a_generated_input_has_plain_line_ends() {
    let scratch = Scratch::problem(&format!("generator = {:?}", unruly("crlf")));
    let stress = ["stress", "app", "--cases=1", "--against", &unruly("say 0"), "-o", "-"];
    assert_eq!(scratch.judge(&stress).exits(1).stdout, "1\n2\n");
}
