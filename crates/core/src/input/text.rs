//! Reads words and lines, and finds the end of the input.

use super::visible::{is_invisible, visible_prefix};
use super::window::is_line_end;
use super::{quote, Input, QUOTED_BYTES};
use crate::{Error, Result};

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
        Ok(self.next_word("a word")?.into())
    }

    /// Reads a word as a list of characters. It must be UTF-8. O(length).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("가b c".as_bytes());
    /// assert_eq!(input.word_chars()?, ['가', 'b']);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn word_chars(&mut self) -> Result<Vec<char>> {
        Ok(self.next_word("a word")?.chars().collect())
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
        Ok(self.next_word("a word")?.as_bytes())
    }

    /// Reads a word. An error message says that it expected `wanted`.
    #[inline(always)]
    pub(super) fn next_word(&mut self, wanted: &str) -> Result<&str> {
        if self.tokens.prepare_token() {
            return Ok(self.tokens.take_token());
        }
        self.plain_word(wanted)
    }

    #[cold]
    fn plain_word(&mut self, wanted: &str) -> Result<&str> {
        self.window().skip_space()?;
        self.text_until(|byte| byte.is_ascii_whitespace(), wanted)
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
        let window = self.window();
        let is_after_value = !window.previous_byte().is_ascii_whitespace();
        if is_after_value {
            while let Some(b' ' | b'\t') = window.peek(0)? {
                window.advance(1);
            }
            self.skip_line_end()?;
        }
        let line = self.text_until(is_line_end, "a line")?.into();
        self.skip_line_end()?;
        Ok(line)
    }

    /// Whether only white space is left. It does not move the cursor, so the white space that
    /// it looks at stays in memory.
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
        #[cfg(feature = "local")]
        if self.has_only_empty_rows() {
            return Ok(true);
        }
        if self.tokens.has_token() {
            return Ok(false);
        }
        self.plain_at_end()
    }

    fn plain_at_end(&mut self) -> Result<bool> {
        // Continue where the last call stopped. Otherwise many empty lines take quadratic time.
        let window = self.tokens.window();
        let mut spaces = self.space_until.saturating_sub(window.cursor_position());
        while window.peek(spaces)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            spaces += 1;
        }
        self.space_until = window.cursor_position() + spaces;

        let Some(next) = window.peek(spaces)? else { return Ok(true) };
        if !next.is_ascii() {
            // The rest may be only an invisible character, or the byte-order mark of UTF-16.
            // A person would call that the end. Each of them takes at most three bytes.
            window.peek(spaces + 2)?;
            let rest = &window.unread()[spaces..];
            let start = &rest[..rest.len().min(3)];
            let is_utf16 = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            if is_utf16 || String::from_utf8_lossy(start).starts_with(is_invisible) {
                return Err(not_visible("an input", start));
            }
        }
        Ok(false)
    }

    fn skip_line_end(&mut self) -> Result<()> {
        let window = self.window();
        for byte in [b'\r', b'\n'] {
            if window.peek(0)? == Some(byte) {
                window.advance(1);
            }
        }
        Ok(())
    }

    /// Reads up to the first byte for which `is_end` is true. All the errors about words and
    /// lines come from here.
    fn text_until(&mut self, is_end: impl Fn(u8) -> bool, wanted: &str) -> Result<&str> {
        if self.window().peek(0)?.is_none() {
            return Err(self.unexpected(wanted, 0));
        }
        let window = self.window();
        let length = window.distance_to(is_end)?;
        let text = &window.unread()[..length];
        if visible_prefix(text).len() < length {
            return Err(not_visible(wanted, text));
        }
        // The text above borrows the window, so it cannot be kept while the cursor moves.
        Ok(visible_prefix(window.take_bytes(length)))
    }
}

fn not_visible(wanted: &str, text: &[u8]) -> Error {
    let start = &text[..text.len().min(QUOTED_BYTES)];
    let found = quote(&String::from_utf8_lossy(start));
    format!("expected {wanted} of visible UTF-8 text, found {found}").into()
}
