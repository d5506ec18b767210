//! A batch: a copy of the next part of the input, and a list of the tokens in it.
//!
//! ```text
//! index      0 1 2 3 4 5 6 7 8 9 10
//! text       4 2 _ p o p _ - 7 _ 1       _ is white space
//! edges      0, 2,   3, 6,   7, 9        where each token starts and ends
//! numbers    42      none    -7
//! ```
//!
//! The last `1` is not listed, because more digits may follow it.

use crate::input::visible::visible_length;
use std::ops::Range;

/// The most bytes of input in one batch. A much larger batch would not fit in the L1 cache.
pub const SPAN: usize = 4096;
/// Spare bytes before the text, so that the bytes before any token's end can be loaded.
pub const MARGIN: usize = 64;
/// An `i64` has at most this many digits. They cannot overflow a `u64`.
pub const MOST_DIGITS: usize = 19;
/// Any number with this many digits fits an `i128`.
pub const MOST_WIDE_DIGITS: usize = 38;
/// Stands for a token that is not an `i64`. A real `i64::MIN` is parsed again from its text.
pub const NOT_A_NUMBER: i64 = i64::MIN;

/// The margin, and then the text. Edges count from the end of the margin.
pub type Text = [u8; MARGIN + SPAN];
/// Token `i` starts at `edges[2 * i]` and ends at `edges[2 * i + 1]`.
pub type Edges = [u16; SPAN];
/// A token and its white space take at least two bytes.
pub type Numbers = [i64; SPAN / 2];

pub struct Batch {
    text: Text,
    edges: Edges,
    numbers: Numbers,
    /// How many tokens are listed in `edges`.
    listed: usize,
    /// How many tokens have an entry in `numbers`: all of them, or none yet.
    parsed: usize,
}

impl Batch {
    pub fn empty() -> Batch {
        let (text, edges, numbers) = ([0; MARGIN + SPAN], [0; SPAN], [0; SPAN / 2]);
        Batch { text, edges, numbers, listed: 0, parsed: 0 }
    }

    /// Replaces the batch with the tokens at the start of `input`.
    /// It stops before anything that is not visible UTF-8 text, so each token is a valid word.
    pub fn scan_tokens(&mut self, input: &[u8]) {
        let length = visible_length(&input[..input.len().min(SPAN)]);
        let (text, padding) = self.text[MARGIN..].split_at_mut(length);
        text.copy_from_slice(&input[..length]);
        // The padding is not white space, so a token that was cut short is not listed.
        padding.fill(b'?');
        self.listed = super::find_edges(&self.text, length, &mut self.edges);
        self.parsed = 0;
    }

    /// Parses all the tokens as numbers, unless that is already done.
    #[inline]
    pub fn parse_once(&mut self) {
        if self.parsed < self.listed {
            super::parse_tokens(&self.text, &self.edges, self.listed, &mut self.numbers);
            self.parsed = self.listed;
        }
    }

    #[inline]
    pub fn token_count(&self) -> usize {
        self.listed
    }

    /// Where token `index` is, counted from the start of the batch.
    #[inline]
    pub fn token_range(&self, index: usize) -> Range<usize> {
        assert!(index < self.listed);
        usize::from(self.edges[2 * index])..usize::from(self.edges[2 * index + 1])
    }

    #[inline]
    pub fn token_text(&self, index: usize) -> &str {
        let token = &self.text[MARGIN..][self.token_range(index)];
        debug_assert!(std::str::from_utf8(token).is_ok());
        // SAFETY: `scan_tokens` lists only tokens in valid UTF-8 text, and `token_range` accepts
        // only a listed token. A token starts at the start of that text or after ASCII white
        // space, and it ends before ASCII white space. So no character is cut in two.
        unsafe { std::str::from_utf8_unchecked(token) }
    }

    /// The value of token `index`, if that token has been parsed and is an `i64`.
    #[inline]
    pub fn token_number(&self, index: usize) -> Option<i64> {
        if index < self.parsed && self.numbers[index] != NOT_A_NUMBER {
            Some(self.numbers[index])
        } else {
            None
        }
    }

    /// Parses only token `index`. It must have an optional minus, and then 1 to 38 digits.
    #[inline(always)]
    pub fn token_wide_number(&self, index: usize) -> Option<i128> {
        let token = self.token_range(index);
        let is_negative = self.text[MARGIN + token.start] == b'-';
        let length = token.len() - usize::from(is_negative);
        if length == 0 || length > MOST_WIDE_DIGITS {
            return None;
        }
        // With random signs, an `if` would often be mispredicted.
        let sign = 1 - 2 * i128::from(is_negative);
        Some(sign * super::parse_wide(&self.text, token.end, length)?)
    }
}
