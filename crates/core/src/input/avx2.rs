//! Numbers of up to four digits, 32 bytes of text at a time.

// Older compilers want `unsafe` around the intrinsics that newer ones call safe.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;
use std::ops::RangeInclusive;

/// Reads numbers in `range` from `text` into `row`, until the row is full or a block of text
/// holds anything else. `text` must not start inside a number.
///
/// Returns the bytes taken, which end with the last number read, and the count of numbers.
pub fn scan(text: &[u8], row: &mut [u16], range: &RangeInclusive<u16>) -> (usize, usize) {
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has both features.
        unsafe { scan_blocks(text, row, range) }
    } else {
        (0, 0)
    }
}

#[target_feature(enable = "avx2,popcnt")]
unsafe fn scan_blocks(text: &[u8], row: &mut [u16], range: &RangeInclusive<u16>) -> (usize, usize) {
    let lowest = _mm256_set1_epi16(*range.start() as i16);
    let width = _mm256_set1_epi16((range.end() - range.start()) as i16);
    let mut before = _mm256_set1_epi8(-1);
    let (mut taken, mut count) = (0, 0);
    for bytes in text.chunks_exact(32) {
        // SAFETY: a chunk has 32 bytes.
        let bytes = _mm256_loadu_si256(bytes.as_ptr().cast());
        // From here on a digit is its value, and a space is negative.
        let digits = _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8));
        let block = Block::parse(before, digits);
        let outside = _mm256_subs_epu16(_mm256_sub_epi16(block.values, lowest), width);
        let outside = _mm256_and_si256(outside, block.present);
        let tidy = _mm256_and_si256(digit_or_space(bytes, digits), block.short);
        if _mm256_movemask_epi8(tidy) != -1 || _mm256_testz_si256(outside, outside) == 0 {
            break;
        }
        if let Some(slots) = row[count..].get_mut(..=16) {
            count += block.pack(slots);
        } else {
            // Near the row's end, the block may hold numbers of the next row too.
            let mut spare = [0; 16];
            let found = block.pack(&mut spare).min(row.len() - count);
            row[count..][..found].copy_from_slice(&spare[..found]);
            count += found;
            if count == row.len() && found > 0 {
                let ends = _mm256_movemask_epi8(block.ends) as u32;
                let ends = (1..found).fold(ends, |ends, _| ends & (ends - 1));
                return (taken + ends.trailing_zeros() as usize, count);
            } else if count == row.len() {
                break;
            }
        }
        before = digits;
        taken += 32;
    }
    // Gives back a number that the last block cut short, and the spaces before it.
    let is_end = |pair: &[u8]| pair[0].is_ascii_digit() && !pair[1].is_ascii_digit();
    (
        text[..taken]
            .windows(2)
            .rposition(is_end)
            .map_or(0, |last| last + 1),
        count,
    )
}

/// Marks, in their sign bits, the bytes that are digits or ASCII white space.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn digit_or_space(bytes: __m256i, digits: __m256i) -> __m256i {
    // Each space has a low nibble of its own, at which this table holds it.
    let spaces = _mm_setr_epi8(32, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 0, 12, 13, 0, 0);
    let expected = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(spaces), bytes);
    let digit = _mm256_cmpeq_epi8(_mm256_min_epu8(digits, _mm256_set1_epi8(9)), digits);
    _mm256_or_si256(digit, _mm256_cmpeq_epi8(expected, bytes))
}

/// A number and its space take two bytes or more, so at most one number ends in each
/// 16-bit lane of a block. That lane is where its value is worked out.
struct Block {
    values: __m256i,
    // All ones in each lane where a number ends.
    present: __m256i,
    // Negative at each space that follows a digit.
    ends: __m256i,
    // Negative at each byte but the fifth digit in a row.
    short: __m256i,
}

impl Block {
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn parse(before: __m256i, digits: __m256i) -> Block {
        // The text again, as seen one to four bytes back.
        let seam = _mm256_permute2x128_si256(before, digits, 0x21);
        let back1 = _mm256_alignr_epi8(digits, seam, 15);
        let back2 = _mm256_alignr_epi8(digits, seam, 14);
        let back3 = _mm256_alignr_epi8(digits, seam, 13);
        let back4 = _mm256_alignr_epi8(digits, seam, 12);
        // A lane that starts with a space finds its number one byte further back.
        let early = _mm256_srai_epi16(back1, 15);
        let tens_and_ones = _mm256_blendv_epi8(back1, back2, early);
        let thousands_and_hundreds = _mm256_blendv_epi8(back3, back4, early);
        // Digits beyond a space belong to the number before.
        let gap = _mm256_or_si256(_mm256_slli_epi16(tens_and_ones, 8), thousands_and_hundreds);
        let high = _mm256_mullo_epi16(two_digits(thousands_and_hundreds), _mm256_set1_epi16(100));
        let high = _mm256_andnot_si256(_mm256_srai_epi16(gap, 15), high);
        let ends = _mm256_andnot_si256(back1, digits);
        let earlier = _mm256_or_si256(_mm256_or_si256(back1, back2), _mm256_or_si256(back3, back4));
        Block {
            values: _mm256_add_epi16(high, two_digits(tens_and_ones)),
            present: _mm256_srai_epi16(_mm256_or_si256(ends, _mm256_slli_epi16(ends, 8)), 15),
            ends,
            short: _mm256_or_si256(digits, earlier),
        }
    }

    /// Moves the numbers to the front of `slots`, which are 16 or more, and counts them.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    unsafe fn pack(&self, slots: &mut [u16]) -> usize {
        let lanes = _mm256_movemask_epi8(_mm256_packs_epi16(self.present, self.present));
        let low = (_mm256_castsi256_si128(self.values), lanes as u8);
        let high = (
            _mm256_extracti128_si256(self.values, 1),
            (lanes >> 16) as u8,
        );
        let mut count = 0;
        for (values, lanes) in [low, high] {
            // SAFETY: a shuffle has 16 bytes, and so have eight slots.
            let shuffle = _mm_loadu_si128(SHUFFLES[usize::from(lanes)].as_ptr().cast());
            _mm_storeu_si128(
                slots[count..][..8].as_mut_ptr().cast(),
                _mm_shuffle_epi8(values, shuffle),
            );
            count += lanes.count_ones() as usize;
        }
        count
    }
}

/// Each lane's two bytes as one number, with a space for a zero.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn two_digits(pairs: __m256i) -> __m256i {
    let weights = _mm256_set1_epi16(i16::from_le_bytes([10, 1]));
    _mm256_maddubs_epi16(_mm256_max_epi8(pairs, _mm256_setzero_si256()), weights)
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
