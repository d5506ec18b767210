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

/// The length of the longest start of `bytes` that is valid UTF-8 and has no invisible character.
/// U+FFFD ends it too, because it stands for bytes that could not be decoded.
pub fn visible_length(bytes: &[u8]) -> usize {
    let valid = std::str::from_utf8(bytes).map_or_else(|error| error.valid_up_to(), str::len);
    // Decoding each character is slow. In UTF-8, all the characters that we look for start with
    // C2, E2, E3 or EF, and Korean letters do not.
    let is_suspect = |byte: u8| (byte == 0xc2) | (byte | 1 == 0xe3) | (byte == 0xef);
    // `max` never stops early, so the compiler tests many bytes together.
    if bytes.iter().map(|&byte| u8::from(is_suspect(byte))).max() != Some(1) {
        return valid;
    }
    let is_bad = |character| is_invisible(character) || character == '\u{fffd}';
    String::from_utf8_lossy(&bytes[..valid]).find(is_bad).unwrap_or(valid)
}
