//! Prints an integer with the table of the `simd` feature, straight into the buffer.

use super::Output;
use crate::simd::push_integer;

impl Output {
    /// Prints an integer, and then the byte `end`.
    #[inline(always)]
    pub(super) fn print_integer(&mut self, is_negative: bool, magnitude: u128, end: u8) {
        let mut buffer = self.buffer.borrow_mut();
        self.note_unsent(buffer.len(), 1);
        push_integer(&mut buffer, is_negative, magnitude, end);
        if self.limit.is_some_and(|limit| buffer.len() > limit) {
            drop(buffer);
            self.send_with(b"");
        }
    }
}
