//! Characters that a person cannot see. Text that is copied from a web page often has them.
//!
//! If they were read as letters, they would change the answer without any sign. So a word or
//! a line that has one is an error.

/// Whether `character` is a no-break or ideographic space, or has no width. The byte-order mark
/// has no width.
pub fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0xa0 | 0x2007 | 0x200b..=0x200d | 0x202f | 0x2060 | 0x3000 | 0xfeff
    )
}

/// The longest start of `bytes` that is valid UTF-8 and has no invisible character.
/// U+FFFD ends it too, because it stands for bytes that could not be decoded.
pub fn visible_start(bytes: &[u8]) -> &str {
    let text = match std::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => return visible_start(&bytes[..error.valid_up_to()]),
    };
    // Decoding each character is slow. In UTF-8, all the characters that we look for start with
    // C2, E2, E3 or EF, and Korean letters do not.
    let is_suspect = |byte: u8| (byte == 0xc2) | (byte | 1 == 0xe3) | (byte == 0xef);
    // `max` never stops early, so the compiler tests many bytes together.
    if text.is_ascii() || bytes.iter().map(|&byte| u8::from(is_suspect(byte))).max() != Some(1) {
        return text;
    }
    let is_bad = |character| is_invisible(character) || character == '\u{fffd}';
    &text[..text.find(is_bad).unwrap_or(text.len())]
}
