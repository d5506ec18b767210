//! All that serves a person and not a judge. None of it reaches a submitted file.
//!
//! `command` fetches the bytes and `text` makes them plain text. The one reader then reads
//! that text, with `paste` for its guide past commas and titles, and `rows` holds each grid row
//! to its line. Last, `review` judges the outcome by what they have noted.

mod command;
mod paste;
mod review;
mod rows;
mod text;

use crate::{Input, Output, Result};
use command::Request;
use paste::Paste;
use std::io::Write;

/// An answer, and what was passed over to reach it.
#[derive(Debug)]
pub struct Answer {
    /// What the solver printed.
    pub text: String,
    /// One line about titles, commas and unread lines.
    pub warning: Option<String>,
}

/// Puts in `output` what the program prints for its command line.
pub(crate) fn respond(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    output: &mut Output,
) -> Result<()> {
    // The review may yet refuse an answer that is whole.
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

/// What `solve` makes of a person's file.
pub fn answer(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    bytes: &[u8],
) -> Result<Answer> {
    let mut output = Output::default();
    let warning = solve_into(&mut output, solve, bytes)?;
    Ok(Answer { text: output.into_text()?, warning })
}

/// Gives the warning, if there is one.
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
        // The solver has put a reader of its own in this one's place.
        None => outcome.map(|()| None),
    }
}
