//! Words, lines, and the end of the input.

use super::input::{quote, Input};
use super::{Error, Result};

/// No-break and ideographic spaces, as web pages have them.
pub const WIDE_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{202f}', '\u{3000}'];
/// Characters that take no room, the byte-order mark among them.
pub const ZERO_WIDTH: [char; 5] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];

impl Input<'_> {
    /// The next run of characters up to white space. It must be UTF-8. O(length).
    ///
    /// ```
    /// let mut input = boj_core::Input::new(" a,b c".as_bytes());
    /// assert_eq!(input.word()?, "a,b");
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn word(&mut self) -> Result<String> {
        Ok(std::str::from_utf8(self.bytes()?)?.into())
    }

    /// The next word as bytes, which last until the next read. It allocates nothing, and
    /// checks what [`Input::word`] does. O(length).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("push 3".as_bytes());
    /// assert_eq!(input.bytes()?, b"push");
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn bytes(&mut self) -> Result<&[u8]> {
        #[cfg(target_arch = "x86_64")]
        if let Some(length) = self.window.quick_word() {
            return Ok(self.window.quick_behind(length));
        }
        self.plain_word()
    }

    #[cold]
    fn plain_word(&mut self) -> Result<&[u8]> {
        self.window.skip_space()?;
        self.text_until(|byte| byte.is_ascii_whitespace(), "a word")
    }

    /// The next line, with all its spaces and without its LF, CRLF or CR. It must be UTF-8,
    /// and may be empty. O(length).
    ///
    /// After another value it is the rest of that value's line, if there is more than spaces.
    ///
    /// ```
    /// let mut input = boj_core::Input::new("1\r\n a, b \r\n2 the rest".as_bytes());
    /// assert_eq!((input.number::<u8>()?, input.line()?), (1, " a, b ".into()));
    /// assert_eq!((input.number::<u8>()?, input.line()?), (2, "the rest".into()));
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn line(&mut self) -> Result<String> {
        let is_after_value = !self.window.behind(1)[0].is_ascii_whitespace();
        if is_after_value {
            let spaces = self.window.measure(0, |byte| matches!(byte, b' ' | b'\t'))?;
            self.window.advance(spaces);
            self.skip_line_end()?;
        }
        let line = self.text_until(|byte| matches!(byte, b'\r' | b'\n'), "a line")?;
        let line = std::str::from_utf8(line)?.into();
        self.skip_line_end()?;
        Ok(line)
    }

    /// Whether nothing but white space is left. Takes nothing from the input, so it holds
    /// in memory the white space that it looks past.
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
    pub fn at_end(&mut self) -> Result<bool> {
        #[cfg(feature = "local")]
        if self.window.has_only_empty_rows() {
            return Ok(true);
        }
        let blank = self.window.measure_blank()?;
        let Some(next) = self.window.peek(blank)? else { return Ok(true) };
        if !next.is_ascii() {
            // An invisible character, or the mark of UTF-16, may be all that is left.
            self.window.peek(blank + 2)?;
            let rest = &self.window.unread()[blank..];
            let start = &rest[..rest.len().min(3)];
            let is_utf16 = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            if is_utf16 || String::from_utf8_lossy(start).starts_with(is_invisible) {
                return Err(not_visible("an input", start));
            }
        }
        Ok(false)
    }

    fn skip_line_end(&mut self) -> Result<()> {
        for byte in [b'\r', b'\n'] {
            if self.window.peek(0)? == Some(byte) {
                self.window.advance(1);
            }
        }
        Ok(())
    }

    pub(super) fn text_until(&mut self, ends: impl Fn(u8) -> bool, wanted: &str) -> Result<&[u8]> {
        if self.window.peek(0)?.is_none() {
            return Err(self.unexpected(wanted, 0));
        }
        let length = self.window.measure(0, |byte| !ends(byte))?;
        let text = &self.window.unread()[..length];
        // Taken as letters, invisible characters would change the answer unseen.
        let is_unfit = |character| is_invisible(character) || character == '\u{fffd}';
        if !text.is_ascii()
            && std::str::from_utf8(text).map_or(true, |text| text.contains(is_unfit))
        {
            return Err(not_visible(wanted, text));
        }
        self.window.advance(length);
        Ok(self.window.behind(length))
    }
}

fn is_invisible(character: char) -> bool {
    WIDE_SPACES.contains(&character) || ZERO_WIDTH.contains(&character)
}

fn not_visible(wanted: &str, text: &[u8]) -> Error {
    let found = quote(&String::from_utf8_lossy(&text[..text.len().min(100)]));
    format!("expected {wanted} of visible UTF-8 text, found {found}").into()
}
