//! Numbers of up to four digits, 32 bytes of text at a time.

// Older compilers want `unsafe` around the intrinsics that newer ones call safe.
#![allow(unsafe_op_in_unsafe_fn)]

use std::arch::x86_64::*;
use std::ops::RangeInclusive;

/// How many bytes a block looks back, to the first digits of a number that ends in it.
const BACK: usize = 4;

/// Reads numbers in `range` into `row`, until it is full or a block of text holds anything
/// else. `text[at]` must be the space that ends the number before.
///
/// Returns where the last number read ends, and the count of numbers.
pub fn scan(
    text: &[u8],
    at: usize,
    row: &mut [u16],
    range: &RangeInclusive<u16>,
) -> (usize, usize) {
    let able = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    if !able || at < BACK {
        return (at, 0);
    }
    let mut scan = Scan { rest: &text[at + 1 - BACK..], ends: 0, too_high: false };
    // SAFETY: the processor has both features.
    let mut fill = |slots: &mut [u16]| unsafe { scan.fill(slots, *range.end()) };
    let mut count = fill(row);
    // The row's last block may hold numbers of the next row too, which need room.
    let (wanted, mut surplus) = (row.len() - count, 0);
    if wanted < 16 {
        let mut spare = [0; 32];
        let found = fill(&mut spare[..wanted + 15]);
        row[count..].copy_from_slice(&spare[..wanted]);
        surplus = found.saturating_sub(wanted);
        count += found - surplus;
    }
    let is_too_low =
        || row[..count].iter().fold(u16::MAX, |lowest, &value| lowest.min(value)) < *range.start();
    if count == 0 || scan.too_high || *range.start() > 0 && is_too_low() {
        return (at, 0);
    }
    // Gives back the surplus, and a number that the last block cut in two.
    let ends = (0..2 * surplus).fold(scan.ends, |ends, _| ends ^ (1 << ends.ilog2()));
    let beyond = text.len() - scan.rest.len() + BACK - ends.leading_zeros() as usize;
    let is_end = |&end: &usize| text[end - 1].is_ascii_digit() && !text[end].is_ascii_digit();
    ((at..beyond).rfind(is_end).unwrap_or(at), count)
}

struct Scan<'a> {
    rest: &'a [u8],
    // Two bits for each lane of the last block in which a number ends.
    ends: u32,
    too_high: bool,
}

impl Scan<'_> {
    /// Takes tidy blocks while 16 `slots` are free, and counts their numbers.
    #[target_feature(enable = "avx2,popcnt")]
    unsafe fn fill(&mut self, slots: &mut [u16], most: u16) -> usize {
        let Some(last) = slots.len().checked_sub(16) else {
            return 0;
        };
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
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn load(text: &[u8]) -> [__m256i; 5] {
    // SAFETY: the slice has 32 bytes.
    let from = |back: usize| _mm256_loadu_si256(text[BACK - back..][..32].as_ptr().cast());
    [from(0), from(1), from(2), from(3), from(4)]
}

/// Marks, in its sign bit, each byte that is white space, or a digit but not the fifth in a row.
#[inline]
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

/// A number and its space take two bytes or more, so each 16-bit lane holds the space of
/// at most one. Returns each lane's value, and all ones in the lanes that have one.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn parse(back: [__m256i; 5]) -> (__m256i, __m256i) {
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
#[inline]
#[target_feature(enable = "avx2,popcnt")]
unsafe fn pack(values: __m256i, lanes: u32, slots: *mut u16) {
    let (low, high) = (lanes as u8, (lanes >> 16) as u8);
    // SAFETY: a shuffle has 16 bytes.
    let shuffle = |set: u8| _mm_loadu_si128(SHUFFLES[usize::from(set)].as_ptr().cast());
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
