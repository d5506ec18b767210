//! Turns bytes into the text that a person's editor shows, and finds lines in it.

use crate::input::{search::skip_blocks, text::is_line_end};
use crate::visible::is_invisible;
use crate::Result;
use std::borrow::Cow;
use std::fmt::Display;

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];
pub const COMMAS: [char; 2] = [',', ';'];
/// About how many bytes `tidy` cleans at a time.
const PIECE: usize = 4096;

/// Decodes `bytes`. Wide spaces become normal spaces, and zero-width characters are removed.
pub fn tidy(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if text.is_ascii() {
        return Ok(text);
    }
    // Decoding may have tripled the size of a binary file. So we clean the text in place, one
    // piece at a time, and make no second copy. Cleaning never makes a piece longer.
    let mut text = text.into_owned().into_bytes();
    let (mut start, mut kept) = (0, 0);
    while start < text.len() {
        let end = (start + PIECE..text.len()).find(|&end| starts_character(text[end]));
        let end = end.unwrap_or(text.len());
        let piece = visible(std::str::from_utf8(&text[start..end])?);
        text[kept..][..piece.len()].copy_from_slice(piece.as_bytes());
        start = end;
        kept += piece.len();
    }
    text.truncate(kept);
    Ok(String::from_utf8(text)?.into())
}

fn visible(text: &str) -> String {
    let shown = text.chars().filter_map(|character| match character {
        _ if !is_invisible(character) => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => None,
    });
    shown.collect()
}

/// Whether `byte` is the first byte of a character in UTF-8.
pub fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// Whether `character` separates two numbers or cells.
pub fn is_gap(character: char) -> bool {
    character.is_ascii_whitespace() || COMMAS.contains(&character)
}

/// The first position at or after `from` that is not a gap, or the end of `text`.
pub fn next_value(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_start_matches(is_gap).len()
}

/// Where the line that contains `position` starts.
pub fn line_start(text: &str, position: usize) -> usize {
    text[..position].rfind(LINE_ENDS).map_or(0, |end| end + 1)
}

/// Where the line that contains `position` ends.
pub fn line_end(text: &str, position: usize) -> usize {
    let start = position + skip_blocks(&text.as_bytes()[position..], b' ');
    (start..text.len()).find(|&end| is_line_end(text.as_bytes()[end])).unwrap_or(text.len())
}

/// The number of the line that contains `position`, counted from 1. O(position).
pub fn line_number(text: &str, position: usize) -> usize {
    let before = &text[..position];
    1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count()
}

/// `message`, after the number of the line that contains `position`.
pub fn with_line_number(text: &str, position: usize, message: impl Display) -> String {
    format!("line {}: {message}", line_number(text, position))
}
