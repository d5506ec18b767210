//! Words and lines.

use super::Input;
use crate::Result;

/// No-break and ideographic spaces, as web pages have them.
pub const WIDE_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{202f}', '\u{3000}'];
/// Characters that take no room, the byte-order mark among them.
pub const ZERO_WIDTH: [char; 5] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];

impl Input<'_> {
    /// The next run of characters up to white space. It must be UTF-8. O(length).
    ///
    /// ```
    /// let mut input = boj_core::Input::new(" a,b 2.5".as_bytes());
    /// assert_eq!(input.word()?, "a,b");
    /// assert_eq!(input.word()?.parse::<f64>()?, 2.5);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn word(&mut self) -> Result<String> {
        self.skip_space()?;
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
        if self.position() != self.line_start {
            let spaces = self.span(|byte| matches!(byte, b' ' | b'\t'))?;
            self.cursor += spaces;
            self.skip_line_end()?;
        }
        let line = self.text_until(|byte| matches!(byte, b'\r' | b'\n'), "a line")?;
        self.skip_line_end()?;
        self.line_start = self.position();
        Ok(line)
    }

    fn skip_line_end(&mut self) -> Result<()> {
        for byte in [b'\r', b'\n'] {
            if self.peek(0)? == Some(byte) {
                self.cursor += 1;
            }
        }
        Ok(())
    }

    fn text_until(&mut self, ends: impl Fn(u8) -> bool, wanted: &str) -> Result<String> {
        if self.peek(0)?.is_none() {
            return Err(self.unexpected(wanted, 0));
        }
        let length = self.span(|byte| !ends(byte))?;
        // Taken as letters, invisible characters would change the answer unseen.
        let invisible = |text: &str| text.contains(WIDE_SPACES) || text.contains(ZERO_WIDTH);
        match String::from_utf8(self.unread()[..length].to_vec()) {
            Ok(text) if text.is_ascii() || !(invisible(&text) || text.contains('\u{fffd}')) => {
                self.cursor += length;
                Ok(text)
            }
            _ => {
                let found = super::quote(&String::from_utf8_lossy(&self.unread()[..length]));
                Err(format!("expected {wanted} of visible UTF-8 text, found {found}").into())
            }
        }
    }
}
