//! Reads a row of numbers that have up to four digits, 32 bytes of text at a time.
//!
//! A normal loop must find the end of one number before it can start the next. This code does
//! not wait. It cuts a block of text into 16 lanes of two bytes, and computes a value in every
//! lane, as if a number ended there. Then it keeps the lanes where a number really ends.
//!
//! A number *ends* at the white space after its last digit. A number and its white space take
//! at least two bytes, so at most one number ends in a lane. Here are seven lanes, with `_` for
//! a space:
//!
//! ```text
//! text                    7 _   4 2   _ 1   0 0   0 _   3 6   5 _
//! a number ends here      yes   no    yes   no    yes   no    yes
//! the two bytes before    _ 7         4 2         0 0         6 5    tens and ones
//! the two before those    ? ?         7 _         1 0         _ 3    thousands and hundreds
//! drop those two?         yes         yes         no          no     if tens or hundreds is _
//! value                   7           42          1000        365
//! ```
//!
//! 1. `load_views` loads the block five times, each time from one byte earlier. So each lane
//!    can see the bytes before it.
//! 2. `has_only_short_numbers` checks the block. If it fails, plain code continues the row.
//! 3. `parse_lanes` computes the table above, for all lanes at once.
//! 4. `pack_lanes` moves the "yes" lanes to the front: 7, 42, 1000, 365.

use super::super::scanner::RowProgress;
use super::{load_32_bytes, mark_white_space};
use std::arch::x86_64::*;

/// The bytes in a block.
const BLOCK: usize = 32;
/// The lanes in a block, and so the most numbers that can end in it.
const LANES: usize = 16;
/// How many bytes before a block are needed, for the digits of a number that ends in it.
const LOOK_BACK: usize = 4;
/// How many numbers must be read before `continue_row`. With their white space, they take at
/// least `LOOK_BACK` bytes.
pub const LEADING_NUMBERS: usize = 2;

/// `views[k]` holds the 32 bytes that start `k` bytes before the block.
type Views = [__m256i; LOOK_BACK + 1];

/// Adds numbers to `row`, starting from `progress`. It stops when the row is full, at a block
/// that has anything but short numbers, or near the end of `text`.
///
/// # Safety
///
/// The processor must have AVX2 and POPCNT.
#[target_feature(enable = "avx2,popcnt")]
pub unsafe fn continue_row(text: &[u8], row: &mut [u16], progress: RowProgress) -> RowProgress {
    let mut count = progress.count;
    // Start after the white space that ended the last number, so that it is not read again.
    let mut start = progress.end + 1;
    while let Some(bytes) = text.get(start - LOOK_BACK..start + BLOCK) {
        let views = load_views(bytes);
        if !has_only_short_numbers(views) {
            break;
        }
        let (values, has_number) = parse_lanes(views);
        let wanted = row.len() - count;
        if wanted > LANES {
            let slots = (&mut row[count..count + LANES]).try_into().unwrap();
            count += pack_lanes(values, has_number, slots);
        } else {
            // The row is almost full, and the block may also hold numbers of the next row.
            let mut slots = [0; LANES];
            let taken = pack_lanes(values, has_number, &mut slots).min(wanted);
            row[count..count + taken].copy_from_slice(&slots[..taken]);
            count += taken;
            if count == row.len() {
                return RowProgress { count, end: start + end_of_number(views, taken) };
            }
        }
        start += BLOCK;
    }

    // The row is not full. Go back to the end of the last number that was read.
    // There is always one, because the leading numbers were read before this function.
    let mut end = start - 1;
    while !(text[end - 1].is_ascii_digit() && text[end].is_ascii_whitespace()) {
        end -= 1;
    }
    RowProgress { count, end }
}

/// Loads the views of the block that starts at `bytes[LOOK_BACK]`.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn load_views(bytes: &[u8]) -> Views {
    let mut views = [_mm256_setzero_si256(); LOOK_BACK + 1];
    for (back, view) in views.iter_mut().enumerate() {
        *view = load_32_bytes(&bytes[LOOK_BACK - back..]);
    }
    views
}

/// Whether the block has only digits and white space, and never five digits in a row.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn has_only_short_numbers([bytes, back1, back2, back3, back4]: Views) -> bool {
    // The addition moves '0' to '9' onto the ten largest values of an `i8`.
    let moved = _mm256_add_epi8(bytes, _mm256_set1_epi8(i8::MAX - b'9' as i8));
    let is_digit = _mm256_cmpgt_epi8(moved, _mm256_set1_epi8(i8::MAX - 10));
    // Bit 4 is set in a digit, and not in white space. So the AND keeps it after four digits.
    // The shift moves it to bit 7, the only bit that `movemask` reads.
    let before = _mm256_and_si256(_mm256_and_si256(back1, back2), _mm256_and_si256(back3, back4));
    let follows_four_digits = _mm256_slli_epi16(before, 3);
    let is_good_digit = _mm256_andnot_si256(follows_four_digits, is_digit);
    let is_good = _mm256_or_si256(is_good_digit, mark_white_space(bytes));
    _mm256_movemask_epi8(is_good) as u32 == u32::MAX
}

/// Returns the value of each lane, and a mark on each lane in which a number ends.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn parse_lanes([bytes, back1, back2, back3, back4]: Views) -> (__m256i, __m256i) {
    // If a lane starts with a space, its number ends there. Then the digits are one byte earlier.
    let starts_with_space = second_is_space(back1);
    let tens_and_ones = _mm256_blendv_epi8(back1, back2, starts_with_space);
    let thousands_and_hundreds = _mm256_blendv_epi8(back3, back4, starts_with_space);

    // If the tens or the hundreds are a space, the digits before it belong to another number.
    // The shift puts the tens beside the hundreds, and a space is smaller than any digit.
    let tens = _mm256_slli_epi16(tens_and_ones, 8);
    let is_short = second_is_space(_mm256_min_epu8(tens, thousands_and_hundreds));
    let high = _mm256_mullo_epi16(join_two_digits(thousands_and_hundreds), _mm256_set1_epi16(100));
    let low = join_two_digits(tens_and_ones);
    let values = _mm256_add_epi16(_mm256_andnot_si256(is_short, high), low);

    // A number ends in a lane that has a space, if the byte before that space is a digit.
    let has_space = _mm256_or_si256(starts_with_space, second_is_space(bytes));
    (values, _mm256_andnot_si256(second_is_space(tens_and_ones), has_space))
}

/// Marks each lane whose second byte is white space, in text that has only that and digits.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn second_is_space(lanes: __m256i) -> __m256i {
    // The second byte is the high half of the lane, and all white space is below '0'.
    _mm256_cmpgt_epi16(_mm256_set1_epi16(i16::from_le_bytes([0, b'0'])), lanes)
}

/// Turns the two digits of each lane into one number. White space counts as 0.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn join_two_digits(lanes: __m256i) -> __m256i {
    // `subs` stops at 0. `maddubs` multiplies by the weights 10 and 1, and adds the two bytes.
    let digits = _mm256_subs_epu8(lanes, _mm256_set1_epi8(b'0' as i8));
    _mm256_maddubs_epi16(digits, _mm256_set1_epi16(i16::from_le_bytes([10, 1])))
}

/// Writes the marked `values` to the start of `slots`, and returns how many there are.
/// The other slots may be overwritten too.
///
/// # Safety
///
/// The processor must have AVX2 and POPCNT.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
unsafe fn pack_lanes(values: __m256i, marks: __m256i, slots: &mut [u16; LANES]) -> usize {
    // A shuffle works within one half of a register, so each half is packed alone.
    // This gives one bit for each lane, in one byte for each half.
    let bits = _mm256_movemask_epi8(_mm256_packs_epi16(marks, _mm256_setzero_si256()));
    let [first_bits, _, second_bits, _] = bits.to_le_bytes();
    let first = (_mm256_castsi256_si128(values), first_bits);
    let second = (_mm256_extracti128_si256(values, 1), second_bits);

    let mut count = 0;
    for (half, bits) in [first, second] {
        // SAFETY: an entry of the table has the 16 bytes that are loaded.
        let shuffle = _mm_loadu_si128(SHUFFLES[usize::from(bits)].as_ptr().cast());
        let target = &mut slots[count..count + 8];
        // SAFETY: `target` has eight `u16`, which are the 16 bytes stored.
        _mm_storeu_si128(target.as_mut_ptr().cast(), _mm_shuffle_epi8(half, shuffle));
        count += bits.count_ones() as usize;
    }
    count
}

/// The index in the block at which its `n`-th number ends. The first number has `n` = 1.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn end_of_number([bytes, back1, ..]: Views, n: usize) -> usize {
    let is_end = _mm256_andnot_si256(mark_white_space(back1), mark_white_space(bytes));
    let mut ends = _mm256_movemask_epi8(is_end) as u32;
    for _ in 1..n {
        // Clear the lowest set bit.
        ends &= ends - 1;
    }
    ends.trailing_zeros() as usize
}

/// For each set of eight lanes, the shuffle that moves those lanes to the front.
/// A shuffle lists the indices of the bytes to take, and lane `i` has bytes `2i` and `2i + 1`.
static SHUFFLES: [[[u8; 2]; 8]; 256] = {
    let mut table = [[[0; 2]; 8]; 256];
    // The compiler builds this table, and it cannot run `for` loops.
    let mut set = 0;
    while set < 256 {
        let (mut lane, mut count) = (0, 0);
        while lane < 8 {
            if set & (1 << lane) != 0 {
                table[set][count] = [2 * lane, 2 * lane + 1];
                count += 1;
            }
            lane += 1;
        }
        set += 1;
    }
    table
};
