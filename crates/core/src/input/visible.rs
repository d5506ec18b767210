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

/// How many bytes at the start of `bytes` are valid UTF-8 with no invisible character.
/// U+FFFD ends them too, because it stands for bytes that could not be decoded.
pub fn visible_length(bytes: &[u8]) -> usize {
    if bytes.is_ascii() {
        return bytes.len();
    }
    let valid = match std::str::from_utf8(bytes) {
        Ok(_) => bytes,
        Err(error) => &bytes[..error.valid_up_to()],
    };
    // Decoding is slow. In UTF-8 each of the characters above starts with one of these bytes,
    // and Korean letters do not.
    let Some(start) = find_byte(valid, |byte| matches!(byte, 0xc2 | 0xe2 | 0xe3 | 0xef)) else {
        return valid.len();
    };
    let is_bad = |character| is_invisible(character) || character == char::REPLACEMENT_CHARACTER;
    match String::from_utf8_lossy(&valid[start..]).find(is_bad) {
        Some(index) => start + index,
        None => valid.len(),
    }
}
