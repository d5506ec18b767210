//! Input as people paste and save it, through the six submitted files.

use crate::support::{bundled, six};
use std::process::Command;
use testing::{command_line, feed, forms};

#[test]
fn every_form_gets_the_clean_answer_or_one_line() {
    for (problem, name) in six() {
        forms::check_bundle(problem, |input| feed(&mut Command::new(&bundled(&name).1), input));
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    command_line::check_closed_output(&bundled("domino").1, "1 5");
}
