//! The writer: a buffer that holds the answer.

mod print;
mod stream;

pub use print::Printable;

use super::Result;
use std::{cell::RefCell, fmt, io, io::Write, rc::Rc};

/// Collects what a solver prints, so that an error leaves no partial answer.
///
/// It holds the whole answer in memory, unless the solver asks it to stream.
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
    /// How a streamed answer takes its bytes. It is a pointer, so that a submitted file has that
    /// code only if it calls `stream`.
    streamer: Option<fn(&Output, &[u8])>,
}

impl Output {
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
        match self.streamer {
            Some(streamer) => streamer(self, bytes),
            None => self.buffer.borrow_mut().extend_from_slice(bytes),
        }
    }

    pub(crate) fn into_text(self) -> Result<String> {
        let text = String::from_utf8(self.buffer.take());
        text.map_err(|error| format!("the answer has {error}").into())
    }
}

/// Writes `bytes` to standard output. Returns false if standard output is closed.
pub fn send(bytes: &[u8]) -> Result<bool> {
    match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(format!("cannot write the answer: {error}").into()),
        Ok(()) => Ok(true),
    }
}
