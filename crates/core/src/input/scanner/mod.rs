//! The scanner works on many values at once. It returns only values that are clearly valid,
//! and it never reports an error.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod plain;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;

pub use batch::Batch;

use batch::{Edges, Numbers, Text};

/// Lists where the tokens in the first `length` bytes of `text` start and end.
/// Returns the number of tokens. A token counts only if white space follows it.
/// There must be no white space in `text` after those bytes.
fn find_edges(text: &Text, length: usize, edges: &mut Edges) -> usize {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: `is_available` has checked the processor's features.
        return unsafe { avx2::find_edges(text, length, edges) };
    }
    plain::find_edges(text, length, edges)
}

/// Parses the first `count` tokens. A token gives `NOT_A_NUMBER` unless it has an optional minus,
/// then 1 to `MOST_DIGITS` digits, and fits an `i64`.
fn parse_tokens(text: &Text, edges: &Edges, count: usize, numbers: &mut Numbers) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: `is_available` has checked the processor's features.
        return unsafe { avx2::parse_tokens(text, edges, count, numbers) };
    }
    plain::parse_tokens(text, edges, count, numbers)
}

/// The value of the `length` bytes that end at `end`, if all are digits. There may be up to
/// `MOST_WIDE_DIGITS` of them.
#[inline(always)]
fn parse_wide(text: &Text, end: usize, length: usize) -> Option<i128> {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: `is_available` has checked the processor's features.
        return unsafe { avx2::parse_wide(text, end, length) };
    }
    plain::parse_wide(text, end, length)
}

/// How much of a row has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RowProgress {
    /// How many numbers are in the row.
    pub count: usize,
    /// The index in the text where the last of them ends.
    pub end: usize,
}

/// Fills `row` with the numbers at the start of `text`. It stops early at a token that is not
/// a `u16`, or that has no white space after it.
pub fn scan_row(text: &[u8], row: &mut [u16]) -> RowProgress {
    let start = RowProgress::default();
    #[cfg(target_arch = "x86_64")]
    if row.len() > avx2::LEADING_NUMBERS && avx2::is_available() {
        let leading = plain::continue_row(text, &mut row[..avx2::LEADING_NUMBERS], start);
        if leading.count < avx2::LEADING_NUMBERS {
            return leading;
        }
        // SAFETY: `is_available` has checked the processor's features.
        let progress = unsafe { avx2::continue_row(text, row, leading) };
        return plain::continue_row(text, row, progress);
    }
    plain::continue_row(text, row, start)
}
