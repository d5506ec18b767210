//! Prints a few rooms with sides of SIZE at most.

use boj_core::Output;
use cheating::room::MAX_SIDE;
use fastrand::Rng;

/// Up to this size, half of the rooms are made to be short counterexamples.
const SMALL: usize = 6;
/// An input has no more cells than 20 rooms of 80 by 80, unless one room does.
const MOST_CELLS: usize = 20 * 80 * 80;

fn main() {
    boj_core::generate(rooms);
}

pub fn rooms(seed: u64, size: usize, output: &mut Output) {
    let mut rng = Rng::with_seed(seed);
    let most = size.min(MAX_SIDE);
    // Several rooms of different sizes catch state that is kept from one to the next.
    // And it takes many to meet one that shows a slip deep in the search for a matching.
    let count = if rng.u8(..3) == 0 { 1 } else { rng.usize(2..=most * most + 1) };
    let count = count.min(MOST_CELLS / (most * most)).max(1);
    writeln!(output, "{count}");
    for _ in 0..count {
        let [mut rows, columns] =
            [(); 2].map(|()| if rng.bool() { most } else { rng.usize(1..=most) });
        let mut percent_broken = [10, 0, 3, 15, 20, 25, 30, 35, 50, 80][rng.usize(..10)];
        // The smallest rooms that fool a greedy method are low, with a few broken seats.
        if most <= SMALL && rng.bool() {
            (rows, percent_broken) = (rng.usize(2..=3).min(most), 30);
        }
        writeln!(output, "{rows} {columns}");
        for _ in 0..rows {
            let cell = |_| {
                if rng.u8(..100) < percent_broken {
                    'x'
                } else {
                    '.'
                }
            };
            writeln!(output, "{}", (0..columns).map(cell).collect::<String>());
        }
    }
}
