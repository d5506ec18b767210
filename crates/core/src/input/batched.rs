//! The reader's shortcuts with the `simd` feature. They join the reader to the `simd` folder.
//!
//! A read first asks the *batch*, which lists the next thousand or so tokens.
//!
//! Taking a token does not move the cursor, because that would cost time for each token. So a
//! careful read must call `pause_batch` before it looks at the buffer. `skip_space` does that.

use super::{Alphabet, Input, Integer, Result, READ_SIZE};
use crate::simd::scan_row;

impl Input<'_> {
    /// Makes room for a larger read than usual. The size grows slowly, so a short input touches
    /// few memory pages, and a long one needs few system calls.
    pub(super) fn enlarge_buffer(&mut self) {
        let size = (READ_SIZE + self.dropped / 64).min(3 * READ_SIZE);
        self.buffer.resize(self.filled + size, 0);
    }

    /// Moves the cursor past the last token that was taken. No token is ready afterwards.
    ///
    /// The bundler removes each call of this from a program that cannot reach `resume_batch`.
    #[inline]
    pub(super) fn pause_batch(&mut self) {
        if !self.tokens.is_paused() {
            // The cursor is already further if a careful read has skipped white space after it.
            self.cursor = self.tokens.pause().max(self.position()) - self.dropped;
        }
    }

    /// Tries to make the next token ready. Returns false if it needs a careful read.
    ///
    /// This looks only at bytes that are already in the buffer, so it never waits for input.
    #[inline]
    fn prepare_token(&mut self) -> bool {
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

    /// Whether a token clearly comes next.
    #[inline]
    pub(super) fn sees_token(&self) -> bool {
        self.tokens.has_token()
    }

    /// Reads a word.
    #[inline(always)]
    pub(super) fn next_word(&mut self) -> Result<&str> {
        if !self.prepare_token() {
            return self.careful_word();
        }
        self.skip_token();
        Ok(self.tokens.last_token())
    }

    #[inline]
    fn skip_token(&mut self) {
        self.tokens.skip_token();
        self.note_token();
    }

    /// Only a local run needs the position of each token.
    #[cfg(feature = "local")]
    #[inline]
    fn note_token(&self) {
        self.note_position(self.tokens.taken_until());
    }

    #[cfg(not(feature = "local"))]
    #[inline]
    fn note_token(&self) {}

    /// Takes the next token, if the batch has it and `parse` accepts it.
    #[inline]
    pub(super) fn quick_value<T>(&mut self, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        if !self.prepare_token() {
            return None;
        }
        let value = parse(self.tokens.peek_token())?;
        self.skip_token();
        Some(value)
    }

    /// Does the work of `number_in`.
    #[inline(always)]
    pub(super) fn next_number<T: Integer>(&mut self, low: T, high: T, name: &str) -> Result<T> {
        // The usual case: the batch has already parsed this number.
        if let Some(number) = self.tokens.peek_number().and_then(|n| T::try_from(n.into()).ok()) {
            if low <= number && number <= high {
                self.skip_token();
                return Ok(number);
            }
        }
        self.number_from_token(low, high, name)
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
        self.careful_number(low, high, name)
    }

    /// Fills `row`, if it is one word of allowed bytes. `row` then becomes an empty slice.
    #[inline]
    pub(super) fn take_whole_row<T: Copy>(
        &mut self,
        row: &mut &mut [T],
        alphabet: &Alphabet<T>,
    ) -> Result<()> {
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
            *row = &mut [];
        }
        Ok(())
    }

    /// Does the work of `number_row`, with a scanner that needs no batch.
    #[inline]
    pub(super) fn fill_row(
        &mut self,
        mut row: &mut [u16],
        low: u16,
        high: u16,
        name: &str,
    ) -> Result<()> {
        self.pause_batch();
        while !row.is_empty() {
            let scanned = scan_row(self.unread(), row);
            if !are_all_between(&row[..scanned.count], low, high) {
                break;
            }
            self.advance(scanned.end);
            row = &mut row[scanned.count..];
            if !row.is_empty() {
                // The scanner stopped at something unusual, or at the end of the buffer.
                row[0] = self.careful_number(low, high, name)?;
                row = &mut row[1..];
            }
        }
        // If a part of the row is left, this reports the number in it that is out of range.
        for number in row {
            *number = self.careful_number(low, high, name)?;
        }
        Ok(())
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
