//! The reader: a window that slides over the input, and a cursor in it.

mod alphabet;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod number;
mod row;
mod text;

pub use alphabet::Alphabet;
pub use number::Integer;
#[cfg(feature = "local")]
pub(super) use text::{WIDE_SPACES, ZERO_WIDTH};

use crate::{Error, Result};
use std::io::{ErrorKind, Read};

/// Small enough to stay in the cache: reading all of a large input costs more in page faults.
const WINDOW: usize = 1 << 15;
/// The most characters of the input that an error quotes.
const QUOTED: usize = 24;

/// Reads numbers, words, lines and grid rows from a stream.
///
/// Any ASCII white space parts two values. Time is linear in the bytes read, and memory is
/// 32 KB or the longest word or line. A failed read says what it expected and what it found.
///
/// ```
/// let mut input = boj_core::Input::new("2 apples\n".as_bytes());
/// assert_eq!(input.number::<u32>()?, 2);
/// assert_eq!(input.word()?, "apples");
/// assert!(input.at_end()?);
/// # Ok::<(), boj_core::Error>(())
/// ```
pub struct Input<'a> {
    source: Box<dyn Read + 'a>,
    // `window[cursor..filled]` is unread.
    window: Vec<u8>,
    cursor: usize,
    filled: usize,
    // How many bytes have slid out of the window.
    passed: u64,
    // The position at which `line` last stopped.
    line_start: u64,
    #[cfg(feature = "local")]
    pub(super) paste: Option<crate::local::Paste<'a>>,
}

impl<'a> Input<'a> {
    /// A reader of `source`, which needs no buffer of its own. O(1).
    ///
    /// ```
    /// let input = boj_core::Input::new(std::io::stdin().lock());
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Input {
            source: Box::new(source),
            window: vec![0; WINDOW],
            cursor: 0,
            filled: 0,
            passed: 0,
            line_start: 0,
            #[cfg(feature = "local")]
            paste: None,
        }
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
        if self.only_empty_cells_left() {
            return Ok(true);
        }
        let blank = self.span(|byte| byte.is_ascii_whitespace())?;
        Ok(self.peek(blank)?.is_none())
    }

    /// How many bytes have been taken.
    pub(super) fn position(&self) -> u64 {
        self.passed + self.cursor as u64
    }

    /// The bytes that have arrived and are not yet taken.
    #[inline]
    pub(super) fn unread(&mut self) -> &mut [u8] {
        &mut self.window[self.cursor..self.filled]
    }

    /// The byte that lies `ahead` of the cursor, or `None` past the end of the input.
    #[inline]
    pub(super) fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.cursor + ahead >= self.filled {
            if !self.refill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.window[self.cursor + ahead]))
    }

    /// How many bytes in a row, from the cursor on, are `wanted`.
    fn span(&mut self, wanted: impl Fn(u8) -> bool) -> Result<usize> {
        let mut length = 0;
        while self.peek(length)?.is_some_and(&wanted) {
            length += 1;
        }
        Ok(length)
    }

    #[inline]
    pub(super) fn skip_space(&mut self) -> Result<()> {
        loop {
            let unread = self.unread();
            let spaces = unread.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            let more = spaces < unread.len();
            self.cursor += spaces;
            if more || !self.refill()? {
                return Ok(());
            }
        }
    }

    /// Whether a value may end before the byte that lies `ahead` of the cursor.
    #[inline]
    fn parts_values(&mut self, ahead: usize) -> Result<bool> {
        Ok(match self.peek(ahead)? {
            #[cfg(feature = "local")]
            Some(b',' | b';') => self.blank_commas(ahead)?,
            Some(byte) => byte.is_ascii_whitespace(),
            None => true,
        })
    }

    /// Slides the window up to the cursor and reads more. False at the end of the input.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        if self.cursor > 0 {
            self.window.copy_within(self.cursor..self.filled, 0);
            self.passed += self.cursor as u64;
            self.filled -= self.cursor;
            self.cursor = 0;
        } else if self.filled == self.window.len() {
            self.window.resize(2 * self.filled, 0);
        }
        loop {
            match self.source.read(&mut self.window[self.filled..]) {
                Ok(0) => {
                    // A terminal would wait for a second end of file.
                    self.source = Box::new(std::io::empty());
                    return Ok(false);
                }
                Ok(count) => {
                    self.filled += count;
                    return Ok(true);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(format!("cannot read the input: {error}").into()),
            }
        }
    }

    /// The error for the word at the cursor, or for its first `characters`.
    #[cold]
    fn unexpected(&mut self, wanted: &str, characters: usize) -> Error {
        // A character has up to four bytes. If reading fails, what has arrived will do.
        let mut length = 0;
        while let Ok(Some(byte)) = self.peek(length) {
            if byte.is_ascii_whitespace() || length > 4 * QUOTED {
                break;
            }
            length += 1;
        }
        let word = String::from_utf8_lossy(&self.unread()[..length]);
        let found = match length {
            0 => "the end of the input".to_string(),
            _ => quote(&String::from_iter(word.chars().take(characters))),
        };
        format!("expected {wanted}, found {found}").into()
    }
}

/// The start of `text`, safe to show on one line of a terminal.
pub(super) fn quote(text: &str) -> String {
    let start = String::from_iter(text.chars().take(QUOTED));
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}
