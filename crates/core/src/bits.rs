//! Sets of small numbers, stored as the bits of a `usize`. Such a mask can index a table.

use std::iter::successors;

/// The members of `mask`, lowest first. O(1) for each member.
///
/// ```
/// assert!(boj_core::bits::set_bits(0b10110).eq([1, 2, 4]));
/// assert_eq!(boj_core::bits::set_bits(0).count(), 0);
/// ```
pub fn set_bits(mut mask: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = mask.trailing_zeros() as usize;
        // `mask & (mask - 1)` clears the lowest set bit. If `mask` is 0, `?` ends the list.
        mask &= mask.checked_sub(1)?;
        Some(lowest)
    })
}

/// Every subset of `mask`, from `mask` itself down to 0. O(1) for each subset.
///
/// ```
/// assert!(boj_core::bits::submasks(0b101).eq([0b101, 0b100, 0b001, 0]));
/// assert!(boj_core::bits::submasks(0).eq([0]));
/// ```
pub fn submasks(mask: usize) -> impl Iterator<Item = usize> {
    // Counts down, and skips the bits that are not in `mask`.
    successors(Some(mask), move |subset| Some(subset.checked_sub(1)? & mask))
}

/// The masks below `1 << n` that have `k` bits set, in increasing order. O(1) for each mask.
///
/// # Panics
///
/// If `n` is larger than the number of bits in a `usize`.
///
/// ```
/// assert!(boj_core::bits::subsets_of_size(3, 2).eq([0b011, 0b101, 0b110]));
/// assert!(boj_core::bits::subsets_of_size(3, 0).eq([0]));
/// assert_eq!(boj_core::bits::subsets_of_size(3, 4).count(), 0);
/// ```
pub fn subsets_of_size(n: usize, k: usize) -> impl Iterator<Item = usize> {
    assert!(n <= usize::BITS as usize, "a mask has no room for {n} members");
    let lowest_bits = |count: usize| ((1u128 << count) - 1) as usize;
    let (first, all) = ((k <= n).then(|| lowest_bits(k)), lowest_bits(n));
    successors(first, move |&mask| {
        // This is Gosper's hack. Adding the lowest set bit replaces the lowest run of ones with
        // one higher bit: 0110 becomes 1000.
        let carried = mask.checked_add(mask & mask.wrapping_neg())?;
        // The other ones of that run move to the lowest bits: 1001.
        let rest = (mask & !carried).checked_shr(mask.trailing_zeros() + 1).unwrap_or(0);
        (mask < carried && carried <= all).then_some(carried | rest)
    })
}
