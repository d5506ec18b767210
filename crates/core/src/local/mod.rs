//! Everything that helps a person, and that a judge does not need. None of it is in a
//! submitted file.
//!
//! 1. `command` reads the bytes, and `text` turns them into clean text.
//! 2. The normal reader reads that text. `paste` guides it past commas and titles, and `rows`
//!    checks each row of a grid.
//! 3. `review` chooses the error to report, and `warnings` describes what was skipped.
//!
//! `stack` gives the solver as much stack as a judge does.

mod command;
mod paste;
mod review;
mod rows;
mod stack;
mod text;
mod warnings;

pub(crate) use stack::with_large_stack;

use crate::ending::{fail, report, send, Record};
use crate::{Input, Output, Result};
use command::Request;
use paste::Paste;

/// An answer, and what was skipped in the input.
#[derive(Debug)]
pub struct Answer {
    /// What the solver printed.
    pub text: String,
    /// One line about titles, commas and unread lines.
    pub warning: Option<String>,
}

/// Returns the input that the command line names. For `--help` or an error, it ends the program.
pub(crate) fn open_input() -> Input<'static> {
    let bytes = match command::request().unwrap_or_else(|error| fail(error)) {
        Request::Solve(bytes) => bytes,
        Request::Print(text) => match send(text.as_bytes()) {
            Ok(_) => std::process::exit(0),
            Err(error) => fail(error),
        },
    };
    // After `process::exit`, the review runs when the thread ends. So what it needs is never freed.
    let text = text::tidy(bytes.leak()).unwrap_or_else(|error| fail(error));
    let paste: &Paste = Box::leak(Box::new(Paste::new(Box::leak(Box::new(text)))));
    let input = Input::guided(paste.text, paste);
    input.record.review.set(Some(Box::new(|record| review_record(paste, record))));
    input
}

/// Prints the warning about the input, or records the error.
fn review_record(paste: &Paste, record: &Record) {
    match review::review(paste, record.position.get(), record.failure.take()) {
        Ok(None) => {}
        Ok(Some(warning)) => report(format!("warning: {warning}")),
        Err(error) => record.failure.set(Some(error)),
    }
}

/// Runs `solve` on a person's file.
pub fn answer(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    bytes: &[u8],
) -> Result<Answer> {
    let text = text::tidy(bytes)?;
    let paste = Paste::new(&text);
    let (mut input, mut output) = (Input::guided(&text, &paste), Output::default());
    let failure = solve(&mut input, &mut output).err().or(input.record.failure.take());
    let warning = review::review(&paste, input.record.position.get(), failure)?;
    Ok(Answer { text: output.into_text()?, warning })
}
