//! The last check of a person's input: which error to report, and on which line.

use super::paste::Paste;
use super::text::{is_gap, line_end, next_value, with_line_number, LINE_ENDS};
use super::warnings::{self, quote_from_word, quote_line};
use crate::input::quote;
use crate::{Error, Result};

/// Reviews a solver that has read up to the position `stop`, and may have met a `failure`.
/// Returns the error to report. If there is none, it returns the warning, if there is one.
pub fn review(paste: &Paste, stop: usize, failure: Option<Error>) -> Result<Option<String>> {
    // A misshapen row shifts all the values after it, so it is the real cause of a later error.
    let error = misshapen_row(paste, stop, failure.is_some())
        .or_else(|| solver_error(paste, stop, failure))
        .or_else(|| extra_values(paste, stop))
        .or_else(|| split_number(paste, stop));
    let Some(error) = error else { return Ok(warnings::all(paste, stop)) };
    match warnings::titles(paste) {
        // A title may have contained the first number. Then skipping it caused the error.
        Some(titles) => Err(format!("{error} ({titles})").into()),
        None => Err(error.into()),
    }
}

/// Each row of a grid must fill exactly one line, unless the whole input is on one line.
fn misshapen_row(paste: &Paste, stop: usize, has_failed: bool) -> Option<String> {
    let (text, row) = (paste.text, paste.misshapen_row.get()?);
    if is_one_line(text_read(paste, stop)) {
        return None;
    }
    // If the solver failed before the end of that line, its own error says more.
    let has_read_the_line = row.start < stop && line_end(text, row.start) <= stop;
    if has_failed && !has_read_the_line {
        return None;
    }
    Some(with_line_number(text, row.start, row.complaint(text)))
}

/// The solver's own error belongs to the line where it stopped reading.
fn solver_error(paste: &Paste, stop: usize, failure: Option<Error>) -> Option<String> {
    Some(with_line_number(paste.text, stop, failure?))
}

/// If a grid and all before it are on one line, that line must end after the grid.
fn extra_values(paste: &Paste, stop: usize) -> Option<String> {
    let (text, row) = (paste.text, paste.last_row.get()?);
    let read = text_read(paste, stop);
    if !is_one_line(read) || read.ends_with(LINE_ENDS) {
        return None;
    }
    let rest = text[stop..line_end(text, stop)].trim_matches(is_gap);
    if rest.is_empty() {
        return None;
    }
    let found = format!("{} more: {}", row.describe(row.count_values(rest)), quote(rest));
    Some(with_line_number(text, stop, format!("expected the end of the line, found {found}")))
}

/// If values are left over after commas were taken for spaces, `1,500` was probably one number.
/// In a grid, the length of a row shows that better.
fn split_number(paste: &Paste, stop: usize) -> Option<String> {
    let (text, comma) = (paste.text, paste.first_comma.get()?);
    let rest = next_value(text, stop);
    if paste.last_row.get().is_some() || rest == text.len() {
        return None;
    }
    let (left_over, commas) = (quote_line(text, rest), quote_from_word(text, comma));
    let message = format!(
        "expected the end of the input, found {left_over} after taking the commas in {commas} \
         for spaces: write each number without commas"
    );
    Some(with_line_number(text, comma, message))
}

/// The text that the solver has read, without the titles.
fn text_read<'a>(paste: &Paste<'a>, stop: usize) -> &'a str {
    let start = paste.after_titles.get().unwrap_or(0);
    &paste.text[start.min(stop)..stop]
}

fn is_one_line(text: &str) -> bool {
    !text.trim_matches(is_gap).contains(LINE_ENDS)
}
