//! The writer: a buffer that holds the answer.

mod digits;
mod print;

pub use print::Printable;

use std::{fmt, io, io::Write, process::exit};

/// A streamed answer is sent to standard output in pieces of about this many bytes.
const PIECE: usize = 64 * 1024;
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
    /// The answer is `buffer[..filled]`. The rest is spare room.
    buffer: Vec<u8>,
    filled: usize,
    /// Whether the answer goes to standard output, and no later check can reject it.
    pub(crate) may_stream: bool,
    /// Whether each full piece is sent at once.
    streams: bool,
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
        if bytes.len() <= PIECE {
            self.write_piece(bytes);
        } else {
            // In pieces, so that a streamed answer stays small in memory.
            bytes.chunks(PIECE).for_each(|piece| self.write_piece(piece));
        }
    }

    #[inline]
    fn write_piece(&mut self, bytes: &[u8]) {
        self.spare_room(bytes.len()).copy_from_slice(bytes);
        self.filled += bytes.len();
    }

    /// From now on, a submitted file sends its answer in pieces of 64 KB, and holds only one.
    ///
    /// An error may then leave a partial answer. `cargo run` and `answer` still hold all of it.
    ///
    /// ```
    /// let mut output = boj_core::Output::default();
    /// output.stream();
    /// (0..100_000).for_each(|number| output.print_line(number));
    /// ```
    pub fn stream(&mut self) {
        self.streams = self.may_stream;
    }

    /// The `length` bytes after the answer. To keep what you write there, add to `filled`.
    #[inline]
    fn spare_room(&mut self, length: usize) -> &mut [u8] {
        if self.filled + length > self.buffer.len() {
            self.make_room(length);
        }
        &mut self.buffer[self.filled..self.filled + length]
    }

    #[cold]
    fn make_room(&mut self, length: usize) {
        if self.streams && self.filled >= PIECE {
            let is_open = self.send_to_stdout();
            if !is_open {
                exit(0);
            }
        }
        if self.filled + length > self.buffer.len() {
            self.buffer.resize(self.filled + length + GROWTH, 0);
        }
    }

    /// Empties the buffer into standard output. Returns false if standard output is closed.
    pub(crate) fn send_to_stdout(&mut self) -> bool {
        let (text, mut stdout) = (&self.buffer[..self.filled], io::stdout());
        self.filled = 0;
        match stdout.write_all(text).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => false,
            Err(error) => fail(format!("cannot write the answer: {error}")),
            Ok(()) => true,
        }
    }

    pub(crate) fn into_text(mut self) -> crate::Result<String> {
        self.buffer.truncate(self.filled);
        String::from_utf8(self.buffer).map_err(|error| format!("the answer has {error}").into())
    }
}

/// Prints `error` on standard error, and ends the program with exit status 2.
pub fn fail(error: impl fmt::Display) -> ! {
    let _ = writeln!(io::stderr(), "{error}");
    exit(2)
}
