//! The reader: `Input` and its methods, and below them the layers that they read from.

mod alphabet;
mod grid;
#[cfg(feature = "local")]
pub mod guide;
mod list;
mod number;
pub mod record;
mod row;
mod scanner;
mod text;
mod tokens;
mod value;
pub mod visible;
pub mod window;

pub use alphabet::Alphabet;
pub use number::Integer;
pub use value::Value;

use crate::Error;
use record::Record;
use std::rc::Rc;
use tokens::Tokens;
use window::Window;

/// An error message quotes at most this many characters of the input.
const MOST_QUOTED: usize = 24;
/// Enough bytes for a quote and one more character, which shows whether the text goes on.
/// A character takes at most four bytes in UTF-8.
const QUOTED_BYTES: usize = 4 * (MOST_QUOTED + 1);

/// Reads checked values from a stream.
///
/// Any ASCII white space separates two values. A read that fails says what it expected and
/// what it found. Time is linear in the bytes read. Memory is about 200 KB, or more if one word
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
    window: Window<'a>,
    /// A fast read leaves the window's cursor behind, and stores here how to move it up.
    catch_up: Option<fn(&mut Input)>,
    // The bundler leaves out a field that no code names. `catch_up` is a pointer so that plain
    // reads need not name this one, and a program with only plain reads has no batch.
    tokens: Tokens,
    /// Everything from the cursor up to this position is known to be white space.
    space_until: usize,
    #[cfg(feature = "local")]
    guide: Option<&'a dyn guide::Guide>,
}

impl<'a> Input<'a> {
    /// A reader of `source`, which does not need to be buffered. O(1).
    ///
    /// ```
    /// let input = boj_core::Input::new(std::io::stdin().lock());
    /// ```
    pub fn new(source: impl std::io::Read + 'a) -> Self {
        Input { window: Window::new(source), ..Input::default() }
    }

    pub(crate) fn record(&self) -> Rc<Record> {
        Rc::clone(&self.window.record)
    }

    /// The window, for a plain read. Its cursor is after all that has been read.
    #[inline]
    fn window(&mut self) -> &mut Window<'a> {
        if let Some(catch_up) = self.catch_up.take() {
            catch_up(self);
        }
        &mut self.window
    }

    /// Whether `next` can follow a number or a row. `None` is the end of the input.
    #[inline]
    fn is_separator(&self, next: Option<u8>) -> bool {
        match next {
            #[cfg(feature = "local")]
            Some(b',' | b';') => self.guide.is_some(),
            Some(byte) => byte.is_ascii_whitespace(),
            None => true,
        }
    }

    /// The error for an unexpected token at the cursor. It quotes up to `characters` of it.
    fn unexpected(&mut self, wanted: &str, characters: usize) -> Error {
        // If this read fails, the bytes that have already arrived are good enough.
        let _ = self.window().peek(QUOTED_BYTES - 1);
        let unread = self.window().unread();
        let text = String::from_utf8_lossy(&unread[..unread.len().min(QUOTED_BYTES)]);
        let found = match text.split_ascii_whitespace().next() {
            Some(token) => quote(&String::from_iter(token.chars().take(characters))),
            None => "the end of the input".into(),
        };
        self.window().refuse(format!("expected {wanted}, found {found}"))
    }
}

/// The start of `text` in quotes, escaped so that it is safe to show on one line of a terminal.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(MOST_QUOTED).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}
