//! The writer: a buffer that holds the answer.

mod digits;
pub mod ending;
mod print;
mod stream;

pub use print::Printable;

use crate::Result;
use std::{cell::RefCell, fmt, io, io::Write, process::exit, rc::Rc};

/// When the buffer is full, it gets at least this many more bytes.
const GROWTH: usize = 4 * 1024;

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
    buffer: Rc<RefCell<Buffer>>,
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
        let mut buffer = self.buffer.borrow_mut();
        // In parts, so that a streamed answer stays small in memory.
        for part in bytes.chunks(GROWTH) {
            let start = buffer.reserve(part.len());
            buffer.bytes[start..][..part.len()].copy_from_slice(part);
            buffer.filled += part.len();
        }
    }

    pub(crate) fn into_text(self) -> Result<String> {
        let Buffer { mut bytes, filled, .. } = self.buffer.take();
        bytes.truncate(filled);
        String::from_utf8(bytes).map_err(|error| format!("the answer has {error}").into())
    }
}

#[derive(Debug, Default)]
struct Buffer {
    /// The answer is `bytes[..filled]`. The rest is spare room.
    bytes: Vec<u8>,
    filled: usize,
    /// For a streamed answer, what to do before the buffer grows.
    when_full: Option<fn(&mut Buffer)>,
}

impl Buffer {
    /// Makes room for `length` bytes after the answer, and returns where that room starts.
    #[inline]
    fn reserve(&mut self, length: usize) -> usize {
        // After a `while`, the compiler knows that there is room, and does not check it again.
        while self.bytes[self.filled..].len() < length {
            self.make_room(length);
        }
        self.filled
    }

    #[cold]
    fn make_room(&mut self, length: usize) {
        if let Some(when_full) = self.when_full {
            when_full(self);
        }
        if self.filled + length > self.bytes.len() {
            self.bytes.resize(self.filled + length + GROWTH, 0);
        }
    }

    /// Empties the buffer into standard output. Returns false if standard output is closed.
    fn send_to_stdout(&mut self) -> Result<bool> {
        let (text, mut stdout) = (&self.bytes[..self.filled], io::stdout());
        self.filled = 0;
        match stdout.write_all(text).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
            Err(error) => Err(format!("cannot write the answer: {error}").into()),
            Ok(()) => Ok(true),
        }
    }
}

/// Prints `error` on standard error.
pub fn report(error: impl fmt::Display) {
    let _ = io::stderr().write_all(format!("{error}\n").as_bytes());
}

/// Reports `error`, and ends the program with exit status 2.
pub fn fail(error: impl fmt::Display) -> ! {
    report(error);
    exit(2)
}
