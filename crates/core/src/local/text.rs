//! Text as a person's editor shows it.

use crate::input::{WIDE_SPACES, ZERO_WIDTH};
use std::borrow::Cow;

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// Decodes `bytes`, and rids them of a web page's invisible characters. Lines keep their numbers.
pub fn tidy(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if text.is_ascii() {
        return text;
    }
    text.replace(WIDE_SPACES, " ").replace(ZERO_WIDTH, "").into()
}

/// Whether `character` parts two numbers or cells.
pub fn is_gap(character: char) -> bool {
    character.is_ascii_whitespace() || matches!(character, ',' | ';')
}

/// The first position from `from` on that is no gap, or the end of `text`.
pub fn next_value(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_start_matches(is_gap).len()
}

/// Where the line around `position` starts.
pub fn line_start(text: &str, position: usize) -> usize {
    text[..position].rfind(LINE_ENDS).map_or(0, |end| end + 1)
}

/// Where the line around `position` ends.
pub fn line_end(text: &str, position: usize) -> usize {
    text[position..].find(LINE_ENDS).map_or(text.len(), |end| position + end)
}

/// The number of the line around `position`, from 1. It takes a pass over the text.
pub fn line_number(text: &str, position: usize) -> usize {
    let before = &text[..position];
    1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count()
}
