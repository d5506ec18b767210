//! Text as a person's editor shows it.

use crate::input::visible::{is_wide_space, is_zero_width};
use crate::input::window::find_byte;
use crate::Result;
use std::borrow::Cow;

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];
pub const COMMAS: [char; 2] = [',', ';'];

/// Decodes `bytes`, and rids them of a web page's invisible characters. Lines keep their numbers.
pub fn tidy(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if text.is_ascii() {
        return Ok(text);
    }
    // What is no text at all has tripled in size by now, so it is tidied where it lies.
    let mut text = text.into_owned().into_bytes();
    let (mut start, mut kept) = (0, 0);
    while start < text.len() {
        let end = (start + 4096..text.len()).find(|&end| starts_character(text[end]));
        let end = end.unwrap_or(text.len());
        let piece = visible(std::str::from_utf8(&text[start..end])?);
        text[kept..][..piece.len()].copy_from_slice(piece.as_bytes());
        (start, kept) = (end, kept + piece.len());
    }
    text.truncate(kept);
    Ok(String::from_utf8(text)?.into())
}

fn visible(text: &str) -> String {
    let shown = text.chars().filter(|&character| !is_zero_width(character));
    shown.map(|character| if is_wide_space(character) { ' ' } else { character }).collect()
}

/// Whether `byte` is the first of a character in UTF-8.
pub fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// Whether `character` parts two numbers or cells.
pub fn is_gap(character: char) -> bool {
    character.is_ascii_whitespace() || COMMAS.contains(&character)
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
    let distance = find_byte(&text.as_bytes()[position..], |byte| matches!(byte, b'\r' | b'\n'));
    distance.map_or(text.len(), |distance| position + distance)
}

/// The number of the line around `position`, from 1. It takes a pass over the text.
pub fn line_number(text: &str, position: usize) -> usize {
    let before = &text[..position];
    1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count()
}
