//! The last word on a person's input: where an error lies, and what deserves a warning.

use super::paste::Paste;
use super::text::{is_gap, line_end, line_number, line_start, next_value, LINE_ENDS};
use crate::input::quote;
use crate::Result;
use std::fmt::Display;

/// Judges a solver's `outcome`, reached with the reader at `stop`. An answer may get a warning.
pub fn review(paste: &Paste, stop: usize, outcome: Result<()>) -> Result<Option<String>> {
    match (refusal(paste, stop, outcome), titles(paste)) {
        // A title may have held the first number, and so be the cause.
        (Some(refusal), Some(titles)) => Err(format!("{refusal} ({titles})").into()),
        (Some(refusal), None) => Err(refusal.into()),
        (None, titles) => {
            let remarks = [titles, commas(paste), unread(paste.text, stop)];
            Ok(remarks.into_iter().flatten().reduce(|first, next| format!("{first}; {next}")))
        }
    }
}

fn refusal(paste: &Paste, stop: usize, outcome: Result<()>) -> Option<String> {
    let text = paste.text;
    let read = &text[paste.after_titles.get().unwrap_or(0).min(stop)..stop];
    let is_one_line = !read.trim_matches(is_gap).contains(LINE_ENDS);

    // A misshapen row shifts all that follows it, so it is the cause of any later error.
    if let (Some(row), false) = (paste.misshapen_row.get(), is_one_line) {
        let is_passed = line_end(text, row.start) <= stop && row.start < stop;
        if outcome.is_ok() || is_passed {
            return Some(placed(text, row.start, row.complaint(text)));
        }
    }
    if let Err(error) = outcome {
        return Some(placed(text, stop, error));
    }

    let row = paste.last_row.get()?;
    if !is_one_line || read.ends_with(LINE_ENDS) {
        return None;
    }
    let rest = text[stop..line_end(text, stop)].trim_matches(is_gap);
    if rest.is_empty() {
        return None;
    }
    let found = format!("{} more: {}", row.counted(row.count(rest)), quote(rest));
    Some(placed(text, stop, format!("expected the end of the line, found {found}")))
}

fn titles(paste: &Paste) -> Option<String> {
    let text = paste.text;
    let end = text[..paste.after_titles.get()?].trim_end_matches(is_gap).len();
    let first = next_value(text, 0);
    let remark = placed(text, first, format!("skipped the title {}", quote_line(text, first)));
    if end <= line_end(text, first) {
        return Some(remark);
    }
    let last = next_value(text, line_start(text, end));
    Some(format!(
        "{remark}, and all down to line {}, {}",
        line_number(text, end),
        quote_line(text, last)
    ))
}

fn commas(paste: &Paste) -> Option<String> {
    let (text, comma) = (paste.text, paste.first_comma.get()?);
    let word_start = text[..comma].trim_end_matches(|character| !is_gap(character)).len();
    let found = quote(text[word_start..line_end(text, comma)].trim_end());
    let remark = format!(
        "took commas and semicolons for spaces, from {found} on: a submitted file refuses them"
    );
    Some(placed(text, comma, remark))
}

fn unread(text: &str, stop: usize) -> Option<String> {
    let rest = next_value(text, stop);
    if rest == text.len() {
        return None;
    }
    let remark = format!("the input was complete, so ignored all from {}", quote_line(text, rest));
    Some(placed(text, rest, remark))
}

fn quote_line(text: &str, start: usize) -> String {
    quote(text[start..line_end(text, start)].trim_end_matches(is_gap))
}

fn placed(text: &str, position: usize, message: impl Display) -> String {
    format!("line {}: {message}", line_number(text, position))
}
