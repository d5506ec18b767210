//! The scanner with AVX2, a set of SIMD instructions that work on 32 bytes at once.
//!
//! A register is split into *lanes* of equal size, and one instruction does the same thing in
//! each lane. The end of an instruction's name gives the size: `epi8` means lanes of 8 bits.
//! A comparison sets all the bits of a lane for true, and none for false.

// Edition 2024 asks for `unsafe` blocks even inside an `unsafe fn`. But old and new compilers
// disagree about which of these instructions need one, so we turn that warning off.
#![allow(unsafe_op_in_unsafe_fn)]

mod edges;
mod numbers;
mod row;
mod wide;

pub use edges::find_edges;
pub use numbers::parse_tokens;
pub use row::{continue_row, LEADING_NUMBERS};
pub use wide::parse_wide;

use std::arch::x86_64::*;

/// Whether this processor has the instructions that the functions in this module need.
#[inline]
pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

/// The first 32 of `bytes`, in a register.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn load_32_bytes(bytes: &[u8]) -> __m256i {
    // SAFETY: slicing checks that there are 32 bytes, and `loadu` needs no alignment.
    _mm256_loadu_si256(bytes[..32].as_ptr().cast())
}

/// Marks each byte that is ASCII white space.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn mark_white_space(bytes: __m256i) -> __m256i {
    // The five white space bytes differ in their low four bits. This table holds each of them
    // at that index. The shuffle looks up every byte in it, and only white space finds itself.
    const TABLE: &[u8; 16] = b" \0\0\0\0\0\0\0\0\t\n\0\x0c\r\0\0";
    // SAFETY: the table has the 16 bytes that are loaded.
    let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(TABLE.as_ptr().cast()));
    _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, bytes), bytes)
}
