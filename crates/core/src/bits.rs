//! Sets of small numbers, as the bits of a `usize` that can index a table.

use std::iter::successors;

/// The members of `mask`, lowest first. O(1) a member.
///
/// ```
/// assert!(boj_core::bits::set_bits(0b10110).eq([1, 2, 4]));
/// assert_eq!(boj_core::bits::set_bits(0).count(), 0);
/// ```
pub fn set_bits(mut mask: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = mask.trailing_zeros() as usize;
        // Subtracting 1 borrows from the lowest set bit, which `&` then clears.
        mask &= mask.checked_sub(1)?;
        Some(lowest)
    })
}

/// Every subset of `mask`, from `mask` itself down to 0. O(1) for each of the 2^members.
///
/// ```
/// assert!(boj_core::bits::submasks(0b101).eq([0b101, 0b100, 0b001, 0]));
/// assert!(boj_core::bits::submasks(0).eq([0]));
/// ```
pub fn submasks(mask: usize) -> impl Iterator<Item = usize> {
    // Counts down, skipping the bits that `mask` lacks.
    successors(Some(mask), move |subset| Some(subset.checked_sub(1)? & mask))
}
