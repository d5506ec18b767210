//! Looks at many bytes at once, with what every x86-64 processor has.

use std::arch::x86_64::*;

/// A bit for each of the first 64 bytes that is not from `low` to `high`.
#[inline]
pub fn outside(text: &[u8], (low, high): (u8, u8)) -> u64 {
    // SAFETY: the slice has 16 bytes.
    let inside = |at: usize| unsafe {
        let bytes = _mm_loadu_si128(text[at..at + 16].as_ptr().cast());
        // Adding moves the range to the top of the signed bytes.
        let raised = _mm_add_epi8(bytes, _mm_set1_epi8(127 - high as i8));
        let inside = _mm_cmpgt_epi8(raised, _mm_set1_epi8(126 - (high - low) as i8));
        (_mm_movemask_epi8(inside) as u64) << at
    };
    !(inside(0) | inside(16) | inside(32) | inside(48))
}

/// The number in the last `digits` of 20 bytes.
#[inline(always)]
pub fn fold(text: &[u8], digits: usize) -> Option<i64> {
    // Masked with `O`, a digit is its value. The zeros clear all that is before.
    let keep = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0OOOOOOOOOOOOOOOOOOOO";
    let size = match digits {
        1..=4 => four(&text[16..], &keep[digits + 16..]),
        5..=16 => sixteen(text, &keep[digits..]),
        17..=19 => four(text, &keep[digits..]) * 10u64.pow(16) + sixteen(text, &keep[digits..]),
        _ => return None,
    };
    size.try_into().ok()
}

/// The number in the first four bytes.
#[inline]
fn four(text: &[u8], keep: &[u8]) -> u64 {
    let load = |bytes: &[u8]| u32::from_le_bytes(bytes[..4].try_into().unwrap());
    // Each product adds a lane, times 10 or 100, to the next: 1 2 3 4, 12 34, 1234.
    let twos = (load(text) & load(keep)).wrapping_mul(10 << 8 | 1) >> 8 & 0xff00ff;
    u64::from(twos.wrapping_mul(100 << 16 | 1) >> 16)
}

/// The same for the 16 bytes after the first four.
#[inline]
fn sixteen(text: &[u8], keep: &[u8]) -> u64 {
    // SAFETY: both slices have 16 bytes.
    let eights = unsafe {
        let load = |bytes: &[u8]| _mm_loadu_si128(bytes[4..20].as_ptr().cast());
        let ones = _mm_and_si128(load(text), load(keep));
        let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
        let fours = _mm_packs_epi32(fours, fours);
        _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000))) as u64
    };
    (eights & 0xffff_ffff) * 100_000_000 + (eights >> 32)
}
