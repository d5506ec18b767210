//! Parses one long number. Its digits fill five lanes of eight bytes, in two registers.

use super::super::batch::{MARGIN, MOST_WIDE_DIGITS};
use super::load_32_bytes;
use super::numbers::join_digits;
use std::arch::x86_64::*;

/// The bytes in two registers.
const LOADED: usize = 64;
const _: () = assert!(LOADED <= MARGIN, "the bytes before the first token are loaded too");
const _: () = assert!(MOST_WIDE_DIGITS <= 38, "more digits can overflow an `i128`");

/// The value of the last `length` bytes of `text`, if all are digits.
///
/// # Safety
///
/// The processor must have AVX2.
#[target_feature(enable = "avx2")]
pub unsafe fn parse_wide(text: &[u8], length: usize) -> Option<i128> {
    debug_assert!(length <= MOST_WIDE_DIGITS);
    let bytes = &text[text.len() - LOADED..];
    // In these bytes, the number starts at this index.
    let start = (LOADED - length) as i8;
    let first = digits_from(&bytes[..32], start);
    let last = digits_from(&bytes[32..], start - 32);

    let above_nine = _mm256_subs_epu8(_mm256_max_epu8(first, last), _mm256_set1_epi8(9));
    if _mm256_testz_si256(above_nine, above_nine) == 0 {
        return None;
    }

    // SAFETY: a register and four `u64` are both 32 bytes, and any bits are a valid `u64`.
    let [[_, _, _, a], [b, c, d, e]]: [[u64; 4]; 2] =
        std::mem::transmute([join_digits(first), join_digits(last)]);
    // The number is `a b c d e` in base 10^8. Two of these parts still fit a `u64`.
    let base = 100_000_000;
    let mut number = i128::from(a);
    for two_parts in [b * base + c, d * base + e] {
        number = number * i128::from(base * base) + i128::from(two_parts);
    }
    Some(number)
}

/// Loads 32 bytes, and clears those before index `start`. Of the others, '0' to '9' become
/// 0 to 9, and any other byte becomes more than 9.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn digits_from(bytes: &[u8], start: i8) -> __m256i {
    let indices: [u8; 32] = std::array::from_fn(|index| index as u8);
    let is_before = _mm256_cmpgt_epi8(_mm256_set1_epi8(start), load_32_bytes(&indices));
    let digits = _mm256_sub_epi8(load_32_bytes(bytes), _mm256_set1_epi8(b'0' as i8));
    _mm256_andnot_si256(is_before, digits)
}
