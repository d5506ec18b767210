//! The quick way to the usual number or word.
//!
//! Nothing here reads from the source or reports an error. Whatever is odd, wrong, or cut by the
//! window's edge is declined, and left to the plain reader, which other processors always use.
//!
//! To look for a value's end in its own bytes makes each read wait for the one before. So one
//! look at 64 bytes marks the *stops*: every byte that cannot be in a number. That finds the ends
//! of several numbers, and has checked all their digits. Words have a mask of their own.
//!
//! ```text
//! text     _ 4 2 _ - 7 _ 1 . 5 _      the cursor rests on the space after the last value
//! stops    1 0 0 1 1 0 1 0 1 0 1      bit 0 is on the left
//! ```
//!
//! The first stop past bit 1 is bit 3, a space: the number has two digits, and the mask moves
//! down by three. Then bit 1 is a stop, which only a minus may be. `1.5` stops at no space, and is
//! declined.

use super::{Window, MARGIN};
use crate::sse2;

const NUMBER: usize = 0;
const WORD: usize = 1;

impl Window<'_> {
    /// Takes a number that fits an `i64`, if `check` passes it. Only a `signed` one may have a minus.
    #[inline(always)]
    pub fn quick_number<T>(&mut self, signed: bool, check: impl Fn(i64) -> Option<T>) -> Option<T> {
        let (minus, end) = self.find(NUMBER, signed)?;
        let size = sse2::fold(&self.around()[MARGIN + end - 20..], end - 1 - minus)?;
        let number = check(if minus == 1 { -size } else { size })?;
        self.step(NUMBER, end);
        Some(number)
    }

    /// Takes a word of ASCII characters, and gives its length.
    #[inline(always)]
    pub fn quick_word(&mut self) -> Option<usize> {
        let (_, end) = self.find(WORD, false)?;
        self.step(WORD, end);
        Some(end - 1)
    }

    /// The word that `quick_word` took. Unlike `behind`, it compiles to no bounds check.
    #[inline(always)]
    pub fn quick_behind(&self, length: usize) -> &[u8] {
        &self.around()[MARGIN - length..MARGIN]
    }

    /// For the value after the space at the cursor: 1 if it has a minus, and its end.
    #[inline(always)]
    fn find(&mut self, kind: usize, signed: bool) -> Option<(usize, usize)> {
        // Bit `i` of `stops` is set if the byte `i` ahead cannot be in the value.
        loop {
            let (stops, text) = (self.stops[kind], &self.around()[MARGIN..]);
            let minus = (stops >> 1 & 1) as usize;
            if stops < 4 {
                let fresh = sse2::outside(text, [(b'0', b'9'), (b'!', 127)][kind]);
                if fresh < 4 || !text[0].is_ascii_whitespace() {
                    return None;
                }
                self.stops[kind] = fresh;
            } else if minus == usize::from(signed && text[1] == b'-') {
                let end = (stops & !3).trailing_zeros() as usize;
                return text[end].is_ascii_whitespace().then_some((minus, end));
            } else if text[1].is_ascii_whitespace() {
                self.step(kind, 1);
            } else {
                return None;
            }
        }
    }

    fn step(&mut self, kind: usize, length: usize) {
        self.cursor += length;
        self.stops[kind] >>= length;
        self.stops[1 - kind] = 0;
    }

    /// The buffer's last margin is zeros, and no step passes a zero.
    fn around(&self) -> &[u8; 2 * MARGIN] {
        // SAFETY: the cursor never enters a margin.
        unsafe { &*self.buffer.as_ptr().add(self.cursor - MARGIN).cast() }
    }
}
