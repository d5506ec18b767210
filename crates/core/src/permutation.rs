//! Permutations. One of `0..n` is a slice in which `i` goes to `permutation[i]`.

use itertools::Itertools;

/// Every permutation of `0..n`, in lexicographic order. O(n) for each of the n!.
///
/// ```
/// let all: Vec<_> = boj_core::permutation::permutations(3).collect();
/// assert_eq!(all, [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]);
/// ```
pub fn permutations(n: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..n).permutations(n)
}

/// Puts `items` in their next lexicographic order, in which equal items are not told apart.
/// After the last order it gives false, and leaves them sorted, as C++ does.
///
/// O(1) on average over all orders of distinct items, and O(n) at most.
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
    // Every other step only swaps the last two.
    if let [.., a, b] = items {
        if a < b {
            std::mem::swap(a, b);
            return true;
        }
    }
    // The tail that never rises is in its last order, so the item before it must grow.
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        items.reverse();
        return false;
    };
    let mut next_larger = items.len() - 1;
    while items[next_larger] <= items[pivot] {
        next_larger -= 1;
    }
    items.swap(pivot, next_larger);
    // The tail still never rises, so reversed it is in its first order. It is nearly always
    // too short to repay the start of `reverse`, which is made for long slices.
    let (mut left, mut right) = (pivot + 1, items.len() - 1);
    while left < right {
        items.swap(left, right);
        left += 1;
        right -= 1;
    }
    true
}

/// The cycles of `permutation`, each from its lowest member, lowest first. O(n) in all.
///
/// `permutation` must hold each of `0..n` once.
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
