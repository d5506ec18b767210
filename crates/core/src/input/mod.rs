//! The reader: a buffer that slides over the input, and a cursor in it.
//!
//! A *careful* read has three steps. It calls `skip_space`. It looks at its token with `peek`,
//! which refills the buffer when needed. Then it accepts the token with `advance`, or reports it
//! with `unexpected`. So a read that fails leaves its token unread.
//!
//! Most reads try a shortcut first. A shortcut looks only at bytes that are already in the buffer,
//! and takes only a value that is clearly valid. It leaves anything else to the careful read. So
//! each error has one place in the code, and one wording.
//!
//! Each feature chooses between files that have the same methods:
//!
//! | methods | without the feature | with it |
//! | --- | --- | --- |
//! | The shortcuts | `quick`, `quick_number` | `simd`: `batched` |
//! | Titles, commas and rows | `unguided` | `local`: `guided` |

#[cfg(feature = "simd")]
mod batched;
mod cells;
mod checked;
mod grid;
#[cfg(feature = "local")]
pub mod guided;
mod list;
mod number;
#[cfg(not(feature = "simd"))]
mod quick;
#[cfg(not(feature = "simd"))]
mod quick_number;
pub mod search;
pub mod text;
#[cfg(not(feature = "local"))]
mod unguided;
mod value;

pub use cells::Alphabet;
pub use number::Integer;
pub use value::Value;

use super::{ending::Record, Error, Result};
use std::{io, rc::Rc};

/// One read from the source asks for at least this many bytes. They fit in the processor's cache,
/// which is faster than holding the whole input.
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
    /// How many bytes of the input came before `buffer[0]`.
    dropped: usize,
    /// From the cursor up to this position, there is only white space.
    space_until: usize,
    checked: checked::CheckedText,
    pub(super) record: Rc<Record>,
    #[cfg(feature = "simd")]
    tokens: crate::simd::Tokens,
    #[cfg(feature = "local")]
    guide: Option<&'a dyn guided::Guide>,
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
    #[inline]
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
        while ahead >= self.unread().len() && self.refill()? {}
        Ok(self.unread().get(ahead).copied())
    }

    /// Moves the cursor past `length` of the unread bytes.
    #[inline]
    fn advance(&mut self, length: usize) {
        self.cursor += length;
        self.record.failure.set(None);
        self.note_position(self.position());
    }

    /// Moves the cursor past any white space.
    #[inline]
    fn skip_space(&mut self) -> Result<()> {
        self.pause_batch();
        while self.peek(0)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.cursor += 1;
        }
        self.note_position(self.position());
        Ok(())
    }

    /// Whether `next` can follow a number or a row. `None` is the end of the input.
    #[cfg(not(feature = "local"))]
    fn is_separator(&self, next: Option<u8>) -> bool {
        next.unwrap_or(b' ').is_ascii_whitespace()
    }

    /// Tries to read more of the input into the buffer. Returns false if the input has ended.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        // The bytes that have been read are dropped. The last one stays, because `line` needs it.
        if self.source.is_some() && self.cursor > 1 {
            let used = self.cursor - 1;
            self.buffer.copy_within(used..self.filled, 0);
            self.cursor -= used;
            self.filled -= used;
            self.count_dropped(used);
        }
        self.enlarge_buffer();
        let Some(source) = &mut self.source else { return Ok(false) };
        self.buffer.resize(self.buffer.len().max(self.filled + READ_SIZE), 0);
        match source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.source = None,
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(self.refuse(format!("cannot read the input: {error}"))),
        }
        Ok(true)
    }

    /// The bundler removes the call of this from a program that never asks for a position.
    fn count_dropped(&mut self, length: usize) {
        self.dropped += length;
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
        // This must not wait for input after the token, because an interactive judge sends none.
        let mut token = Vec::new();
        while let Ok(Some(byte)) = self.peek(token.len()) {
            if byte.is_ascii_whitespace() || token.len() == QUOTED_BYTES {
                break;
            }
            token.push(byte);
        }
        let text: String = String::from_utf8_lossy(&token).chars().take(characters).collect();
        let found = if text.is_empty() { "the end of the input".into() } else { quote(&text) };
        self.refuse(format!("expected {wanted}, found {found}{remark}"))
    }
}

/// The start of `text` in quotes, escaped so that it is safe to show on one line of a terminal.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(MOST_QUOTED).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}
