//! Prints an integer with a plain loop. That is faster than `fmt`, which can also pad and align.

use super::Output;

/// A minus, the 39 digits of the largest `u128`, and the byte after them.
const MOST_BYTES: usize = 41;

impl Output {
    /// Prints an integer, and then the byte `end`.
    #[inline(always)]
    pub(super) fn print_integer(&mut self, is_negative: bool, mut magnitude: u128, end: u8) {
        // The digits are written from right to left. The byte before the first stays a minus.
        let mut text = [b'-'; MOST_BYTES];
        let mut start = MOST_BYTES - 1;
        text[start] = end;
        // Dividing a `u128` is slow, so that is done only until the rest fits a `u64`.
        while magnitude > u64::MAX.into() {
            start -= 1;
            text[start] = b'0' + (magnitude % 10) as u8;
            magnitude /= 10;
        }
        let mut rest = magnitude as u64;
        loop {
            start -= 1;
            text[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
            if rest == 0 {
                break;
            }
        }
        self.write_bytes(&text[start - usize::from(is_negative)..]);
    }
}
