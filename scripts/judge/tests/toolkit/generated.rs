//! `test` goes on with generated inputs, and both it and `stress` say what they really tried.

use crate::support::{has_tool, run, unruly, Ran, Scratch};

/// A problem whose answer is its input, with a reference, and 30 generated tests.
fn vouched(keys: &str) -> Scratch {
    Scratch::echo_problem(&format!(
        "reference = {:?}\ngenerated-tests = 30\n{keys}",
        unruly("echo")
    ))
}

fn judge(scratch: &Scratch, command: &str, fault: &str, options: &[&str]) -> Ran {
    scratch.judge(&[&[command, "app", "--against", &unruly(fault)], options].concat())
}

fn last_line(ran: &Ran) -> &str {
    ran.stdout.lines().last().unwrap()
}

#[test]
fn a_pass_ends_with_the_inputs_the_time_and_the_memory() {
    let scratch = vouched("");
    let ran = judge(&scratch, "test", "echo", &[]).exits(0).prints("app: 31 passed, 0 failed\n");
    assert!(last_line(&ran).starts_with("app: 31 inputs (30 generated), slowest "), "{ran:?}");
    ran.prints(" s of 2 s").prints(" MB of 256 MB\n");
    judge(&scratch, "test", "echo", &["--cases", "2"]).exits(0).prints("app: 3 passed");
    let ran = judge(&scratch, "stress", "echo", &["--cases", "5"]).exits(0);
    assert!(last_line(&ran).starts_with("app: 5 distinct inputs, slowest "), "{ran:?}");

    for (fault, options, status) in
        [("echo", &["--cases", "0"][..], 0), ("echo", &["--sample", "1"], 0), ("say 1", &[], 1)]
    {
        let ran = judge(&scratch, "test", fault, options).exits(status);
        assert!(last_line(&ran).starts_with("app: only the samples ran"), "{ran:?}");
    }
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    judge(&scratch, "test", "echo", &[]).exits(0).prints("app: 30 passed, 0 failed\n");
}

#[test]
fn the_solver_is_trusted_only_against_another_program_and_bundle_runs_only_samples() {
    let scratch = Scratch::echo_problem("generated-tests = 9");
    scratch.write("src/main.rs", "fn main() { println!(\"0 0\"); }");
    scratch.judge(&["test"]).exits(0).prints("1 passed, 0 failed, 9 not judged");
    for command in ["test", "stress"] {
        judge(&scratch, command, "echo", &[])
            .exits(1)
            .prints("solver:\n    0 0\n")
            .omits("To trust");
    }
    scratch.append("Cargo.toml", &format!("reference = {:?}\n", unruly("echo")));
    std::fs::remove_dir_all(scratch.path().join("target/failed")).unwrap();
    scratch.judge(&["test"]).exits(1).prints("solver: wrong").prints("app: 1 passed, 1 failed\n");
    let ran = scratch.judge(&["bundle"]).exits(0).prints("1 sample passed");
    ran.says("app still fails on target");
}

#[test]
fn a_sample_with_no_answer_is_compared_with_the_reference() {
    let scratch = vouched("");
    scratch.write("samples/app/2.in", "7\n");
    judge(&scratch, "test", "echo", &["--cases=0"]).exits(0).prints("app: 2 passed, 0 failed\n");
    judge(&scratch, "test", "echo-but 7", &[]).exits(1).prints("- expected 7\n");
}

#[test]
fn each_worst_input_comes_early_and_is_kept_and_can_be_repeated() {
    let scratch =
        vouched(&format!("max-size = 1\nworst = {:?}", ["words a", "words b"].map(unruly)));
    let ran = judge(&scratch, "test", "echo-but b", &[])
        .exits(1)
        .says("case 10 fails at size 1, the worst case of");
    let ran =
        ran.prints(&format!("the input is in target{0}failed{0}app.in", std::path::MAIN_SEPARATOR));
    assert_eq!(scratch.read("target/failed/app.in"), "b 1 1\n");
    let repeat = ran.stdout.lines().find_map(|line| line.strip_prefix("repeat: cargo judge "));
    let words = shell_words::split(repeat.unwrap()).unwrap();
    run(scratch.command(&[]).args(words)).exits(1).prints("input:\n    b 1 1\n");
}

#[test]
fn generators_take_turns_and_a_flag_replaces_its_key() {
    let generators = ["words odd", "words even"].map(unruly);
    let scratch =
        Scratch::problem(&format!("generator = {generators:?}\nreference = {:?}", unruly("echo")));
    let stress = |options: &[&str]| {
        judge(
            &scratch,
            "stress",
            "echo-but even",
            &[&["--cases=1", "--max-size=1"], options].concat(),
        )
    };
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    stress(&["--seed=3"]).exits(0);
    stress(&["--seed=4"]).exits(1).says("seed 4 of ");
    stress(&["--seed=4", "--generator", &unruly("words")]).exits(0);
    stress(&["--seed=4", "--reference", &unruly("echo-but even")]).exits(0);
    Scratch::problem("generator = 1").judge(&["test"]).exits(2).says("or a list of them");
}

#[test]
fn a_reference_that_fails_gives_no_verdict_and_hides_no_smaller_mistake() {
    // Seed 9 is the first large case.
    let keys =
        format!("reference = {:?}\ngenerated-tests = 20\nmax-size = 2", unruly("crash-at 9"));
    let scratch = Scratch::echo_problem(&keys);
    judge(&scratch, "test", "echo", &[]).exits(2).prints("there is no verdict").omits(", 0 failed");
    judge(&scratch, "test", "echo-but 10", &[]).exits(1).prints("echo-but 10: wrong");

    let scratch = Scratch::echo_problem("reference = \"broken.rs\"");
    scratch.write("broken.rs", "oops");
    judge(&scratch, "stress", "echo", &["-o", "broken.rs"]).exits(2).says("is not overwritten");
}

#[test]
fn stress_with_nothing_to_trust_still_finds_a_crash() {
    let scratch = Scratch::echo_problem("");
    let stress = || scratch.judge(&["stress", "app", "--cases=12"]);
    stress().exits(2).prints("no answers were compared").prints("12 distinct inputs, slowest ");
    let main =
        "fn main() { assert!(std::io::read_to_string(std::io::stdin()).unwrap().len() < 5) }";
    scratch.write("src/main.rs", main);
    stress().exits(1).prints("solver: crashed");
}

#[test]
fn a_repeated_input_runs_once() {
    let scratch = vouched("");
    let ran =
        judge(&scratch, "stress", "echo", &["--cases=20", "--generator", &unruly("constant")]);
    let ran = ran.exits(0).prints("no difference in 1 case\n").prints("1 distinct input,");
    ran.says("the generator may ignore SEED");
    judge(&scratch, "stress", "echo", &["--cases=20"]).exits(0).omits("SEED");
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    // It crashes at seed 100, and is wrong on all the shorter inputs.
    let options = ["--cases=1", "--max-size=1", "--seed=100"];
    let scratch = Scratch::echo_problem(&format!("reference = {:?}", unruly("say other")));
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    judge(&scratch, "stress", "crash-at 100", &options).exits(1).prints("crashed").omits("wrong");
    assert_eq!(scratch.read("target/failed/app.in"), "100 1\n");
}

#[test]
fn a_shorter_crash_with_another_message_does_not_hide_the_first() {
    let scratch = vouched("");
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    let crash =
        |seed| judge(&scratch, "stress", "two-crashes", &["--cases=1", "--max-size=1", seed]);
    let ran = crash("--seed=100").exits(1).prints("a short input").prints("another message");
    ran.prints("a long input").prints("--seed 100 --max-size 1 --cases 1\n");
    crash("--seed=1").exits(1).omits("another message");
}

#[test]
fn test_says_how_many_inputs_the_reference_skipped() {
    let scratch =
        Scratch::echo_problem(&format!("max-size = 1\nreference = {:?}", unruly("echo-small")));
    let ran = judge(&scratch, "test", "echo", &["--cases=12"]).exits(0);
    ran.prints("10 passed, 0 failed, 3 not judged").prints("no answers were compared for 3 inputs");
}

#[test]
#[ignore = "slow"]
fn shrinking_ends_even_if_every_shorter_input_takes_its_whole_time() {
    // Without an end, each of the 400 shorter inputs would take a minute.
    let scratch = vouched("time-limit = 60");
    let options = ["--cases=1", "--max-size=1", "--seed=1000"];
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    judge(&scratch, "stress", "crash-or-spin 1000", &options).exits(1).prints("crashed");
}

#[test]
fn a_checker_that_fails_loses_neither_the_input_nor_the_seed() {
    let scratch = vouched(&format!("checker = {:?}", unruly("crash")));
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    let ran =
        judge(&scratch, "stress", "echo", &["--seed=5"]).exits(2).says("the checker itself failed");
    ran.prints("app.in\nrepeat: ").prints("--seed 5 --max-size 1 --cases 1");
    assert_eq!(scratch.read("target/failed/app.in"), "5 1\n");
}

#[test]
fn a_python_file_is_told_of_pypy_only_where_that_may_help() {
    if !has_tool("python3") {
        return;
    }
    let scratch = vouched("");
    for (command, code) in [
        ("test", "while True: pass"),
        ("stress", "while True: pass"),
        ("test", "def f(): f()\nf()"),
    ] {
        scratch.write("my file.py", code);
        let ran = scratch.judge(&[command, "app", "--against", "my file.py", "--time-limit=0.5"]);
        ran.exits(1).prints(r"judge test app --against 'pypy3 '\''my file.py'\'''");
    }
    scratch.write("my file.py", "1 / 0");
    scratch.against("my file.py").exits(1).prints("ZeroDivisionError").omits("PyPy");
}
