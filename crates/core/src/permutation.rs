//! Permutations of `0..n`, as slices in which `i` goes to `permutation[i]`.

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
