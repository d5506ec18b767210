//! A copy of the buffer that is known to be visible UTF-8 text.
//!
//! Safe code must check bytes before it can use them as a `&str`. Checking and copying the whole
//! buffer once is much faster than checking each word or line in it.

use super::{Input, READ_SIZE};
use crate::visible::visible_start;

#[derive(Default)]
pub struct CheckedText {
    pub text: String,
    /// The position in the input where `text` starts.
    start: usize,
}

impl Input<'_> {
    /// The index of the cursor in the checked text. If that text has been read, this replaces it.
    #[inline]
    pub(super) fn checked_cursor(&mut self) -> usize {
        if self.position() - self.checked.start >= self.checked.text.len() {
            self.check_buffer();
        }
        self.position() - self.checked.start
    }

    #[cold]
    fn check_buffer(&mut self) {
        // A buffer that has grown for a very long line is not copied whole.
        let unread = &self.buffer[self.cursor..self.filled.min(self.cursor + READ_SIZE)];
        // These bytes may end inside a character, so stop after the last ASCII byte.
        let length = unread.iter().rposition(u8::is_ascii).map_or(0, |last| last + 1);
        self.checked.text.clear();
        self.checked.text.push_str(visible_start(&unread[..length]));
        self.checked.start = self.position();
    }
}
