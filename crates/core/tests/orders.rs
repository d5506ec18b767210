//! Permutations and subsets, against itertools.

use boj_core::bits::subsets_of_size;
use boj_core::permutation::next_permutation;
use itertools::Itertools;

#[test]
fn next_permutation_visits_each_distinct_order_once() {
    for length in 0..=6 {
        for sorted in (0..length).combinations_with_replacement(length) {
            let (mut items, mut visited) = (sorted.clone(), vec![sorted.clone()]);
            while next_permutation(&mut items) {
                visited.push(items.clone());
            }
            let expected = sorted.iter().copied().permutations(length).sorted().dedup();
            assert_eq!((visited, items), (expected.collect(), sorted));
        }
    }
}

#[test]
fn subsets_of_a_size_are_the_combinations() {
    let bits = usize::BITS as usize;
    let small = (0..=12).cartesian_product(0..=14);
    let wide =
        [bits - 1, bits].into_iter().cartesian_product([0, 1, 2, bits - 2, bits - 1, bits, 999]);
    for (n, k) in small.chain(wide) {
        let masks = (0..n).map(|member| 1 << member).combinations(k).map(|bits| bits.iter().sum());
        assert_eq!(subsets_of_size(n, k).collect_vec(), masks.sorted().collect::<Vec<usize>>());
    }
}
