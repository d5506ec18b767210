//! The scanner works on many values at once. It returns only values that are clearly valid,
//! and it never reports an error.

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::plain;

/// Lists where the tokens of `text` start and end, and returns the number of tokens.
/// `text` must end with a margin of spaces, and `edges` must be at least as long as `text`.
pub fn find_edges(text: &[u8], edges: &mut [u16]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: `is_available` has checked the processor's features.
        return unsafe { avx2::find_edges(text, edges) };
    }
    plain::find_edges(text, edges)
}

/// Fills `numbers` with the values of the first `count` tokens. `text` includes its margins.
/// A token gives `NOT_A_NUMBER` unless it has an optional minus, then 1 to `MOST_DIGITS` digits,
/// and fits an `i64`.
pub fn parse_tokens(text: &[u8], edges: &mut [u16], count: usize, numbers: &mut Vec<i64>) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: `is_available` has checked the processor's features.
        return unsafe { avx2::parse_tokens(text, edges, count, numbers) };
    }
    plain::parse_tokens(text, edges, count, numbers)
}

/// The value of the last `length` bytes of `text`, if all are digits. There may be up to
/// `MOST_WIDE_DIGITS` of them. `text` must start with a margin.
#[inline(always)]
pub fn parse_wide(text: &[u8], length: usize) -> Option<i128> {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: `is_available` has checked the processor's features.
        return unsafe { avx2::parse_wide(text, length) };
    }
    plain::parse_wide(text, length)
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
