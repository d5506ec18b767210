//! Numbers of up to four digits, 32 bytes of text at a time.
//!
//! A loop over the numbers would wait at each one to learn where the next starts. Instead a block
//! is cut into 16 lanes of two bytes, and every lane acts as if a number ended in it. A number and
//! its space take two bytes or more, so no lane has two ends. Here are a block's first six lanes,
//! with `_` for a space:
//!
//! ```text
//! text                    7 _   4 2   _ 1   0 0   0 _   5 _
//! a number ends here      yes   no    yes   no    yes   yes     at a space that follows a digit
//! the two bytes before    _ 7         4 2         0 0   _ 5     tens and ones
//! the two before those    ? ?         7 _         1 0   0 0     thousands and hundreds
//! a space among them?     yes         yes         no    yes     then drop thousands and hundreds
//! value                   7           42          1000  5
//! ```
//!
//! 1. `load` takes the block five times, each one byte further back, so that a lane sees the
//!    bytes before it without a shuffle.
//! 2. `tidy` checks that it holds only digits and white space, and no five digits in a row.
//! 3. `parse` works out the table above, for all lanes at once.
//! 4. `pack` closes the gaps. The "yes" lanes make the mask 1, 0, 1, 0, 1, 1, which picks from
//!    `SHUFFLES` the shuffle that moves lanes 0, 2, 4 and 5 to the front: 7, 42, 1000, 5.
//!
//! A block that is not tidy ends the scan, and a number out of range undoes it. So only the
//! plain reader ever refuses a number.

// Older compilers want `unsafe` around the intrinsics that newer ones call safe.
#![allow(unsafe_op_in_unsafe_fn)]

use super::{window::Window, Result};
use std::arch::x86_64::*;

/// How many bytes a block looks back, to the first digits of a number that ends in it.
const BACK: usize = 4;

impl Window<'_> {
    /// Takes numbers from `least` to `most` into `row`, until it is full or a block holds anything
    /// else, and counts them. The cursor must be at the end of a number.
    pub fn quick_row(&mut self, row: &mut [u16], least: u16, most: u16) -> Result<usize> {
        // Sliding the window early spares the plain reader its last block.
        self.peek(64)?;
        let text = self.unread_with(BACK - 1);
        let is_able = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        if !is_able || !self.unread().first().is_some_and(u8::is_ascii_whitespace) {
            return Ok(0);
        }
        let mut scan = Scan { rest: text, ends: 0, too_high: false };
        // SAFETY: the processor has both features.
        let (count, surplus) = unsafe { scan.fill_row(row, most) };
        let lowest = || row[..count].iter().fold(u16::MAX, |lowest, &next| lowest.min(next));
        if count == 0 || scan.too_high || least > 0 && lowest() < least {
            return Ok(0);
        }
        self.advance(scan.resume_at(text, surplus) + 1 - BACK);
        Ok(count)
    }
}

struct Scan<'a> {
    rest: &'a [u8],
    /// Two bits for each lane of the last block in which a number ends.
    ends: u32,
    too_high: bool,
}

impl Scan<'_> {
    /// Counts the numbers that it put in `row`, and those that it read beyond.
    unsafe fn fill_row(&mut self, row: &mut [u16], most: u16) -> (usize, usize) {
        let count = self.fill(row, most);
        let wanted = row.len() - count;
        if wanted >= 16 {
            return (count, 0);
        }
        // The row's last block may hold numbers of the next row too, which need room.
        let mut spare = [0; 32];
        let found = self.fill(&mut spare[..wanted + 15], most);
        row[count..].copy_from_slice(&spare[..wanted]);
        (count + found.min(wanted), found.saturating_sub(wanted))
    }

    /// Where in `text` the last number ends, once the `surplus` is given back.
    fn resume_at(&self, text: &[u8], surplus: usize) -> usize {
        let ends = (0..2 * surplus).fold(self.ends, |ends, _| ends ^ (1 << ends.ilog2()));
        // Past the last lane that counts. From there, the nearest end is that number's.
        let beyond = text.len() - self.rest.len() + BACK - ends.leading_zeros() as usize;
        let is_end = |&end: &usize| text[end - 1].is_ascii_digit() && !text[end].is_ascii_digit();
        (BACK..beyond).rfind(is_end).unwrap_or(BACK - 1)
    }

    /// Takes tidy blocks while 16 `slots` are free, and counts their numbers.
    #[target_feature(enable = "avx2,popcnt")]
    unsafe fn fill(&mut self, slots: &mut [u16], most: u16) -> usize {
        let Some(last) = slots.len().checked_sub(16) else { return 0 };
        let zero = _mm256_setzero_si256();
        let (mut rest, mut count, mut highest) = (self.rest, 0, zero);
        // Each block is packed one turn late. The next one's loads then need not wait to
        // learn where its stores go.
        let (mut held, mut present, mut lanes, mut target) = (zero, zero, 0, 0);
        while count <= last && rest.len() >= BACK + 32 {
            let block = load(rest);
            if _mm256_movemask_epi8(tidy(block)) != -1 {
                break;
            }
            // SAFETY: `target` is at most `last`, so 16 slots follow it.
            pack(held, lanes, slots.as_mut_ptr().add(target));
            (held, present) = parse(block);
            lanes = _mm256_movemask_epi8(_mm256_packs_epi16(present, zero)) as u32;
            highest = _mm256_max_epu16(highest, _mm256_and_si256(held, present));
            (target, count) = (count, count + lanes.count_ones() as usize);
            rest = &rest[32..];
        }
        // SAFETY: as in the loop.
        pack(held, lanes, slots.as_mut_ptr().add(target));
        let over = _mm256_subs_epu16(highest, _mm256_set1_epi16(most as i16));
        self.too_high |= _mm256_testz_si256(over, over) == 0;
        if rest.len() < self.rest.len() {
            (self.rest, self.ends) = (rest, _mm256_movemask_epi8(present) as u32);
        }
        count
    }
}

/// The 32 bytes of `text` after the first `BACK`, as seen zero to four bytes back.
#[target_feature(enable = "avx2")]
unsafe fn load(text: &[u8]) -> [__m256i; 5] {
    // SAFETY: the slice has 32 bytes.
    let from = |back: usize| _mm256_loadu_si256(text[BACK - back..][..32].as_ptr().cast());
    [from(0), from(1), from(2), from(3), from(4)]
}

/// Marks, in its sign bit, each byte that is white space, or a digit but not the fifth in a row.
#[target_feature(enable = "avx2")]
unsafe fn tidy([bytes, back1, back2, back3, back4]: [__m256i; 5]) -> __m256i {
    // Adding moves the digits to the top of the signed bytes.
    let raised = _mm256_add_epi8(bytes, _mm256_set1_epi8(i8::MAX - b'9' as i8));
    let digit = _mm256_cmpgt_epi8(raised, _mm256_set1_epi8(i8::MAX - 10));
    // Each kind of space has a low nibble of its own, at which this table holds it.
    let spaces = _mm_setr_epi8(32, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 0, 12, 13, 0, 0);
    let space =
        _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(spaces), bytes), bytes);
    // Digits have bit 4 and spaces do not. The shift makes it the sign bit.
    let before = _mm256_and_si256(_mm256_and_si256(back1, back2), _mm256_and_si256(back3, back4));
    _mm256_or_si256(space, _mm256_andnot_si256(_mm256_slli_epi16(before, 3), digit))
}

/// Each lane's value, and all ones in the lanes in which a number ends.
#[target_feature(enable = "avx2")]
unsafe fn parse(back: [__m256i; 5]) -> (__m256i, __m256i) {
    // A number and its space take two bytes or more, so at most one ends in each lane.
    // Whether the second byte of each lane is a space.
    let space = |lanes| _mm256_cmpgt_epi16(_mm256_set1_epi16(i16::from_le_bytes([0, b'0'])), lanes);
    // Each lane's two bytes as one number, with a space for a zero.
    let two_digits = |lanes| {
        let digits = _mm256_subs_epu8(lanes, _mm256_set1_epi8(b'0' as i8));
        _mm256_maddubs_epi16(digits, _mm256_set1_epi16(i16::from_le_bytes([10, 1])))
    };
    // A lane that starts with a space finds its number one byte further back.
    let early = space(back[1]);
    let tens_and_ones = _mm256_blendv_epi8(back[1], back[2], early);
    let thousands_and_hundreds = _mm256_blendv_epi8(back[3], back[4], early);
    // Digits beyond a space belong to the number before.
    let gap = space(_mm256_min_epu8(_mm256_slli_epi16(tens_and_ones, 8), thousands_and_hundreds));
    let high = _mm256_mullo_epi16(two_digits(thousands_and_hundreds), _mm256_set1_epi16(100));
    let values = _mm256_add_epi16(_mm256_andnot_si256(gap, high), two_digits(tens_and_ones));
    let ended = _mm256_or_si256(early, space(back[0]));
    (values, _mm256_andnot_si256(space(tens_and_ones), ended))
}

/// Writes to the 16 `slots`, with the chosen `values` first. Each half of `lanes` has eight
/// bits that choose from that half of `values`.
#[target_feature(enable = "avx2,popcnt")]
unsafe fn pack(values: __m256i, lanes: u32, slots: *mut u16) {
    let (low, high) = (lanes as u8, (lanes >> 16) as u8);
    // SAFETY: a shuffle has 16 bytes.
    let shuffle = |set: u8| _mm_loadu_si128(SHUFFLES[set as usize].as_ptr().cast());
    let first = _mm_shuffle_epi8(_mm256_castsi256_si128(values), shuffle(low));
    let second = _mm_shuffle_epi8(_mm256_extracti128_si256(values, 1), shuffle(high));
    // SAFETY: each store covers eight slots, and the second starts at most eight in.
    _mm_storeu_si128(slots.cast(), first);
    _mm_storeu_si128(slots.add(low.count_ones() as usize).cast(), second);
}

/// For each set of eight lanes, the shuffle that moves those lanes to the front.
static SHUFFLES: [[[u8; 2]; 8]; 256] = {
    let mut shuffles = [[[0; 2]; 8]; 256];
    let mut set = 0;
    while set < 256 {
        let (mut lane, mut slot) = (0, 0);
        while lane < 8 {
            shuffles[set][slot] = [2 * lane, 2 * lane + 1];
            slot += set >> lane & 1;
            lane += 1;
        }
        set += 1;
    }
    shuffles
};
