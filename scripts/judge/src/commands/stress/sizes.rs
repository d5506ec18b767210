//! Chooses the size of each generated input.

/// Up to this size every size is tried, and tried as often.
pub const SMALL: usize = 8;

/// The sizes that are tried: every small one, then each a third larger, then `largest`.
pub fn ladder(largest: usize) -> Vec<usize> {
    let rungs = std::iter::successors(Some(1usize), |&size| {
        size.checked_add(if size < SMALL { 1 } else { size / 3 })
    });
    rungs.take_while(|&size| size < largest).chain([largest]).collect()
}

/// How often a size is tried, next to a small one. Large inputs are slow, and seldom find more.
pub fn weight(size: usize) -> f64 {
    (SMALL as f64 / size as f64).min(1.0)
}

/// The size of each of `cases`, smallest first. The last is always `largest`.
pub fn schedule(cases: usize, largest: usize) -> impl Iterator<Item = usize> {
    // Some faults show only at the very limit, so it gets a fair share however large it is.
    let share = move |size: usize| {
        if size == largest {
            weight(size).max(0.5)
        } else {
            weight(size)
        }
    };
    let ladder = ladder(largest);
    let total: f64 = ladder.iter().map(|&size| share(size)).sum();
    let (mut reached, mut given) = (0.0, 0);
    ladder.into_iter().flat_map(move |size| {
        reached += share(size);
        let due = if size == largest { cases } else { (cases as f64 * reached / total) as usize };
        let count = due - given;
        given = due;
        std::iter::repeat_n(size, count)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_grow_to_the_largest_for_any_count() {
        for largest in [1, 6, 10, 500, 1_000_000_000] {
            for cases in [1, 2, 7, 500] {
                let sizes: Vec<_> = schedule(cases, largest).collect();
                assert!(sizes.is_sorted());
                assert_eq!((sizes.len(), sizes[cases - 1]), (cases, largest));
            }
            assert_eq!(schedule(500, largest).next(), Some(1));
        }
    }
}
