//! Characters that a person cannot see. Text that is copied from a web page often has them.
//!
//! If they were read as letters, they would change the answer without any sign. So a word or
//! a line that has one is an error.

use super::window::find_byte;

/// Whether `character` is a no-break space or an ideographic space.
pub fn is_wide_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}')
}

/// Whether `character` has no width. The byte-order mark is one of these.
pub fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

pub fn is_invisible(character: char) -> bool {
    is_wide_space(character) || is_zero_width(character)
}

/// The longest start of `bytes` that is valid UTF-8 and has no invisible character.
/// U+FFFD ends it too, because it stands for bytes that could not be decoded.
pub fn visible_prefix(bytes: &[u8]) -> &str {
    if bytes.is_ascii() {
        // SAFETY: the bytes are ASCII, and ASCII is valid UTF-8.
        return unsafe { std::str::from_utf8_unchecked(bytes) };
    }
    let text = match std::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => return visible_prefix(&bytes[..error.valid_up_to()]),
    };
    // Decoding each character is slow. In UTF-8, all the characters that we look for start with
    // one of these bytes, and Korean letters do not.
    let is_suspect = |byte| (byte == 0xc2) | (byte == 0xe2) | (byte == 0xe3) | (byte == 0xef);
    if find_byte(bytes, is_suspect).is_none() {
        return text;
    }
    let is_bad = |character| is_invisible(character) || character == char::REPLACEMENT_CHARACTER;
    &text[..text.find(is_bad).unwrap_or(text.len())]
}
