//! `test` gives each sample a verdict, however the program behaves.

use crate::support::{command, helper, judge, run, toolkit, Ran, Scratch};
use std::path::PathBuf;
use std::sync::LazyLock;

static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| helper("unruly"));

/// A problem whose one sample is too large for a pipe, and has the answer 1, 2.
fn problem(limits: &str) -> Scratch {
    let scratch = Scratch::with_main("fn main() { println!(\"1\\n2\"); }");
    scratch.append("Cargo.toml", &format!("[package.metadata.judge]\n{limits}\n"));
    scratch.write("samples/app/1.in", "0\n".repeat(1 << 20));
    scratch.write("samples/app/1.out", "1 \r\n2\r\n\r\n");
    scratch
}

fn against(scratch: &Scratch, fault: &str) -> Ran {
    scratch.judge(&["test", "--against", &command(&UNRULY, fault)])
}

#[test]
fn each_verdict_comes_with_its_evidence() {
    let scratch = problem("time-limit = 30\nmemory-limit = 32");
    scratch.judge(&["test"]).exits(0).prints("app/1  right").prints("app: 1 passed, 0 failed");
    against(&scratch, "say 1 2").exits(0).prints(" MB\n");
    against(&scratch, "say 1 ' 2'")
        .exits(1)
        .prints("wrong")
        .prints("line 2\n    - expected 2\n    + got       2\n");
    against(&scratch, "crash").exits(1).prints("crashed").prints("index out of bounds");
    against(&scratch, "flood").exits(1).prints("stopped after printing over 64.0 MB");
    against(&scratch, "hog").exits(1).prints("too big").prints("the limit is 32 MB");
    against(&problem("time-limit = 0.2"), "hang")
        .exits(1)
        .prints("too slow")
        .prints("stopped after 0.2 s");
}

#[test]
fn what_a_stopped_program_started_is_stopped_too() {
    let scratch = problem("time-limit = 1");
    against(&scratch, "spawn held").exits(1).prints("too slow");
    let held = std::fs::File::open(scratch.path().join("held")).unwrap();
    let released = (0..100).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        held.try_lock().is_ok()
    });
    assert!(released);
}

#[test]
fn a_command_is_words_and_never_meets_a_shell() {
    let scratch = problem("");
    against(&scratch, "say '$HOME' > taken; `x`").exits(1).prints("$HOME");
    assert!(!scratch.path().join("taken;").exists() && !scratch.path().join("taken").exists());
    scratch
        .judge(&["test", "--against", "no-such-program"])
        .exits(2)
        .says("cannot start 'no-such-program'");
    scratch.judge(&["test", "--against", "'open"]).exits(2).says("cannot split");
    scratch.judge(&["test", "--against", " "]).exits(2).says("needs a command");
}

#[test]
fn a_sample_is_two_files_as_any_editor_saves_them() {
    let scratch = problem("");
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    scratch.write("samples/app/powershell.in", utf16("\u{feff}0\r\n"));
    scratch.write("samples/app/powershell.out", utf16("\u{feff}1\r\n2\r\n"));
    scratch.write("samples/app/10.in", "");
    let ran = against(&scratch, "say 1 2").exits(0).prints("\n    1\n    2\napp/powershell  right");
    ran.prints("app/10          -  ").prints("2 passed, 0 failed, 1 not judged");
}

#[test]
fn a_case_too_large_for_the_textbook_version_is_skipped() {
    let scratch = problem("");
    scratch.write(
        "examples/textbook.rs",
        "fn main() { eprintln!(\"N is too large\"); std::process::exit(2); }",
    );
    scratch.judge(&["test", "--textbook"]).exits(0).prints("skipped");
    scratch.judge(&["bundle", "--textbook"]).exits(0).prints("0 samples passed, 1 skipped");
    scratch.write(
        "examples/textbook.rs",
        "fn main() { eprintln!(\"expected N\"); std::process::exit(2); }",
    );
    scratch.judge(&["test", "--textbook"]).exits(1).prints("crashed");
}

#[test]
fn colour_is_only_for_a_terminal_that_wants_it() {
    let scratch = problem("");
    let coloured = |variables: &[&str]| {
        let mut test = toolkit(scratch.path());
        test.args(["test", "--against", &command(&UNRULY, "say 1 2")])
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        run(test.envs(variables.iter().map(|name| (name, "1")))).stdout.contains('\x1b')
    };
    assert_eq!(
        [coloured(&[]), coloured(&["CLICOLOR_FORCE"]), coloured(&["CLICOLOR_FORCE", "NO_COLOR"])],
        [false, true, false]
    );
}

#[test]
fn a_wrong_call_says_what_would_be_right() {
    judge(&["test", "dominoes"])
        .exits(2)
        .says("no problem is called 'dominoes'. There are: ")
        .says("domino, ");
    problem("time_limit = 1").judge(&["test"]).exits(2).says("unknown field `time_limit`");
    problem("time-limit = 0").judge(&["test"]).exits(2).says("must be above 0");
    problem("problem = false").judge(&["test"]).exits(2).says("has no problem");
}
