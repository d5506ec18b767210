//! Chooses the seed and the size of each generated input.

use crate::validator::{Scale, FULL_SEEDS};
use crate::verdict::Origin;

/// Up to this size every size is tried, and tried as often.
pub const SMALL: usize = 8;
/// This many cases at the start include the largest size and the worst cases.
const OPENING: usize = 20;
/// Beside a generator, the validator makes at least this many tiny inputs, of up to this size.
const TINY_CASES: usize = 36;
const TINY_SIZE: usize = 10;

/// One case to try.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub origin: Origin,
    /// Whether it is a large input that comes before smaller ones.
    pub is_early: bool,
}

/// The order of the `cases`. A few tiny ones find a simple mistake at once. The worst cases and
/// the largest size come next, and find a slow program. Then the sizes grow from 1 again.
pub fn generated(
    cases: usize,
    first_seed: u64,
    largest: usize,
    worst_count: usize,
    has_random: bool,
) -> impl Iterator<Item = Slot> {
    // A single case is a seed at the largest size. The `repeat:` line relies on that.
    let large = usize::from(has_random).min(cases);
    let worst = worst_count.min(cases - large);
    let others = if has_random { cases - large - worst } else { 0 };
    let tiny = others.min(SMALL).min(OPENING.saturating_sub(large + worst));

    let random = move |index: usize, size: usize, is_early: bool| Slot {
        origin: Origin::Generator { seed: first_seed.wrapping_add(index as u64), size },
        is_early,
    };
    let tiny_slots = (0..tiny).map(move |index| random(index, largest.min(index + 1), false));
    let worst_slots = (0..worst)
        .map(move |index| Slot { origin: Origin::Worst { index, size: largest }, is_early: true });
    let large_slot = (large > 0).then(|| random(tiny, largest, true));
    let later = (tiny + 1..).zip(growing(others - tiny, largest));
    let later_slots = later.map(move |(index, size)| random(index, size, false));
    tiny_slots.chain(worst_slots).chain(large_slot).chain(later_slots)
}

/// The validator's cases, which follow those. With no `scale`, they are large ones and then tiny
/// ones. The tiny ones come last, because a reference is more often wrong at the smallest sizes.
pub fn validated(
    cases: usize,
    first_seed: u64,
    has_random: bool,
    scale: Option<Scale>,
) -> impl ExactSizeIterator<Item = Slot> {
    let count = match scale {
        // A single case is a seed of the generator.
        None if has_random => {
            cases.saturating_sub(1).min(FULL_SEEDS as usize + TINY_CASES.max(cases / 3))
        }
        _ => cases,
    };
    let large = count.min(FULL_SEEDS as usize);
    (0..count).map(move |index| {
        let scale = match scale {
            Some(scale) => scale,
            None if index < large => Scale::Full,
            None => Scale::Narrow((1 + (index - large) * TINY_SIZE / (count - large)) as u64),
        };
        let seed = first_seed.wrapping_add(index as u64);
        Slot { origin: Origin::Validator { seed, scale }, is_early: false }
    })
}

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
pub fn growing(cases: usize, largest: usize) -> impl Iterator<Item = usize> {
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
                let sizes: Vec<_> = growing(cases, largest).collect();
                assert!(sizes.is_sorted());
                assert_eq!((sizes.len(), sizes[cases - 1]), (cases, largest));
            }
            assert_eq!(growing(500, largest).next(), Some(1));
        }
    }

    #[test]
    fn the_opening_has_tiny_cases_then_each_worst_one_and_the_largest_size() {
        for (cases, worst_count) in [(20, 0), (100, 1), (100, 17), (500, 3)] {
            let slots = Vec::from_iter(generated(cases, 1, 500, worst_count, true));
            assert_eq!(
                (slots.len(), slots[0].origin.size(), slots[1].origin.size()),
                (cases, Some(1), Some(2))
            );
            let large = Vec::from_iter(slots[..20].iter().filter(|slot| slot.is_early));
            assert!(large.iter().all(|slot| slot.origin.size() == Some(500)));
            let (seed, worst) = large.split_last().unwrap();
            assert!(worst
                .iter()
                .map(|slot| slot.origin)
                .eq((0..worst_count).map(|index| Origin::Worst { index, size: 500 })));
            assert!(matches!(seed.origin, Origin::Generator { .. }));
        }
    }

    #[test]
    fn a_hundred_cases_have_at_most_six_near_the_largest_size() {
        let large =
            generated(100, 1, 500, 0, true).filter(|slot| slot.origin.size() > Some(400)).count();
        assert!((2..=6).contains(&large), "{large}");
    }

    #[test]
    fn the_validators_tiny_inputs_come_last() {
        let sizes = |cases, has_random| {
            Vec::from_iter(validated(cases, 1, has_random, None).map(|slot| slot.origin.size()))
        };
        let usual = sizes(100, true);
        let (large, tiny) = usual.split_at(FULL_SEEDS as usize);
        assert!(large.iter().all(Option::is_none) && tiny.is_sorted());
        assert_eq!((tiny.len(), tiny[0], tiny[35]), (36, Some(1), Some(10)));
        assert_eq!((sizes(1, true), sizes(1, false)), (vec![], vec![None]));
    }

    #[test]
    fn a_few_cases_repeat_a_seed_or_a_worst_case() {
        let origins = |cases, has_random| {
            Vec::from_iter(generated(cases, 7, 9, 3, has_random).map(|slot| slot.origin))
        };
        let (seed, worst) =
            (Origin::Generator { seed: 7, size: 9 }, |index| Origin::Worst { index, size: 9 });
        assert_eq!(origins(1, true), [seed]);
        assert_eq!(origins(3, true), [worst(0), worst(1), seed]);
        assert_eq!(origins(9, false), [0, 1, 2].map(worst));
    }
}
