//! The last word on a person's input: where an error lies, and what deserves a warning.

use super::text::{is_gap, line_end, line_number, next_value, LINE_ENDS};
use super::Paste;
use crate::input::quote;
use crate::{Error, Result};
use std::fmt::Display;

/// Judges a solver's `outcome`, reached with the reader at `stop`. An answer may get a warning.
pub fn review(paste: &Paste, stop: usize, outcome: Result<()>) -> Result<Option<String>> {
    let (text, rows) = (paste.text, &paste.rows);
    let read = &text[paste.after_titles.unwrap_or(0)..stop];
    let one_line = !read.trim_matches(is_gap).contains(LINE_ENDS);

    // A misshapen row shifts all that follows it, so it is the cause of any later error.
    let suspect = rows.misshapen.or(rows.unfinished).filter(|_| !one_line);
    if let Some(row) = suspect {
        let start = row.start(paste);
        let later = line_end(text, start) <= stop && start < stop;
        if outcome.is_ok() || later {
            return Err(placed(text, start, row.complaint(paste)));
        }
    }
    outcome.map_err(|error| placed(text, stop, error))?;

    if let Some(row) = rows.last.filter(|_| one_line) {
        let rest = text[stop..line_end(text, stop)].trim_matches(is_gap);
        if !rest.is_empty() && !read.ends_with(LINE_ENDS) {
            let found = format!("{} more: {}", row.values(row.count(rest)), quote(rest));
            return Err(placed(text, stop, format!("expected the end of the line, found {found}")));
        }
    }
    Ok(warning(paste, stop))
}

fn placed(text: &str, position: usize, message: impl Display) -> Error {
    format!("line {}: {message}", line_number(text, position)).into()
}

fn warning(paste: &Paste, stop: usize) -> Option<String> {
    let text = paste.text;
    let passed_over = |start: usize, what: &str| {
        let found = quote(text[start..line_end(text, start)].trim_end_matches(is_gap));
        placed(text, start, format!("{what} {found}")).to_string()
    };
    let title = paste.after_titles.map(|_| passed_over(next_value(text, 0), "skipped the title"));
    let rest = Some(next_value(text, stop)).filter(|&rest| rest < text.len());
    let rest = rest.map(|rest| passed_over(rest, "the input was complete, so ignored all from"));
    title.into_iter().chain(rest).reduce(|title, rest| format!("{title}; {rest}"))
}
