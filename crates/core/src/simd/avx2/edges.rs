//! Finds where tokens start and end, 64 bytes at a time.
//!
//! Each byte becomes one bit. There is an edge wherever a bit differs from the bit before it.
//!
//! ```text
//! text                    4 2 _ p o p _ _      _ is white space, and bit 0 is on the left
//! in a token              1 1 0 1 1 1 0 0
//! the same, shifted       0 1 1 0 1 1 1 0
//! XOR of the two          1 0 1 1 0 0 1 0      the edges are at 0, 2, 3 and 6
//! ```
//!
//! A table turns eight bits at a time into their indices. No branch depends on the text, so
//! tokens of random lengths cause no mispredictions.

use super::super::batch::MARGIN;
use super::{load_32_bytes, mark_white_space};
use std::arch::x86_64::*;

/// One bit of a `u64` for each byte.
const BLOCK: usize = 64;
/// A block of long tokens has at most this many edges.
const FEW_EDGES: usize = 8;
// An incomplete last block is skipped, so it must lie inside the margin.
const _: () = assert!(BLOCK <= MARGIN);

/// Lists the edges in `text`, and returns the number of tokens.
///
/// # Safety
///
/// The processor must have AVX2, BMI1 and POPCNT.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub unsafe fn find_edges(text: &[u8], edges: &mut [u16]) -> usize {
    let mut count = 0;
    // The last bit of the previous block: 1 if a token continues into this block.
    let mut carry = 0;
    for (number, block) in text.chunks_exact(BLOCK).enumerate() {
        let in_token = !(space_bits(&block[..32]) | space_bits(&block[32..]) << 32);
        let is_edge = in_token ^ (in_token << 1 | carry);
        carry = in_token >> (BLOCK - 1);

        // There is at most one edge for each byte, so a whole block's edges always have room.
        let slots = &mut edges[count..count + BLOCK];
        let edge_count = is_edge.count_ones() as usize;
        if edge_count <= FEW_EDGES {
            list_few(is_edge, BLOCK * number, slots);
        } else {
            list_many(is_edge, BLOCK * number, slots);
        }
        count += edge_count;
    }
    count / 2
}

/// Writes the indices of the lowest `FEW_EDGES` set bits, plus `start`, into `slots`.
/// If there are fewer bits, the other slots get values that mean nothing.
#[inline(always)]
fn list_few(mut bits: u64, start: usize, slots: &mut [u16]) {
    for slot in &mut slots[..FEW_EDGES] {
        *slot = (start + bits.trailing_zeros() as usize) as u16;
        // Clear the lowest set bit.
        bits &= bits.wrapping_sub(1);
    }
}

/// Like `list_few`, for any number of set bits.
///
/// # Safety
///
/// The processor must have AVX2 and POPCNT.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
unsafe fn list_many(bits: u64, start: usize, slots: &mut [u16]) {
    // The index of the first of the next eight bytes, in every lane.
    let mut first_index = _mm_set1_epi16(start as i16);
    let mut used = 0;
    for eight_bits in bits.to_le_bytes() {
        let indices = i64::from_le_bytes(SET_BITS[usize::from(eight_bits)]);
        let indices = _mm_cvtepu8_epi16(_mm_cvtsi64_si128(indices));
        // All eight lanes are stored. The next store overwrites the ones that are not edges.
        let target = &mut slots[used..used + 8];
        // SAFETY: `target` has eight `u16`, which are the 16 bytes stored.
        _mm_storeu_si128(target.as_mut_ptr().cast(), _mm_add_epi16(first_index, indices));
        used += eight_bits.count_ones() as usize;
        first_index = _mm_add_epi16(first_index, _mm_set1_epi16(8));
    }
}

/// One bit for each of 32 bytes, which is set if the byte is white space.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn space_bits(bytes: &[u8]) -> u64 {
    u64::from(_mm256_movemask_epi8(mark_white_space(load_32_bytes(bytes))) as u32)
}

/// For each byte value, the indices of its set bits, followed by zeros.
static SET_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    // The compiler builds this table, and it cannot run `for` loops.
    let mut byte = 0;
    while byte < 256 {
        let (mut bit, mut count) = (0, 0);
        while bit < 8 {
            if byte & (1 << bit) != 0 {
                table[byte][count] = bit;
                count += 1;
            }
            bit += 1;
        }
        byte += 1;
    }
    table
};
