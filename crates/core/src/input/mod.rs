//! The reader: a buffer that slides over the input, and a cursor in it.
//!
//! Every read has the same three steps. It calls `skip_space`. It looks at its token with `peek`,
//! which refills the buffer when needed. Then it accepts the token with `advance`, or reports it
//! with `unexpected`. So a read that fails leaves its token unread.

mod cells;
#[cfg(feature = "simd")]
mod fast;
mod grid;
#[cfg(feature = "local")]
pub mod guide;
mod list;
mod number;
pub mod search;
pub mod text;
mod value;
pub mod visible;

pub use cells::Alphabet;
pub use number::Integer;
pub use value::Value;

use super::{run::Record, Error, Result};
use std::{io, rc::Rc};

/// How many bytes one read from the source asks for. They fit in the processor's cache, which is
/// faster than holding the whole input.
const READ_SIZE: usize = 32 * 1024;
/// An error message quotes at most this many characters of the input.
const MOST_QUOTED: usize = 24;
/// Enough bytes for a quote and one more character, which shows whether the text goes on.
/// A character takes at most four bytes in UTF-8.
const QUOTED_BYTES: usize = 4 * (MOST_QUOTED + 1);

/// Reads checked values from a stream.
///
/// Any ASCII white space separates two values. A read that fails says what it expected and
/// what it found. Time is linear in the bytes read. Memory is under 200 KB, or more if one word
/// or line is longer than that.
///
/// ```
/// let mut input = boj_core::Input::new("2 apples\n".as_bytes());
/// assert_eq!(input.number::<u32>()?, 2);
/// assert_eq!(input.word()?, "apples");
/// assert!(input.at_end()?);
/// # Ok::<(), boj_core::Error>(())
/// ```
#[derive(Default)]
pub struct Input<'a> {
    /// `None` after the end of the input, because a terminal would wait if we read it again.
    source: Option<Box<dyn io::Read + 'a>>,
    /// `buffer[cursor..filled]` is unread.
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    /// From the cursor up to this index, there is only white space.
    space_until: usize,
    /// From the cursor up to this index, there is only visible text.
    visible_until: usize,
    pub(super) record: Rc<Record>,
    /// How many bytes of the input came before `buffer[0]`.
    #[cfg(any(feature = "local", feature = "simd"))]
    dropped: usize,
    #[cfg(feature = "simd")]
    tokens: crate::simd::Tokens,
    #[cfg(feature = "local")]
    guide: Option<&'a dyn guide::Guide>,
}

impl<'a> Input<'a> {
    /// A reader of `source`, which does not need to be buffered. O(1).
    ///
    /// ```
    /// let input = boj_core::Input::new(std::io::stdin().lock());
    /// ```
    pub fn new(source: impl io::Read + 'a) -> Self {
        Input { source: Some(Box::new(source)), ..Input::default() }
    }

    /// How many bytes of the input are before the cursor.
    #[cfg(any(feature = "local", feature = "simd"))]
    fn position(&self) -> usize {
        self.dropped + self.cursor
    }

    /// The bytes after the cursor that are already in the buffer.
    #[inline]
    fn unread(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// The byte that is `ahead` bytes after the cursor, or `None` if the input ends before it.
    #[inline]
    fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        #[cfg(feature = "simd")]
        debug_assert!(self.tokens.is_paused());
        while ahead >= self.unread().len() && self.refill()? {}
        Ok(self.unread().get(ahead).copied())
    }

    /// Moves the cursor past `length` of the unread bytes.
    #[inline]
    fn advance(&mut self, length: usize) {
        self.cursor += length;
        self.record.failure.set(None);
        #[cfg(feature = "local")]
        self.record.position.set(self.position());
    }

    /// Moves the cursor past any white space.
    #[inline]
    fn skip_space(&mut self) -> Result<()> {
        #[cfg(feature = "simd")]
        self.pause_batch();
        while self.peek(0)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.cursor += 1;
        }
        #[cfg(feature = "local")]
        self.record.position.set(self.position());
        Ok(())
    }

    /// Whether `next` can follow a number or a row. `None` is the end of the input.
    fn is_separator(&self, next: Option<u8>) -> bool {
        #[cfg(feature = "local")]
        if let Some(b',' | b';') = next {
            return self.guide.is_some();
        }
        next.unwrap_or(b' ').is_ascii_whitespace()
    }

    /// Tries to read more of the input into the buffer. Returns false if the input has ended.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let Some(source) = &mut self.source else { return Ok(false) };
        if self.cursor > 1 {
            // Drop the bytes that have been read. The last one stays, because `line` needs it.
            #[cfg(any(feature = "local", feature = "simd"))]
            {
                self.dropped += self.cursor - 1;
            }
            self.buffer.copy_within(self.cursor - 1..self.filled, 0);
            self.filled -= self.cursor - 1;
            (self.cursor, self.space_until, self.visible_until) = (1, 0, 0);
        }
        #[cfg(not(feature = "simd"))]
        self.buffer.resize(self.filled + READ_SIZE, 0);
        #[cfg(feature = "simd")]
        self.buffer.resize(self.filled + fast::read_size(self.dropped), 0);
        match source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.source = None,
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(self.refuse(format!("cannot read the input: {error}"))),
        }
        Ok(true)
    }

    /// The error for a read that failed at the cursor. It is recorded, unless the input has ended.
    fn refuse(&self, message: String) -> Error {
        if self.source.is_some() || self.cursor < self.filled {
            self.record.failure.set(Some(message.clone().into()));
        }
        message.into()
    }

    /// The error for the token at the cursor. It quotes up to `characters` of that token, and
    /// ends with `remark`.
    fn unexpected(&mut self, wanted: &str, characters: usize, remark: &str) -> Error {
        // If this read fails, the bytes that have already arrived are good enough.
        let _ = self.peek(QUOTED_BYTES - 1);
        let end = self.filled.min(self.cursor + QUOTED_BYTES);
        let text = String::from_utf8_lossy(&self.buffer[self.cursor..end]);
        let found = match text.split_ascii_whitespace().next() {
            Some(token) => quote(&String::from_iter(token.chars().take(characters))),
            None => "the end of the input".into(),
        };
        self.refuse(format!("expected {wanted}, found {found}{remark}"))
    }
}

/// The start of `text` in quotes, escaped so that it is safe to show on one line of a terminal.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(MOST_QUOTED).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}
