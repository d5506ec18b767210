//! Sends a long answer in pieces, while the solver is still working.

use super::{ending, fail, Buffer, Output};
use std::process::exit;

/// A streamed answer is sent to standard output in pieces of about this many bytes.
const PIECE: usize = 64 * 1024;

impl Output {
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
        // The review of a local run can reject a complete answer, so nothing is sent before it.
        if !cfg!(feature = "local") && ending::will_print(self) {
            self.buffer.borrow_mut().when_full = Some(send_piece);
        }
    }
}

fn send_piece(buffer: &mut Buffer) {
    if buffer.filled >= PIECE {
        let is_open = buffer.send_to_stdout().unwrap_or_else(|error| fail(error));
        if !is_open {
            exit(0);
        }
    }
}
