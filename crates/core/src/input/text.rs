//! Reads words and lines, and finds the end of the input.

use super::{quote, search::skip_blocks, Error, Input, Result, QUOTED_BYTES};
use crate::visible::{is_invisible, visible_start};

/// A byte-order mark or an invisible character takes at most this many bytes.
const INVISIBLE_BYTES: usize = 3;

impl Input<'_> {
    /// Reads a word: the characters up to the next white space. It must be UTF-8. O(length).
    ///
    /// ```
    /// let mut input = boj_core::Input::new(" a,b c".as_bytes());
    /// assert_eq!(input.word()?, "a,b");
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline]
    pub fn word(&mut self) -> Result<String> {
        Ok(self.next_word()?.into())
    }

    /// Reads a word as a list of characters. It must be UTF-8. O(length).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("가b c".as_bytes());
    /// assert_eq!(input.word_chars()?, ['가', 'b']);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn word_chars(&mut self) -> Result<Vec<char>> {
        Ok(self.next_word()?.chars().collect())
    }

    /// Reads a word as bytes, and allocates no memory. The word must be UTF-8. You can use the
    /// bytes until the next read. O(length).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("push 3".as_bytes());
    /// assert_eq!(input.bytes()?, b"push");
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn bytes(&mut self) -> Result<&[u8]> {
        Ok(self.next_word()?.as_bytes())
    }

    /// Reads a word that no shortcut has taken.
    #[cold]
    pub(super) fn careful_word(&mut self) -> Result<&str> {
        let length = self.word_length("a word")?;
        self.peek_text(length, "a word")?;
        self.advance(length);
        Ok(std::str::from_utf8(&self.buffer[self.cursor - length..self.cursor])?)
    }

    /// Reads a word of one character.
    #[inline]
    pub(super) fn character(&mut self) -> Result<char> {
        match self.quick_value(|word| word.parse().ok()) {
            Some(character) => Ok(character),
            None => self.careful_character(),
        }
    }

    #[cold]
    fn careful_character(&mut self) -> Result<char> {
        let length = self.word_length("a character")?;
        match self.peek_text(length, "a character")?.parse() {
            Ok(character) => {
                self.advance(length);
                Ok(character)
            }
            Err(_) => Err(self.unexpected("a character", usize::MAX, "")),
        }
    }

    /// Moves the cursor to the next word, and returns its length.
    fn word_length(&mut self, wanted: &str) -> Result<usize> {
        self.skip_space()?;
        self.text_length(|byte| byte.is_ascii_whitespace(), b'!', wanted)
    }

    /// Reads a line, with all its spaces but without its LF, CRLF or CR. It must be UTF-8, and
    /// it may be empty. O(length).
    ///
    /// After another value, it returns the rest of that value's line. If only spaces are left
    /// there, it returns the next line.
    ///
    /// ```
    /// let mut input = boj_core::Input::new("1\r\n a, b \r\n2 the rest".as_bytes());
    /// assert_eq!((input.number::<u8>()?, input.line()?), (1, " a, b ".into()));
    /// assert_eq!((input.number::<u8>()?, input.line()?), (2, "the rest".into()));
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn line(&mut self) -> Result<String> {
        self.skip_space_after_value()?;
        let length = self.text_length(is_line_end, b' ', "a line")?;
        // The checked text usually has the whole line. Otherwise the line is checked alone.
        let start = self.checked_cursor();
        let line = match self.checked.text.get(start..start + length) {
            Some(line) => line.into(),
            None => self.peek_text(length, "a line")?.into(),
        };
        self.advance(length);
        self.skip_line_end()?;
        Ok(line)
    }

    /// Reads all the remaining lines, as [`line`](Self::line) does. O(length).
    ///
    /// Empty lines and lines of spaces count. The last line end starts no new line.
    ///
    /// ```
    /// let mut input = boj_core::Input::new("3\na\n\n   \n".as_bytes());
    /// assert_eq!(input.number::<u8>()?, 3);
    /// assert_eq!(input.lines()?, ["a", "", "   "]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn lines(&mut self) -> Result<Vec<String>> {
        self.skip_space_after_value()?;
        let mut lines = Vec::new();
        while self.peek(0)?.is_some() {
            lines.push(self.line()?);
        }
        Ok(lines)
    }

    /// Whether only white space is left. It does not move the cursor, so the white space that
    /// it looks at stays in memory. To read lines until the end, use [`lines`](Self::lines).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("1 2 3 \n\n".as_bytes());
    /// let mut sum = 0;
    /// while !input.at_end()? {
    ///     sum += input.number::<i32>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        self.skip_empty_rows()?;
        if self.sees_token() {
            return Ok(false);
        }
        self.careful_at_end()
    }

    fn careful_at_end(&mut self) -> Result<bool> {
        self.pause_batch();
        // Continue where the last call stopped. Otherwise many empty lines take quadratic time.
        let mut spaces = self.space_until.saturating_sub(self.position());
        while self.peek(spaces)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            spaces += 1;
        }
        self.space_until = self.position() + spaces;

        let Some(next) = self.peek(spaces)? else { return Ok(true) };
        if !next.is_ascii() {
            // The rest may be only an invisible character, or the byte-order mark of UTF-16.
            // A person would call that the end.
            let mut start = Vec::new();
            while let Some(byte @ 0x80..) = self.peek(spaces + start.len())? {
                start.push(byte);
                if start.len() == INVISIBLE_BYTES {
                    break;
                }
            }
            let is_utf16 = matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            if is_utf16 || String::from_utf8_lossy(&start).starts_with(is_invisible) {
                return Err(self.not_visible("an input", &start));
            }
        }
        Ok(false)
    }

    /// If the cursor is right after a value, skips the spaces there, and then one line end.
    fn skip_space_after_value(&mut self) -> Result<()> {
        self.pause_batch();
        if self.buffer[..self.cursor].last().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            while let Some(b' ' | b'\t') = self.peek(0)? {
                self.advance(1);
            }
            self.skip_line_end()?;
        }
        Ok(())
    }

    fn skip_line_end(&mut self) -> Result<()> {
        for byte in [b'\r', b'\n'] {
            if self.peek(0)? == Some(byte) {
                self.advance(1);
            }
        }
        Ok(())
    }

    /// The length of the text from the cursor to the first byte for which `is_end` is true.
    /// All such bytes are below `limit`.
    #[inline(always)]
    fn text_length(
        &mut self,
        is_end: impl Fn(u8) -> bool,
        limit: u8,
        wanted: &str,
    ) -> Result<usize> {
        let mut length = skip_blocks(self.unread(), limit);
        while self.peek(length)?.is_some_and(|byte| !is_end(byte)) {
            length += 1 + skip_blocks(&self.unread()[length + 1..], limit);
        }
        if self.unread().is_empty() {
            return Err(self.unexpected(wanted, 0, ""));
        }
        Ok(length)
    }

    /// The `length` bytes at the cursor, which must be visible UTF-8 text. All the errors about
    /// the characters of a word or a line come from here.
    fn peek_text(&self, length: usize, wanted: &str) -> Result<&str> {
        let bytes = &self.unread()[..length];
        let text = visible_start(bytes);
        if text.len() < length {
            return Err(self.not_visible(wanted, bytes));
        }
        Ok(text)
    }

    fn not_visible(&self, wanted: &str, text: &[u8]) -> Error {
        let found = quote(&String::from_utf8_lossy(&text[..text.len().min(QUOTED_BYTES)]));
        self.refuse(format!("expected {wanted} of visible UTF-8 text, found {found}"))
    }
}

pub fn is_line_end(byte: u8) -> bool {
    byte == b'\r' || byte == b'\n'
}
