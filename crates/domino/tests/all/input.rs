//! The samples, and input as people paste, save and mistype it.

use std::process::{Command, Stdio};
use testing::damage::{self, grid};
use testing::{command_line, forms, samples, Solve};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_domino");
const METHODS: [Solve; 2] = [domino::solve, domino::textbook::solve];

#[test]
fn passes_its_samples() {
    samples::check("domino", EXECUTABLE, domino::textbook::solve);
}

#[test]
fn every_form_gets_the_clean_answer_or_one_line() {
    forms::check("domino", EXECUTABLE, METHODS);
}

#[test]
fn takes_a_file_and_two_flags() {
    command_line::check("domino", EXECUTABLE, env!("CARGO_TARGET_TMPDIR"));
}

#[test]
fn local_and_bundle_never_give_two_answers() {
    damage::check(METHODS, |rng, side, _| {
        format!("{side}\n{}", grid(rng, side, side, &["1", "7", "0", "B", "I"], ""))
    });
}

#[test]
fn messages_name_the_line_as_an_editor_counts_it() {
    forms::check_messages(
        domino::solve,
        &[
            ("2\n35\n4J\n", "line 3: expected a digit or A to I, found 'J'"),
            (
                "Title\r\n\r\n2\r35\n\n4J",
                "line 6: expected a digit or A to I, found 'J' (line 1: skipped the title 'Title')",
            ),
            (
                "2 35\n44\n",
                "line 1: expected a row of 2 cells on a line of its own, found 2 after '2'",
            ),
            (
                "Title\n−2\n35\n44\n",
                "line 2: expected N from 1 to 19, found '−2' (line 1: skipped the title 'Title')",
            ),
            (
                "Input: 2\n35\n44\n",
                "line 2: expected N from 1 to 19, found '35', which is too large \
                 (line 1: skipped the title 'Input: 2')",
            ),
            (
                "\u{200e}2\n35\n44\n",
                "line 2: expected N from 1 to 19, found '35', which is too large \
                 (line 1: skipped the title '\\u{200e}2')",
            ),
        ],
    );
}

#[test]
fn an_endless_stream_is_refused() {
    let mut solver =
        Command::new(EXECUTABLE).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let copied = std::io::copy(&mut std::io::repeat(b' '), &mut solver.stdin.take().unwrap());
    let output = solver.wait_with_output().unwrap();
    assert!(copied.is_err() && output.status.code() == Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("at most 256 MB"));
}

/// Each invalid byte becomes a replacement character, which takes three bytes.
#[cfg(target_os = "linux")]
#[test]
fn a_large_file_of_no_text_is_refused_in_little_memory() {
    let mut bytes = vec![0xff; 10 << 20];
    bytes.extend("\u{a0}\n1\n".bytes());
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -v 65536 && exec \"$0\"", EXECUTABLE]);
    testing::feed(&mut limited, &bytes).exits(2).says("line 3: expected a digit or A to I");
}
