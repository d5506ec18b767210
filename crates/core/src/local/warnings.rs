//! Warnings about the parts of a person's input that were skipped.

use super::paste::Paste;
use super::text::{is_gap, line_end, line_number, line_start, next_value, with_line_number};
use crate::input::quote;

/// All the warnings on one line, for a solver that has read up to position `stop`.
pub fn all(paste: &Paste, stop: usize) -> Option<String> {
    let warnings = [titles(paste), commas(paste), unread(paste.text, stop)];
    warnings.into_iter().flatten().reduce(|first, next| format!("{first}; {next}"))
}

pub fn titles(paste: &Paste) -> Option<String> {
    let text = paste.text;
    let end = text[..paste.after_titles.get()?].trim_end_matches(is_gap).len();
    let first = next_value(text, 0);
    let skipped = format!("skipped the title {}", quote_line(text, first));
    let warning = with_line_number(text, first, skipped);
    if end <= line_end(text, first) {
        return Some(warning);
    }
    let last = quote_line(text, next_value(text, line_start(text, end)));
    Some(format!("{warning}, and all down to line {}, {last}", line_number(text, end)))
}

fn commas(paste: &Paste) -> Option<String> {
    let (text, comma) = (paste.text, paste.first_comma.get()?);
    let found = quote_from_word(text, comma);
    let warning = format!(
        "took commas and semicolons for spaces, from {found} on: a submitted file refuses them"
    );
    Some(with_line_number(text, comma, warning))
}

fn unread(text: &str, stop: usize) -> Option<String> {
    let rest = next_value(text, stop);
    if rest == text.len() {
        return None;
    }
    let warning = format!("the input was complete, so ignored all from {}", quote_line(text, rest));
    Some(with_line_number(text, rest, warning))
}

/// Quotes the word that ends at `comma`, and the rest of its line.
pub fn quote_from_word(text: &str, comma: usize) -> String {
    let word_start = text[..comma].trim_end_matches(|character| !is_gap(character)).len();
    quote(text[word_start..line_end(text, comma)].trim_end())
}

/// Quotes the line from `start` on.
pub fn quote_line(text: &str, start: usize) -> String {
    quote(text[start..line_end(text, start)].trim_end_matches(is_gap))
}
