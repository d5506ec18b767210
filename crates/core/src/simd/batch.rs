//! A batch: a copy of the next part of the input, and a list of the tokens in it.
//!
//! ```text
//! index      0 1 2 3 4 5 6 7 8 9      _ is white space
//! text       4 2 _ p o p _ - 7 _
//! edges      0, 2,   3, 6,   7, 9     where each token starts and ends
//! numbers    42      none    -7
//! ```

use super::scanner;
use crate::visible::visible_start;
use std::ops::Range;

/// The most bytes of input in one batch. A much larger batch would not fit in the L1 cache.
/// Some processors copy very slowly between certain offsets within a page of 4096 bytes.
/// If this were a multiple of 4096, many batches in a row would be copied at such an offset.
pub const SPAN: usize = 8000;
/// The text gets these spaces on each side, because SIMD code loads the bytes around a token.
pub const SPACES: &str = "                                                                ";
/// The length of `SPACES`, which is 64.
pub const MARGIN: usize = SPACES.len();
/// The most digits in `numbers`. An `i64` has no more, and one more could overflow a `u64`.
pub const MOST_DIGITS: usize = 19;
/// The most digits in a wide number. One more could overflow an `i128`.
pub const MOST_WIDE_DIGITS: usize = 38;
/// Stands for a token that is not an `i64`. A real `i64::MIN` is parsed again, as a wide number.
pub const NOT_A_NUMBER: i64 = i64::MIN;

/// The next thousand or so tokens. It uses no memory until a program reads a token from it.
#[derive(Default)]
pub struct Batch {
    /// The copy, with a margin on each side. An edge counts from the end of the first margin.
    text: String,
    /// Token `i` starts at `edges[2 * i]` and ends at `edges[2 * i + 1]`.
    edges: Vec<u16>,
    /// How many tokens there are. The rest of `edges` is spare room.
    count: usize,
    /// The value of each token. It is empty until a number is needed.
    numbers: Vec<i64>,
}

impl Batch {
    /// Replaces the batch with the tokens at the start of `input`.
    /// It stops before anything that is not visible UTF-8 text, so each token is a valid word.
    pub fn scan_tokens(&mut self, input: &[u8]) {
        // Stop at white space, because a token after the last white space may be incomplete.
        let input = &input[..input.len().min(SPAN)];
        let last_space = input.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
        let mut text = visible_prefix(&input[..last_space]);
        if text.len() < last_space {
            text = text.trim_end_matches(|character: char| !character.is_ascii_whitespace());
        }

        self.text.clear();
        self.text.extend([SPACES, text, SPACES]);
        // There is at most one edge for each byte.
        self.edges.resize(self.edges.len().max(self.text.len()), 0);
        self.count = scanner::find_edges(&self.text.as_bytes()[MARGIN..], &mut self.edges);
        self.numbers.clear();
    }

    /// Parses all the tokens as numbers, unless that is already done.
    #[inline]
    pub fn parse_once(&mut self) {
        if self.numbers.is_empty() {
            let text = self.text.as_bytes();
            scanner::parse_tokens(text, &mut self.edges, self.count, &mut self.numbers);
        }
    }

    #[inline]
    pub fn token_count(&self) -> usize {
        self.count
    }

    /// Where token `index` is, counted from the start of the batch's input.
    #[inline]
    pub fn token_range(&self, index: usize) -> Range<usize> {
        assert!(index < self.count);
        let end = usize::from(self.edges[2 * index + 1]);
        usize::from(self.edges[2 * index])..end
    }

    #[inline]
    pub fn token_text(&self, index: usize) -> &str {
        let token = self.token_range(index);
        &self.text[MARGIN + token.start..MARGIN + token.end]
    }

    /// The value of token `index`, if that token has been parsed and is an `i64`.
    #[inline]
    pub fn token_number(&self, index: usize) -> Option<i64> {
        match self.numbers.get(index) {
            None | Some(&NOT_A_NUMBER) => None,
            Some(&number) => Some(number),
        }
    }

    /// Parses only token `index`. It must have an optional minus, and then 1 to 38 digits.
    #[inline(always)]
    pub fn token_wide_number(&self, index: usize) -> Option<i128> {
        let (text, token) = (self.text.as_bytes(), self.token_range(index));
        let is_negative = text[MARGIN + token.start] == b'-';
        let length = token.len() - usize::from(is_negative);
        if length == 0 || length > MOST_WIDE_DIGITS {
            return None;
        }
        // With random signs, an `if` would often be mispredicted.
        let sign = 1 - 2 * i128::from(is_negative);
        Some(sign * scanner::parse_wide(&text[..MARGIN + token.end], length)?)
    }
}

/// The longest start of `bytes` that is visible text.
fn visible_prefix(bytes: &[u8]) -> &str {
    if !bytes.is_ascii() {
        return visible_start(bytes);
    }
    // SAFETY: ASCII is valid UTF-8.
    unsafe { std::str::from_utf8_unchecked(bytes) }
}
