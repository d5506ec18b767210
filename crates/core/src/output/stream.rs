//! Sends a long answer in pieces, while the solver is still working.

use super::{send, Output};
use crate::{at_exit::will_print, run::fail};
use std::process::exit;

/// A streamed answer is sent to standard output in pieces of about this many bytes.
pub const PIECE: usize = 64 * 1024;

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
        if !cfg!(feature = "local") && will_print(self) {
            self.streamer = Some(add_and_send);
        }
    }
}

/// Adds `bytes` to the buffer. If they would fill a piece, it sends the buffer and them instead.
fn add_and_send(output: &Output, bytes: &[u8]) {
    if output.buffer.borrow().len() + bytes.len() < PIECE {
        return output.buffer.borrow_mut().extend_from_slice(bytes);
    }
    // `exit` prints what the output holds. So it must be empty then, and not borrowed.
    let mut buffer = output.buffer.take();
    for part in [&buffer, bytes] {
        let is_open = send(part).unwrap_or_else(|error| fail(error));
        if !is_open {
            exit(0);
        }
    }
    buffer.clear();
    output.buffer.replace(buffer);
}
