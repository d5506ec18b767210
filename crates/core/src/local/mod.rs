//! All that serves a person and not a judge. None of it reaches a submitted file.
//!
//! `command` fetches the bytes and `text` makes them plain text. The one reader then reads
//! that text, asking `paste` about commas and titles and showing `rows` where each grid row
//! lay. Last, `review` holds the outcome against the text's lines.

mod command;
mod paste;
mod review;
mod rows;
mod text;

pub(crate) use paste::Paste;
pub(crate) use rows::Unit;

use crate::{Input, Output, Result};
use command::Request;
use std::io::Write;

/// An answer, and what was passed over to reach it.
#[derive(Debug)]
pub struct Answer {
    /// What the solver printed.
    pub text: String,
    /// One line about titles and unread lines.
    pub warning: Option<String>,
}

/// What the program prints for its command line.
pub(crate) fn respond(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> Result<String> {
    match command::request()? {
        Request::Print(text) => Ok(text),
        Request::Solve(bytes) => {
            let Answer { text, warning } = answer(solve, &bytes)?;
            if let Some(warning) = warning {
                let _ = writeln!(std::io::stderr(), "warning: {warning}");
            }
            Ok(text)
        }
    }
}

/// What `solve` makes of a person's file.
pub fn answer(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    bytes: &[u8],
) -> Result<Answer> {
    let text = text::tidy(bytes);
    let (mut input, mut output) = (Input::new(text.as_bytes()), Output::default());
    input.paste = Some(Paste::new(&text));
    let outcome = solve(&mut input, &mut output);
    let stop = input.position() as usize;
    let warning = match &input.paste {
        Some(paste) => review::review(paste, stop, outcome)?,
        None => outcome.map(|()| None)?,
    };
    Ok(Answer { text: output.text, warning })
}
