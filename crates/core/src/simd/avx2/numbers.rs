//! Parses four tokens at a time, each in its own lane of eight bytes.
//!
//! A token is cut into groups of eight bytes, counted from its end. The first group may start
//! before the token, so a mask clears the bytes that are not digits of this token.
//!
//! ```text
//!                      group 1              group 0
//! text                 7 _ 5 _ - 1 2 3      4 5 6 7 8 9 0 1       the token is -12345678901
//! after the mask       0 0 0 0 0 1 2 3      4 5 6 7 8 9 0 1
//! joined in twos       00  00  01  23       45  67  89  01
//! joined in fours      0000    0123         4567    8901
//! the group's value    123                  45678901              -(123 * 10^8 + 45678901)
//! ```

use super::super::batch::{MARGIN, MOST_DIGITS, NOT_A_NUMBER, SPAN};
use std::arch::x86_64::*;
use std::mem::MaybeUninit;

/// How many tokens are parsed together.
const LANES: usize = 4;
/// The longest token that can be an `i64`: a minus and its digits.
const MOST_BYTES: usize = 1 + MOST_DIGITS;
// The lengths are computed with instructions that take an edge as an `i16`.
const _: () = assert!(SPAN <= i16::MAX as usize);
const _: () = assert!(3 * 8 <= MARGIN, "the groups of the first token start in the margin");
const _: () = assert!(MOST_DIGITS <= 19, "more digits can overflow a lane");

/// Parses the first `count` tokens. A token that is not an `i64` gives `NOT_A_NUMBER`, and so
/// does one with more than 19 digits.
///
/// # Safety
///
/// The processor must have AVX2.
#[target_feature(enable = "avx2")]
pub unsafe fn parse_tokens(text: &[u8], edges: &mut [u16], count: usize, numbers: &mut Vec<i64>) {
    // Short numbers need fewer groups. Tokens that are too long for an `i64` do not count.
    // The gaps between tokens do, because a loop over all the edges is faster.
    let (mut longest, mut last_end) = (0, 0);
    for (&edge, &next) in edges.iter().zip(edges[..2 * count].iter().skip(1)) {
        let length = next.wrapping_sub(edge);
        longest = longest.max(if usize::from(length) <= MOST_BYTES { length } else { 0 });
        last_end = last_end.max(next);
    }
    // SAFETY: after this one check, no token needs its own.
    assert!(MARGIN + usize::from(last_end) <= text.len());
    // Each turn parses four tokens, so the last turn also parses some empty ones.
    let rounded_up = LANES * (count / LANES + 1);
    edges[2 * count..2 * rounded_up].fill(0);
    numbers.clear();
    numbers.reserve(rounded_up);
    let (edges, slots) =
        (&edges[..2 * rounded_up], &mut numbers.spare_capacity_mut()[..rounded_up]);
    match longest {
        0..=8 => parse_in_groups::<1>(text, edges, slots),
        9..=16 => parse_in_groups::<2>(text, edges, slots),
        _ => parse_in_groups::<3>(text, edges, slots),
    }
    // SAFETY: `parse_in_groups` has filled all the slots.
    numbers.set_len(count);
}

/// Does the work of `parse_tokens`, for tokens of up to `8 * GROUPS` bytes.
///
/// # Safety
///
/// The processor must have AVX2. Each token must end inside `text`.
#[target_feature(enable = "avx2")]
unsafe fn parse_in_groups<const GROUPS: usize>(
    text: &[u8],
    edges: &[u16],
    numbers: &mut [MaybeUninit<i64>],
) {
    let zero = _mm256_setzero_si256();
    for (edges, numbers) in edges.chunks_exact(2 * LANES).zip(numbers.chunks_exact_mut(LANES)) {
        // SAFETY: `edges` has eight `u16`, which are the 16 bytes loaded.
        let starts_and_ends = _mm_loadu_si128(edges.as_ptr().cast());
        // Each length is -1 * start + 1 * end.
        let weights = _mm_setr_epi16(-1, 1, -1, 1, -1, 1, -1, 1);
        let lengths = _mm256_cvtepi32_epi64(_mm_madd_epi16(starts_and_ends, weights));
        // Copy the low byte of each length into all eight bytes of its lane. If a length does
        // not fit that byte, the token is too long anyway. The shuffle takes indices within each
        // half of the register, where the two lanes start at bytes 0 and 8.
        let (byte_0, byte_8) = (i64::from_le_bytes([0; 8]), i64::from_le_bytes([8; 8]));
        let low_bytes = _mm256_setr_epi64x(byte_0, byte_8, byte_0, byte_8);
        let length_bytes = _mm256_shuffle_epi8(lengths, low_bytes);

        // Without `volatile`, the compiler extracts these from the register above, which is slower.
        let ends = [1, 3, 5, 7].map(|index| std::ptr::read_volatile(&edges[index]));
        let (mut magnitude, mut minus, mut largest_digit) = (zero, zero, zero);
        for group in 0..GROUPS {
            let back = 8 * (group + 1);
            let bytes = _mm256_setr_epi64x(
                eight_bytes(text, ends[0], back),
                eight_bytes(text, ends[1], back),
                eight_bytes(text, ends[2], back),
                eight_bytes(text, ends[3], back),
            );
            let (digits, minus_in_group) = keep_digits(bytes, length_bytes, back);
            magnitude = _mm256_add_epi64(magnitude, scale_group(join_digits(digits), group));
            minus = _mm256_or_si256(minus, minus_in_group);
            largest_digit = _mm256_max_epu8(largest_digit, digits);
        }

        // This is -1 for a negative number, and 0 otherwise. (x XOR -1) - (-1) is -x.
        let sign = _mm256_xor_si256(_mm256_cmpeq_epi64(minus, zero), _mm256_set1_epi64x(-1));
        let values = _mm256_sub_epi64(_mm256_xor_si256(magnitude, sign), sign);

        // In each of these, a lane is not zero if its token has that fault.
        let digit_count = _mm256_add_epi64(lengths, sign);
        let most_digits = _mm256_set1_epi64x(MOST_DIGITS as i64);
        let no_digits = _mm256_cmpeq_epi64(digit_count, zero);
        let too_long = _mm256_cmpgt_epi64(digit_count, most_digits);
        let not_digits = _mm256_subs_epu8(largest_digit, _mm256_set1_epi8(9));
        let too_large = _mm256_srli_epi64(magnitude, 63);
        let faults = _mm256_or_si256(
            _mm256_or_si256(no_digits, too_long),
            _mm256_or_si256(not_digits, too_large),
        );

        let is_valid = _mm256_cmpeq_epi64(faults, zero);
        let results = _mm256_blendv_epi8(_mm256_set1_epi64x(NOT_A_NUMBER), values, is_valid);
        // SAFETY: `numbers` has four `i64`, which are the 32 bytes stored.
        _mm256_storeu_si256(numbers.as_mut_ptr().cast(), results);
    }
}

/// The eight bytes that start `back` bytes before `end`. The first is the lowest byte.
///
/// # Safety
///
/// `text` must have `MARGIN + end` bytes, and `back` must be from 8 to `MARGIN`.
#[inline(always)]
unsafe fn eight_bytes(text: &[u8], end: u16, back: usize) -> i64 {
    let start = MARGIN + usize::from(end) - back;
    i64::from_le_bytes(text.get_unchecked(start..start + 8).try_into().unwrap())
}

/// Takes the group that starts `back` bytes before the end of each token. Returns its digits
/// as 0 to 9, with zeros before them, and a mark on a minus that starts the token.
/// Any other byte of the token becomes more than 9.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn keep_digits(bytes: __m256i, length_bytes: __m256i, back: usize) -> (__m256i, __m256i) {
    // How far each byte is from the token's end. The token's first byte is `length` away.
    let steps = _mm256_set1_epi64x(i64::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7]));
    let distances = _mm256_sub_epi8(_mm256_set1_epi8(back as i8), steps);
    let is_before = _mm256_cmpgt_epi8(distances, length_bytes);
    let is_first = _mm256_cmpeq_epi8(distances, length_bytes);

    let minus = _mm256_and_si256(is_first, _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'-' as i8)));
    let digits = _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8));
    (_mm256_andnot_si256(_mm256_or_si256(is_before, minus), digits), minus)
}

/// Turns each lane's eight digits into one number.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn join_digits(digits: __m256i) -> __m256i {
    // `maddubs` and `madd` multiply by the weights, and then add each pair of neighbours.
    // The weights are 10 and 1 for two digits, and then 100 and 1 for two pairs of digits.
    let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 | (1 << 8)));
    let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(100 | (1 << 16)));
    // `mul_epu32` uses only the low half of each lane, which holds the first four digits.
    let first_four = _mm256_mul_epu32(fours, _mm256_set1_epi64x(10_000));
    _mm256_add_epi64(first_four, _mm256_srli_epi64(fours, 32))
}

/// Multiplies the value of group 0, 1 or 2 by 1, 10^8 or 10^16.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn scale_group(values: __m256i, group: usize) -> __m256i {
    match group {
        0 => values,
        1 => _mm256_mul_epu32(values, _mm256_set1_epi64x(100_000_000)),
        _ => {
            // AVX2 multiplies only 32-bit numbers, so 10^16 is split into two factors. In a number
            // of up to 19 digits this group is at most 999, so the first product fits 32 bits.
            let partly = _mm256_mul_epu32(values, _mm256_set1_epi64x(4_000_000));
            _mm256_mul_epu32(partly, _mm256_set1_epi64x(2_500_000_000))
        }
    }
}
