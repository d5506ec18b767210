//! The writer: a buffer that holds the answer.

#[cfg(not(feature = "simd"))]
mod integer;
#[cfg(feature = "simd")]
mod integer_simd;
mod print;

pub use print::Printable;

use super::ending::{fail, send};
use super::Result;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{cell::RefCell, fmt, rc::Rc};

/// How many bytes of its answer a submitted file holds after `stream`.
const STREAM_LIMIT: usize = 64 << 10;

/// Collects what a solver prints, so that an error leaves no partial answer.
///
/// In a submitted file it holds at most 1 MB, and sends a longer answer in pieces.
/// `write!` and `writeln!` work on it with no import and no `?`.
///
/// ```
/// let text = boj_core::answer(|_, output| Ok(writeln!(output, "{}", 6 * 7)), &b""[..]);
/// assert_eq!(text.unwrap(), "42\n");
/// ```
#[derive(Debug, Default)]
pub struct Output {
    /// It is shared, so that the answer can still be printed after `process::exit`.
    pub(super) buffer: Rc<RefCell<Vec<u8>>>,
    /// The most bytes that the buffer may hold. With `None`, it holds the whole answer.
    pub(super) limit: Option<usize>,
    /// Tells other threads whether the buffer has any bytes.
    pub(super) has_unsent: Option<&'static AtomicBool>,
}

impl Output {
    /// From now on, a submitted file holds at most 64 KB of its answer, and not 1 MB.
    ///
    /// An error may then leave a partial answer. `cargo run` and `answer` still hold all of it.
    ///
    /// ```
    /// let mut output = boj_core::Output::default();
    /// output.stream();
    /// (0..100_000).for_each(|number| output.print_line(number));
    /// ```
    pub fn stream(&mut self) {
        if self.limit.is_some() {
            self.limit = Some(STREAM_LIMIT);
        }
    }

    /// `write!` and `writeln!` call this. O(length).
    ///
    /// ```
    /// let mut output = boj_core::Output::default();
    /// write!(output, "{} {}", 1, 2);
    /// ```
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        struct Text<'a>(&'a mut Output);
        impl fmt::Write for Text<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.write_bytes(text.as_bytes());
                Ok(())
            }
        }
        fmt::write(&mut Text(self), arguments).expect("a value's `Display` failed");
    }

    /// Prints `bytes` as they are, with no line end. O(length).
    ///
    /// ```
    /// let text = boj_core::answer(|_, output| Ok(output.write_bytes(b"#.#\n")), &b""[..]);
    /// assert_eq!(text.unwrap(), "#.#\n");
    /// ```
    #[inline]
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        let mut buffer = self.buffer.borrow_mut();
        if self.limit.is_some_and(|limit| buffer.len() + bytes.len() > limit) {
            drop(buffer);
            return self.send_with(bytes);
        }
        self.note_unsent(buffer.len(), bytes.len());
        buffer.extend_from_slice(bytes);
    }

    /// Sends what the buffer holds, and then `bytes`.
    #[cold]
    fn send_with(&mut self, bytes: &[u8]) {
        // `exit` prints what the buffer holds. So it must be empty then, and not borrowed.
        let mut buffer = self.buffer.take();
        for piece in [&buffer, bytes] {
            match send(piece) {
                Ok(true) => {}
                Ok(false) => std::process::exit(0),
                Err(error) => fail(error),
            }
        }
        buffer.clear();
        self.note_unsent(0, 0);
        self.buffer.replace(buffer);
    }

    /// Keeps `has_unsent` right, when the buffer has `held` bytes and gets `added` more.
    ///
    /// The bundler removes each call of this from a program that does not name `exit`.
    #[inline]
    pub(super) fn note_unsent(&self, held: usize, added: usize) {
        if held == 0 {
            if let Some(flag) = self.has_unsent {
                flag.store(added > 0, Ordering::Relaxed);
            }
        }
    }

    pub(super) fn into_text(self) -> Result<String> {
        let text = String::from_utf8(self.buffer.take());
        text.map_err(|error| format!("the answer has {error}").into())
    }
}
