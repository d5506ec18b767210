//! Permutations. A permutation of `0..n` is a slice that maps `i` to `permutation[i]`.

use itertools::Itertools;

/// Every permutation of `0..n`, in lexicographic order. O(n) for each of the n! results.
///
/// ```
/// let all: Vec<_> = boj_core::permutation::permutations(3).collect();
/// assert_eq!(all, [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]);
/// ```
pub fn permutations(n: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..n).permutations(n)
}

/// Rearranges `items` into the next permutation in lexicographic order. Orders that differ only
/// in equal items count as one. After the last order it sorts `items` and returns false, as in C++.
///
/// One call is O(n). Over all the orders of distinct items, the average is O(1).
///
/// ```
/// use boj_core::permutation::next_permutation;
///
/// let mut items = [1, 2, 1];
/// assert!(next_permutation(&mut items) && items == [2, 1, 1]);
/// assert!(!next_permutation(&mut items) && items == [1, 1, 2]);
/// ```
#[inline]
pub fn next_permutation<T: Ord>(items: &mut [T]) -> bool {
    // Half of all calls only swap the last two items.
    if let [.., a, b] = items {
        if a < b {
            std::mem::swap(a, b);
            return true;
        }
    }
    // Find the longest tail that never increases. It is in its last order, so the item before
    // it, the pivot, must be replaced by the next larger item of the tail.
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        items.reverse();
        return false;
    };
    let mut next_larger = items.len() - 1;
    while items[next_larger] <= items[pivot] {
        next_larger -= 1;
    }
    items.swap(pivot, next_larger);
    // The tail still never increases, so reversing it gives its first order. It is nearly always
    // short, and then this loop is faster than `reverse`.
    let (mut left, mut right) = (pivot + 1, items.len() - 1);
    while left < right {
        items.swap(left, right);
        left += 1;
        right -= 1;
    }
    true
}

/// The cycles of `permutation`. Each starts with its lowest member, and they are sorted by that
/// member. O(n) in total.
///
/// `permutation` must contain each of `0..n` exactly once.
///
/// ```
/// let cycles: Vec<_> = boj_core::permutation::cycles(&[3, 1, 0, 2]).collect();
/// assert_eq!(cycles, [vec![0, 3, 2], vec![1]]);
/// ```
pub fn cycles(permutation: &[usize]) -> impl Iterator<Item = Vec<usize>> + '_ {
    let mut seen = vec![false; permutation.len()];
    (0..permutation.len()).filter_map(move |mut member| {
        let mut cycle = Vec::new();
        while !seen[member] {
            seen[member] = true;
            cycle.push(member);
            member = permutation[member];
        }
        (!cycle.is_empty()).then_some(cycle)
    })
}
