//! The samples, and input as people paste, save and mistype it.

use testing::damage::{self, grid};
use testing::{command_line, forms, samples, Solve};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_tetromino");
const METHODS: [Solve; 2] = [tetromino::solve, tetromino::textbook::solve];

#[test]
fn passes_its_samples() {
    samples::check("tetromino", EXECUTABLE, tetromino::textbook::solve);
}

#[test]
fn every_form_gets_the_clean_answer_or_one_line() {
    forms::check("tetromino", EXECUTABLE, METHODS);
}

#[test]
fn takes_a_file_and_two_flags() {
    command_line::check("tetromino", EXECUTABLE, env!("CARGO_TARGET_TMPDIR"));
}

#[test]
fn local_and_bundle_never_give_two_answers() {
    damage::check(METHODS, |rng, rows, columns| {
        let values = ["1", "5", "23", "64", "100", "987", "1000"];
        format!("{rows} {columns}\n{}", grid(rng, rows, columns, &values, " "))
    });
}

#[test]
fn messages_name_the_line_as_an_editor_counts_it() {
    forms::check_messages(
        tetromino::solve,
        &[
            ("3 2\n1 2 3\n4 5 6\n", "line 2: expected a row of 2 numbers, found 3 in '1 2 3'"),
            ("2 2\n1,000 2\n3 4\n", "line 2: expected a row of 2 numbers, found 3 in '1,000 2'"),
            ("2 2\n1 2\n3 -5\n", "line 3: expected a value from 0 to 1000, found '-5'"),
            (
                "\n1 3\n1 2 3\n",
                "line 2: expected a board that a tetromino fits, of 4 cells or more, found 1 by 3",
            ),
        ],
    );
}

#[test]
fn a_comma_that_may_be_in_a_number_gets_a_warning() {
    let ran = testing::Ran::locally(tetromino::solve, b"2 3\n1,000 5\n4 5 6\n");
    assert_eq!(ran.stdout, "20\n");
    ran.says("line 2: took commas and semicolons for spaces, from '1,000 5' on");
}
