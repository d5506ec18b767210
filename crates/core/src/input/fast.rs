//! Joins the reader to the `simd` folder. It exists only with that feature.
//!
//! A read first asks the *batch*, which lists the next thousand or so tokens. The batch gives only
//! values that are clearly valid. For anything else, the read goes on in the plain way. So the
//! feature changes no answer and no message.
//!
//! Taking a token does not move the cursor, because that would cost time for each token. So a
//! plain read must call `pause_batch` before it looks at the buffer. `skip_space` does that.

use super::{Alphabet, Input, Integer, Result, READ_SIZE};
use crate::simd::scan_row;
use std::ops::RangeInclusive;

/// How many bytes to ask the source for, after `bytes_read` bytes. This grows slowly, so a short
/// input touches few memory pages, and a long one needs few system calls.
pub(super) fn read_size(bytes_read: usize) -> usize {
    (READ_SIZE + bytes_read / 64).min(3 * READ_SIZE)
}

impl Input<'_> {
    /// Moves the cursor past the last token that was taken. No token is ready afterwards.
    #[inline]
    pub(super) fn pause_batch(&mut self) {
        if !self.tokens.is_paused() {
            // The cursor is already further if a plain read has skipped white space after it.
            self.cursor = self.tokens.pause().max(self.position()) - self.dropped;
        }
    }

    /// Tries to make the next token ready. Returns false if it must be read the plain way.
    ///
    /// This looks only at bytes that are already in the buffer, so it never waits for input.
    #[inline]
    pub(super) fn prepare_token(&mut self) -> bool {
        self.tokens.has_token() || self.resume_batch()
    }

    #[cold]
    fn resume_batch(&mut self) -> bool {
        self.pause_batch();
        self.tokens.resume(self.position(), &self.buffer[self.cursor..self.filled]);
        if !self.tokens.has_token() {
            return false;
        }
        // This read succeeds, or else it records its own failure.
        self.record.failure.set(None);
        true
    }

    /// Takes the next token, which must be ready.
    #[inline]
    pub(super) fn take_token(&mut self) -> &str {
        self.skip_token();
        self.tokens.last_token()
    }

    #[inline]
    fn skip_token(&mut self) {
        self.tokens.skip_token();
        #[cfg(feature = "local")]
        self.record.position.set(self.tokens.taken_until());
    }

    /// Takes the next token, if the batch has it and `parse` accepts it.
    #[inline]
    pub(super) fn fast_value<T>(&mut self, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        if !self.prepare_token() {
            return None;
        }
        let value = parse(self.tokens.peek_token())?;
        self.skip_token();
        Some(value)
    }

    /// Does the work of `number_in`.
    #[inline(always)]
    pub(super) fn fast_number<T: Integer>(
        &mut self,
        range: RangeInclusive<T>,
        name: &str,
    ) -> Result<T> {
        // The usual case: the batch has already parsed this number.
        if let Some(number) = self.tokens.peek_number().and_then(|n| T::try_from(n.into()).ok()) {
            if range.contains(&number) {
                self.skip_token();
                return Ok(number);
            }
        }
        self.number_from_token(*range.start(), *range.end(), name)
    }

    /// Reads a number that the batch has no value for. For example, it is the first number of
    /// a new batch, or it is too large for an `i64`. `#[cold]` keeps it out of the caller's loop.
    #[cold]
    fn number_from_token<T: Integer>(&mut self, low: T, high: T, name: &str) -> Result<T> {
        if self.prepare_token() {
            // More numbers are likely to follow.
            self.tokens.prepare_numbers();
            if let Some(number) = self.tokens.peek_wide_number().and_then(|n| T::try_from(n).ok()) {
                if low <= number && number <= high {
                    self.skip_token();
                    return Ok(number);
                }
            }
        }
        self.plain_number(low, high, name)
    }

    /// Fills `row`, if it is one word of allowed bytes. Otherwise it returns false.
    #[inline]
    pub(super) fn fast_cells<T: Copy>(
        &mut self,
        row: &mut [T],
        alphabet: &Alphabet<T>,
    ) -> Result<bool> {
        self.skip_space()?;
        let unread = self.unread();
        // Assume that the word is valid, and check only once, after the loop.
        let mut is_valid = unread.get(row.len()).is_some_and(u8::is_ascii_whitespace);
        for (cell, &byte) in row.iter_mut().zip(unread) {
            is_valid &= alphabet.known[usize::from(byte)];
            *cell = alphabet.values[usize::from(byte)];
        }
        if is_valid {
            self.advance(row.len());
        }
        Ok(is_valid)
    }

    /// Reads numbers into `row` with a scanner that needs no batch. Returns the part that is left.
    #[inline]
    pub(super) fn fast_row<'r>(
        &mut self,
        mut row: &'r mut [u16],
        low: u16,
        high: u16,
        name: &str,
    ) -> Result<&'r mut [u16]> {
        self.pause_batch();
        while !row.is_empty() {
            let scanned = scan_row(self.unread(), row);
            if !are_all_between(&row[..scanned.count], low, high) {
                // The plain reader reports the number that is out of range.
                break;
            }
            self.advance(scanned.end);
            row = &mut row[scanned.count..];
            if !row.is_empty() {
                // The scanner stopped at something unusual, or at the end of the buffer.
                row[0] = self.plain_number(low, high, name)?;
                row = &mut row[1..];
            }
        }
        Ok(row)
    }
}

#[inline]
fn are_all_between(numbers: &[u16], low: u16, high: u16) -> bool {
    let Some(width) = high.checked_sub(low) else { return numbers.is_empty() };
    // A number below `low` wraps around to a large one. So `saturating_sub` gives 0 only for a
    // number in the range. The loop never stops early, so the compiler turns it into SIMD code.
    let mut excess = 0;
    for &number in numbers {
        excess |= number.wrapping_sub(low).saturating_sub(width);
    }
    excess == 0
}
