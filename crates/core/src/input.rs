//! The reader: what each kind of value is, and what to say when something else stands there.

use super::{window::Window, Error};

/// The most characters of the input that an error quotes. Each has up to four bytes.
const QUOTED: usize = 24;

/// Reads numbers, words, lines, lists and grids from a stream.
///
/// Any ASCII white space parts two values. Time is linear in the bytes read, and memory is
/// 128 KB or the longest word or line. A failed read says what it expected and what it found.
///
/// ```
/// let mut input = boj_core::Input::new("2 apples\n".as_bytes());
/// assert_eq!(input.number::<u32>()?, 2);
/// assert_eq!(input.word()?, "apples");
/// assert!(input.at_end()?);
/// # Ok::<(), boj_core::Error>(())
/// ```
pub struct Input<'a> {
    pub(super) window: Window<'a>,
}

impl<'a> Input<'a> {
    /// A reader of `source`, which needs no buffer of its own. O(1).
    ///
    /// ```
    /// let input = boj_core::Input::new(std::io::stdin().lock());
    /// ```
    pub fn new(source: impl std::io::Read + 'a) -> Self {
        Input { window: Window::new(source) }
    }

    /// The error for the word at the cursor, or for its first `characters`.
    /// If reading more of it fails, what has arrived will do.
    pub(super) fn unexpected(&mut self, wanted: &str, characters: usize) -> Error {
        let _ = self.window.peek(4 * QUOTED);
        let unread = self.window.unread();
        let text = String::from_utf8_lossy(&unread[..unread.len().min(5 * QUOTED)]);
        let found = match text.split_ascii_whitespace().next() {
            Some(word) => quote(&String::from_iter(word.chars().take(characters))),
            None => "the end of the input".into(),
        };
        format!("expected {wanted}, found {found}").into()
    }
}

/// The start of `text`, safe to show on one line of a terminal.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(QUOTED).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}
