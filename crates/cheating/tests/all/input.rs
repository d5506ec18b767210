//! The samples, and input as people paste, save and mistype it.

use testing::damage::{self, grid};
use testing::{command_line, forms, samples, Solve};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_cheating");
const METHODS: [Solve; 2] = [cheating::solve, cheating::textbook::solve];

#[test]
fn passes_its_samples() {
    samples::check("cheating", EXECUTABLE, cheating::textbook::solve);
}

#[test]
fn every_form_gets_the_clean_answer_or_one_line() {
    forms::check("cheating", EXECUTABLE, METHODS);
}

#[test]
fn takes_a_file_and_two_flags() {
    command_line::check("cheating", EXECUTABLE, env!("CARGO_TARGET_TMPDIR"));
}

#[test]
fn local_and_bundle_never_give_two_answers() {
    damage::check(METHODS, |rng, rows, columns| {
        let mut room =
            || format!("{rows} {columns}\n{}", grid(rng, rows, columns, &[".", ".", "x"], ""));
        format!("2\n{}{}", room(), room())
    });
}

#[test]
fn messages_name_the_line_as_an_editor_counts_it() {
    forms::check_messages(
        cheating::solve,
        &[
            ("2\n2 3\n...\n..\n1 1\n.\n", "line 4: expected a row of 3 cells, found 2 in '..'"),
            ("2\n1 1\n.\n1 2\n.o\n", "line 5: expected '.' or 'x', found 'o'"),
        ],
    );
}
