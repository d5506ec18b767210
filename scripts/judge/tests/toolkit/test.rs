//! `test` gives each sample a verdict, however the program behaves.

use crate::support::{judge, run, unruly, Ran, Scratch, PROBLEMS};

fn against(scratch: &Scratch, fault: &str) -> Ran {
    scratch.against(&unruly(fault))
}

#[test]
fn each_verdict_comes_with_its_evidence() {
    let scratch = Scratch::problem("time-limit = 30\nmemory-limit = 32");
    scratch.judge(&["test"]).exits(0).prints("app/1  right").prints("app: 1 passed, 0 failed");
    against(&scratch, "say 1 2").exits(0).prints(" MB\n");
    against(&scratch, "say '1   ' 2").exits(1).prints("wrong").prints(
        "line 1: only the white space differs (· is a space)\n    - expected 1·\n    + got      1···\n");
    against(&scratch, "crash").exits(1).prints("crashed").prints("index out of bounds");
    against(&scratch, "flood").exits(1).prints("after printing over 80.0 MB on standard output");
    against(&scratch, "flood-stderr").exits(1).prints("after printing over 1 GB on standard error");
    against(&scratch, "hog").exits(1).prints("too big").prints("the limit is 32 MB");
    against(&Scratch::problem("time-limit = 0.2"), "hang")
        .exits(1)
        .prints("too slow")
        .prints("stopped after 0.2 s");
}

#[test]
fn a_failed_run_shows_standard_error_and_whether_it_read() {
    let (scratch, unread) = (Scratch::problem(""), "never read its input");
    against(&scratch, "mutter").exits(1).prints("wrong").prints("read 1 bytes").omits(unread);
    against(&scratch, "say 3").exits(1).prints(unread);
    against(&scratch, "say 1 2").exits(0).omits(unread);
    against(&scratch, "crash").exits(1).omits(unread);
    against(&scratch, "flood").exits(1).omits(unread);
    scratch.write("samples/app/1.in", "");
    against(&scratch, "say 3").exits(1).omits(unread);
}

#[test]
fn a_failed_sample_shows_its_input_and_shortens_a_long_one() {
    let scratch = Scratch::problem("");
    let start = format!("    input:\n{}    (65516 lines more)\n", "    0\n".repeat(20));
    against(&scratch, "say 3").exits(1).prints(&start);
    scratch.write("samples/app/1.in", "4 5\n6\n");
    against(&scratch, "crash").exits(1).prints("    input:\n    4 5\n    6\n");
    against(&scratch, "say 1 2").exits(0).omits("input:");
    scratch.write("samples/app/1.in", "4 5\n   \n");
    against(&scratch, "say 3").exits(1).prints("    4 5\n    (a line of 3 spaces)\n");
}

#[test]
fn one_sample_can_run_alone_and_then_shows_its_standard_error() {
    let scratch =
        Scratch::with_main("fn main() { (1..=99).for_each(|i| eprintln!(\"step {i}\")); }");
    for (name, answer) in [("1", ""), ("10", "wrong")] {
        scratch.write(&format!("samples/app/{name}.in"), "");
        scratch.write(&format!("samples/app/{name}.out"), answer);
    }
    let only = |name| scratch.judge(&["test", "--sample", name]);
    only("1").exits(0).prints("app: 1 passed, 0 failed").prints("step 50\n").omits("app/10");
    assert_eq!(only("10").exits(1).stdout.matches("step 50\n").count(), 1);
    only("1.in").exits(0).prints("app: 1 passed, 0 failed");
    only("2").exits(2).says("app has no sample '2'. It has: 1, 10");
    let all = scratch.judge(&["test"]).exits(1).omits("step 50");
    assert_eq!(all.stdout.matches("on standard error").count(), 1);
}

#[test]
fn a_damaged_executable_in_the_cache_is_compiled_again() {
    let scratch = Scratch::problem("");
    scratch.judge(&["test"]).exits(0);
    let damages: [fn(&mut Vec<u8>); 3] =
        [Vec::clear, |bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[4096..].fill(0)];
    for damage in damages {
        let mut files = scratch.contents();
        files.retain(|path, _| path.ends_with(format!("Main{}", std::env::consts::EXE_SUFFIX)));
        files.retain(|_, bytes| bytes.len() > 100_000);
        assert_eq!(files.len(), 1);
        for (path, mut bytes) in files {
            damage(&mut bytes);
            std::fs::write(path, bytes).unwrap();
        }
        scratch.judge(&["test"]).exits(0).prints("1 passed");
    }
}

#[test]
fn a_panic_and_an_overflow_name_the_real_file_and_line() {
    let scratch = Scratch::problem("");
    scratch.write("src/main.rs", "mod sums;\n\nfn main() {\n    sums::print();\n}\n");
    let with = |expression: &str| {
        let start = "pub fn print() {\n    let large = std::hint::black_box([i32::MAX; 2]);\n";
        scratch.write("src/sums.rs", format!("{start}    println!(\"{{}}\", {expression});\n}}\n"));
        scratch.judge(&["test"]).exits(1).omits("Main.rs")
    };
    let place = format!("src{}sums.rs:3", std::path::MAIN_SEPARATOR);
    with("large[large[0] as usize]").prints(&format!("panicked at {place}")).omits("overflow");
    with("large[0] * 3").prints(&format!("attempt to multiply with overflow, at {place}"));
    // This place comes from a backtrace, which not every Windows can print.
    let at = if cfg!(windows) { String::new() } else { format!(", at {place}") };
    with("large.iter().sum::<i32>()").prints(&format!("attempt to add with overflow{at}"));
}

#[test]
fn rustcs_warnings_are_shown_at_the_real_file_every_time() {
    let scratch = Scratch::problem("");
    assert_eq!(scratch.judge(&["test"]).exits(0).stderr, "");
    scratch.write("src/main.rs", "mod print;\n\nfn main() {\n    print::both();\n}\n");
    let print =
        "use std::io::Write;\npub fn both() {\n    writeln!(std::io::stdout(), \"1\\n2\");\n}";
    scratch.write("src/print.rs", print);
    let place = format!("src{}print.rs:3:5", std::path::MAIN_SEPARATOR);
    for _ in 0..2 {
        let ran = scratch.judge(&["test"]).exits(0).says("warning: unused `Result`").says(&place);
        assert!(!ran.omits("Main.rs").stdout.contains("warning"));
    }
}

#[test]
fn our_problems_and_the_template_give_no_warnings() {
    for method in [&[][..], &["--textbook"]] {
        judge(&[&["test"], &PROBLEMS[..], method].concat()).exits(0).omits("warning");
    }
    let scratch = Scratch::with_core("crates/*");
    scratch.judge(&["new", "quiet", "--stress"]).exits(0);
    scratch.judge(&["test"]).exits(0).omits("warning");
    scratch.judge(&["test", "--textbook"]).exits(0).omits("warning");
}

#[test]
fn a_submitted_file_with_older_code_is_called_stale() {
    let scratch = Scratch::problem("");
    scratch.judge(&["test"]).exits(0).omits("stale");
    scratch.judge(&["bundle"]).exits(0);
    scratch.judge(&["test"]).exits(0).omits("stale");
    scratch.write("target/submit/app.rs", "fn main() {}");
    scratch.judge(&["test"]).exits(0).says("app.rs is stale").says("judge bundle app");
    against(&scratch, "say 1 2").exits(0).omits("stale");
}

#[test]
fn a_command_is_words_and_never_meets_a_shell() {
    let scratch = Scratch::problem("");
    against(&scratch, "say '$HOME' > taken; `x`").exits(1).prints("$HOME");
    assert!(!scratch.path().join("taken;").exists() && !scratch.path().join("taken").exists());
    against(&scratch, "say 1 && say 2").exits(1).prints("+ got      &&\n");
    scratch
        .judge(&["test", "--against", "no-such-program"])
        .exits(2)
        .says("cannot start 'no-such-program'");
    scratch.judge(&["test", "--against", "'open"]).exits(2).says("cannot split");
    scratch.judge(&["test", "--against", " "]).exits(2).says("needs a command");
}

#[test]
fn a_sample_is_two_files_as_any_editor_saves_them() {
    let scratch = Scratch::problem("");
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    scratch.write("samples/app/powershell.in", utf16("\u{feff}0\r\n"));
    scratch.write("samples/app/powershell.out", utf16("\u{feff}1\r\n2\r\n"));
    scratch.write("samples/app/10.in", "");
    let ran = scratch.judge(&["test"]).exits(0).prints("\n    1\n    2\napp/powershell  right");
    ran.prints("app/10          -  ").prints("2 passed, 0 failed, 1 not judged");
}

#[test]
fn a_sample_reaches_the_program_with_plain_line_ends_and_spaces() {
    let scratch = Scratch::problem("");
    scratch.write("samples/app/1.in", "1\u{a0}2\r\n3\r\n");
    scratch.write("samples/app/1.out", "[31,\u{a0}20, 32, 0a, 33, 0a]\u{a0}\r\n");
    against(&scratch, "hex").exits(0);
    // A program's own no-break space is not converted.
    scratch.write("samples/app/1.out", "1\u{a0}2");
    against(&scratch, "say '1 2'").exits(0);
    against(&scratch, "say '1\u{a0}2'").exits(1).prints("+ got      1\\u{a0}2");
}

#[test]
fn bytes_stay_bytes_without_a_byte_order_mark() {
    // In CP949: "success", "failure", and a syllable with the bytes of UTF-8's no-break space.
    let (success, failure, syllable) = (b"\xBC\xBA\xB0\xF8", b"\xBD\xC7\xC6\xD0", b"\xC2\xA0");
    let scratch = Scratch::problem("");
    scratch.write("samples/app/1.in", failure);
    scratch.write("samples/app/1.out", success);
    against(&scratch, "echo").exits(1).prints("- expected \\xBC\\xBA\\xB0\\xF8");
    scratch.write("samples/app/1.in", [&success[..], syllable].concat());
    scratch.write("samples/app/1.out", "[bc, ba, b0, f8, c2, a0]");
    against(&scratch, "hex").exits(0);
}

#[test]
fn a_file_that_is_almost_a_sample_gets_a_warning() {
    let scratch = Scratch::problem("");
    for (file, text) in [
        ("1.ans", "not this"),
        ("3.in", ""),
        ("3.ans", "1\n2"),
        ("._1.in", ""),
        ("._1.out", ""),
        ("2.in.txt", ""),
        ("2.out", ""),
        ("README.md", ""),
    ] {
        scratch.write(&format!("samples/app/{file}"), text);
    }
    let ran = against(&scratch, "say 1 2").exits(0).prints("app: 2 passed, 0 failed\n");
    let ran = ran.says("2.in.txt is ignored").says("2.out is ignored");
    assert_eq!(ran.stderr.lines().count(), 2, "{}", ran.stderr);
}

#[test]
fn a_problem_goes_by_its_aliases_and_by_its_folder() {
    let scratch = Scratch::problem("aliases = [\"1000\", \"sum\"]");
    let right = unruly("say 1 2");
    let test = |folder: &str, names: &[&str]| {
        let mut command = scratch.command(&["test", "--against", &right]);
        run(command.args(names).current_dir(scratch.path().join(folder)))
    };
    assert_eq!(test("", &["1000", "sum", "."]).exits(0).stdout.matches("app: 1 passed").count(), 1);
    scratch.write("src/bin/second/main.rs", "fn main() {}");
    test("samples/app", &["."]).exits(0).prints("app: 1 passed").omits("second");
    test("src/bin/second", &["."]).exits(2).says("second: no samples").omits("app:");
    test("", &["."]).exits(2).says("several problems: name one of app, second");
    test("", &["sum"]).exits(2).says("several problems have the alias 'sum'");
    judge(&["test", "."]).exits(2).says("this folder belongs to no problem");
    Scratch::problem("aliases = [1000]")
        .judge(&["test", "1000"])
        .exits(2)
        .says("expected a string");
}

#[test]
fn a_case_too_large_for_the_textbook_version_is_skipped() {
    let scratch = Scratch::problem("");
    scratch.write(
        "examples/textbook.rs",
        "fn main() { eprintln!(\"N is too large\"); std::process::exit(2); }",
    );
    scratch.judge(&["test", "--textbook"]).exits(2).prints("skipped");
    scratch.judge(&["bundle", "--textbook"]).exits(0).prints("0 samples passed, 1 skipped");
    let solver = scratch.read("src/main.rs");
    scratch.write("src/main.rs", scratch.read("examples/textbook.rs"));
    scratch.judge(&["test", "--textbook"]).exits(1).prints("crashed").prints("N is too large");
    scratch.write("src/main.rs", solver);
    scratch.write(
        "examples/textbook.rs",
        "fn main() { eprintln!(\"expected N\"); std::process::exit(2); }",
    );
    scratch.judge(&["test", "--textbook"]).exits(1).prints("crashed");
}

#[test]
fn colour_is_only_for_a_terminal_that_wants_it() {
    let scratch = Scratch::problem("");
    let coloured = |variables: &[&str]| {
        let mut test = scratch.command(&["test", "--against", &unruly("say 1 2")]);
        test.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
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
    Scratch::problem("time_limit = 1").judge(&["test"]).exits(2).says("unknown field `time_limit`");
    Scratch::problem("time-limit = 0").judge(&["test"]).exits(2).says("must be above 0");
    Scratch::problem("tolerance = -1").judge(&["test"]).exits(2).says("must not be below 0");
    for tolerance in ["tolerance = 1", "tolerance = 6"] {
        Scratch::problem(tolerance)
            .against(&unruly("say"))
            .exits(2)
            .says("write `tolerance = 1e-6`");
    }
    for seconds in ["0", "nan", "inf", "1s"] {
        judge(&["test", "--time-limit", seconds]).exits(2).says("expected a number above 0");
    }
    Scratch::problem("problem = false").judge(&["test"]).exits(2).says("has no problem");
}
