//! The answer, while it is being written.

use std::{fmt, io, io::Write, process::exit};

/// How much a streamed answer gathers before it is passed on.
const PIECE: usize = 1 << 16;

/// Collects what a solver prints, so that a refused input leaves no half answer.
///
/// Costs the answer's length in memory, unless it is told to [`stream`](Output::stream).
/// `write!` and `writeln!` need no import and no `?`.
///
/// ```
/// let text = boj_core::answer(|_, output| Ok(writeln!(output, "{}", 6 * 7)), &b""[..]);
/// assert_eq!(text.unwrap(), "42\n");
/// ```
#[derive(Debug, Default)]
pub struct Output {
    /// The answer is `buffer[..filled]`.
    pub(super) buffer: Vec<u8>,
    pub(super) filled: usize,
    /// Whether it goes to standard output, and no later check can refuse it.
    pub(super) may_stream: bool,
    pub(super) streams: bool,
}

impl Output {
    /// What `write!` and `writeln!` call. O(length).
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
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(PIECE) {
            self.make_room(piece.len());
            self.buffer[self.filled..][..piece.len()].copy_from_slice(piece);
            self.filled += piece.len();
        }
    }

    /// From here on a submitted file passes its answer on in pieces of 64 KB, and holds only one.
    ///
    /// An error may then leave half an answer. A local run and [`answer`](crate::answer) still
    /// hold all of it.
    ///
    /// ```
    /// let mut output = boj_core::Output::default();
    /// output.stream();
    /// (0..100_000).for_each(|number| output.print_line(number));
    /// ```
    pub fn stream(&mut self) {
        self.streams = self.may_stream;
    }

    /// Sees that `length` spare bytes follow the answer, after passing on a full piece.
    pub(super) fn make_room(&mut self, length: usize) {
        if self.streams && self.filled >= PIECE && !self.pass_on() {
            exit(0);
        }
        if self.buffer.len() < self.filled + length {
            self.buffer.resize(self.filled + length + 256, 0);
        }
    }

    /// Sends all that it holds to standard output. False if nobody reads that.
    pub(super) fn pass_on(&mut self) -> bool {
        let (text, mut stdout) = (&self.buffer[..self.filled], io::stdout());
        self.filled = 0;
        match stdout.write_all(text).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => false,
            Err(error) => fail(format!("cannot write the answer: {error}")),
            Ok(()) => true,
        }
    }

    pub(super) fn into_text(mut self) -> crate::Result<String> {
        self.buffer.truncate(self.filled);
        String::from_utf8(self.buffer).map_err(|error| format!("the answer has {error}").into())
    }
}

/// Ends the program with the reason why there is no answer.
pub fn fail(error: impl fmt::Display) -> ! {
    let _ = writeln!(io::stderr(), "{error}");
    exit(2)
}
