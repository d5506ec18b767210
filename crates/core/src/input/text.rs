//! Reads words and lines, and finds the end of the input.

use super::visible::{is_invisible, visible_prefix};
use super::window::is_line_end;
use super::{quote, Input, QUOTED_BYTES};
use crate::Result;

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

    #[inline(always)]
    fn next_word(&mut self) -> Result<&str> {
        if self.prepare_token() {
            return Ok(self.take_token());
        }
        self.plain_word()
    }

    #[cold]
    fn plain_word(&mut self) -> Result<&str> {
        let length = self.word_length("a word")?;
        Ok(visible_prefix(self.window().take_bytes(length)))
    }

    /// Reads a word of one character.
    #[inline]
    pub(super) fn character(&mut self) -> Result<char> {
        if self.prepare_token() {
            if let Ok(character) = self.tokens.peek_token().parse() {
                self.skip_token();
                return Ok(character);
            }
        }
        self.plain_character()
    }

    #[cold]
    fn plain_character(&mut self) -> Result<char> {
        let length = self.word_length("a character")?;
        let Ok(character) = visible_prefix(&self.window().unread()[..length]).parse() else {
            return Err(self.unexpected("a character", usize::MAX));
        };
        self.window().advance(length);
        Ok(character)
    }

    /// Moves the cursor to the next word, and returns its length.
    fn word_length(&mut self, wanted: &str) -> Result<usize> {
        self.window().skip_space()?;
        self.text_length(|byte| byte.is_ascii_whitespace(), wanted)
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
        let length = self.text_length(is_line_end, "a line")?;
        let line = visible_prefix(self.window().take_bytes(length)).into();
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
        while self.window().peek(0)?.is_some() {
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
        let cursor = self.window().cursor_position();
        let mut spaces = self.space_until.saturating_sub(cursor);
        let window = &mut self.window;
        while window.peek(spaces)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            spaces += 1;
        }
        self.space_until = cursor + spaces;

        let Some(next) = window.peek(spaces)? else { return Ok(true) };
        if !next.is_ascii() {
            // The rest may be only an invisible character, or the byte-order mark of UTF-16.
            // A person would call that the end. Each of them takes at most three bytes.
            window.peek(spaces + 2)?;
            let rest = &window.unread()[spaces..];
            let start = &rest[..rest.len().min(3)];
            let is_utf16 = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            if is_utf16 || String::from_utf8_lossy(start).starts_with(is_invisible) {
                return Err(window.refuse(not_visible("an input", start)));
            }
        }
        Ok(false)
    }

    /// If the cursor is right after a value, skips the spaces there, and then one line end.
    fn skip_space_after_value(&mut self) -> Result<()> {
        let window = self.window();
        if window.previous_byte().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            while let Some(b' ' | b'\t') = window.peek(0)? {
                window.advance(1);
            }
            self.skip_line_end()?;
        }
        Ok(())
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

    /// The length of the text from the cursor to the first byte for which `is_end` is true.
    /// All the errors about words and lines come from here.
    fn text_length(&mut self, is_end: impl Fn(u8) -> bool, wanted: &str) -> Result<usize> {
        if self.window().peek(0)?.is_none() {
            return Err(self.unexpected(wanted, 0));
        }
        let window = self.window();
        let length = window.distance_to(is_end)?;
        let text = &window.unread()[..length];
        if visible_prefix(text).len() < length {
            return Err(window.refuse(not_visible(wanted, text)));
        }
        Ok(length)
    }
}

fn not_visible(wanted: &str, text: &[u8]) -> String {
    let start = &text[..text.len().min(QUOTED_BYTES)];
    let found = quote(&String::from_utf8_lossy(start));
    format!("expected {wanted} of visible UTF-8 text, found {found}")
}
