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

use crate::run::{fail, print_answer, Record};
use crate::{Input, Output, Result};
use command::Request;
use paste::Paste;
use std::io::{self, Write};

/// An answer, and what was skipped in the input.
#[derive(Debug)]
pub struct Answer {
    /// What the solver printed.
    pub text: String,
    /// One line about titles, commas and unread lines.
    pub warning: Option<String>,
}

/// Follows the command line, and prints the answer or the help text.
pub(crate) fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let bytes = match command::request().unwrap_or_else(|error| fail(error)) {
        Request::Solve(bytes) => bytes,
        Request::Print(text) => return print_text(&text),
    };
    // After `process::exit`, the review runs when the thread ends. So what it needs is never freed.
    let text = text::tidy(bytes.leak()).unwrap_or_else(|error| fail(error));
    let paste: &Paste = Box::leak(Box::new(Paste::new(Box::leak(Box::new(text)))));
    let input = Input::guided(paste.text, paste);
    let review = move |record: &Record| match review::review(
        paste,
        record.position.get(),
        record.failure.take(),
    ) {
        Ok(None) => {}
        Ok(Some(warning)) => drop(writeln!(io::stderr(), "warning: {warning}")),
        Err(error) => record.failure.set(Some(error)),
    };
    input.record.review.set(Some(Box::new(review)));
    print_answer(input, solve);
}

fn print_text(text: &str) {
    print_answer(Input::default(), |_, output| {
        output.write_bytes(text.as_bytes());
        Ok(())
    });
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
