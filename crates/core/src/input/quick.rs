//! The reader's shortcuts without the `simd` feature. They are safe Rust.
//!
//! The shortcut for integers is in `quick_number`.

use super::search::skip_blocks;
use super::{Alphabet, Input, Result};
use std::ops::Range;

/// The shortcut for a float or a character looks at this many bytes. Without a limit, it would
/// search a line of `1.5,2.5,…` again for each number.
const MOST_VALUE_BYTES: usize = 64;

impl Input<'_> {
    /// Does the work of `number_row`.
    pub(super) fn fill_row(
        &mut self,
        row: &mut [u16],
        low: u16,
        high: u16,
        name: &str,
    ) -> Result<()> {
        for number in row {
            *number = self.number_in(low..=high, name)?;
        }
        Ok(())
    }

    /// Reads a word.
    #[inline(always)]
    pub(super) fn next_word(&mut self) -> Result<&str> {
        let cursor = self.checked_cursor();
        let Some(word) = word_at(self.checked.text.as_bytes(), cursor) else {
            return self.careful_word();
        };
        self.advance(word.end - cursor);
        Ok(&self.checked.text[word])
    }

    /// Takes the next token, if `parse` accepts it.
    #[inline(always)]
    pub(super) fn quick_value<T>(&mut self, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let cursor = self.checked_cursor();
        let near = self.checked.text.as_bytes().get(..cursor + MOST_VALUE_BYTES)?;
        let word = word_at(near, cursor)?;
        let value = parse(self.checked.text.get(word.clone())?)?;
        self.advance(word.end - cursor);
        Some(value)
    }

    /// Whether a token clearly comes next.
    #[inline]
    pub(super) fn sees_token(&self) -> bool {
        matches!(self.unread(), [b' ' | b'\n', b'!'..=b'~', ..])
    }

    /// A row of cells has no shortcut. The bundler removes the calls of an empty method.
    pub(super) fn take_whole_row<T>(&mut self, _row: &mut &mut [T], _: &Alphabet<T>) -> Result<()> {
        Ok(())
    }

    /// Each read has the same size.
    pub(super) fn enlarge_buffer(&mut self) {}

    /// There is no batch to pause.
    #[inline]
    pub(super) fn pause_batch(&mut self) {}
}

/// Where the first token from `text[start]` on is, if white space follows it.
#[inline(always)]
fn word_at(text: &[u8], mut start: usize) -> Option<Range<usize>> {
    while text.get(start)?.is_ascii_whitespace() {
        start += 1;
    }
    let end = start + skip_blocks(&text[start..], b'!');
    text.get(end)?.is_ascii_whitespace().then_some(start..end)
}
