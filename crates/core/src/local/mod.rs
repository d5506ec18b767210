//! Everything that helps a person, and that a judge does not need. None of it is in a
//! submitted file.
//!
//! 1. `command` reads the bytes, and `text` turns them into clean text.
//! 2. The normal reader reads that text. `paste` guides it past commas and titles, and `rows`
//!    checks each row of a grid.
//! 3. `review` chooses the error to report, and `warnings` describes what was skipped.

mod command;
mod paste;
mod review;
mod rows;
mod text;
mod warnings;

use crate::{Input, Output, Result};
use command::Request;
use paste::Paste;
use std::io::Write;

/// An answer, and what was skipped in the input.
#[derive(Debug)]
pub struct Answer {
    /// What the solver printed.
    pub text: String,
    /// One line about titles, commas and unread lines.
    pub warning: Option<String>,
}

/// Follows the command line, and puts the answer or the help text in `output`.
pub(crate) fn respond(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    output: &mut Output,
) -> Result<()> {
    // The review can still reject a complete answer, so nothing is printed before it.
    output.may_stream = false;
    match command::request()? {
        Request::Print(text) => output.write_bytes(text.as_bytes()),
        Request::Solve(bytes) => {
            if let Some(warning) = solve_into(output, solve, &bytes)? {
                let _ = writeln!(std::io::stderr(), "warning: {warning}");
            }
        }
    }
    Ok(())
}

/// Runs `solve` on a person's file.
pub fn answer(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    bytes: &[u8],
) -> Result<Answer> {
    let mut output = Output::default();
    let warning = solve_into(&mut output, solve, bytes)?;
    Ok(Answer { text: output.into_text()?, warning })
}

/// Returns the warning, if there is one.
fn solve_into(
    output: &mut Output,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    bytes: &[u8],
) -> Result<Option<String>> {
    let text = text::tidy(bytes)?;
    let paste = Paste::new(&text);
    let mut input = Input::guided(&text, &paste);
    let outcome = solve(&mut input, output);
    match input.guided_position() {
        Some(stop) => review::review(&paste, stop, outcome),
        // The solver has replaced the reader with one of its own.
        None => outcome.map(|()| None),
    }
}
