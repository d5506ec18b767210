//! Prints some random rooms whose sides are at most SIZE.

use boj_core::Output;
use cheating::room::MAX_SIDE;
use fastrand::Rng;

/// Up to this size, half of the rooms are made to be short counterexamples.
const SMALL: usize = 6;
/// The most cells in one input. Only an input with a single room can have more.
const MOST_CELLS: usize = 20 * 80 * 80;

fn main() {
    boj_core::generate(rooms);
}

pub fn rooms(seed: u64, size: usize, output: &mut Output) {
    let mut rng = Rng::with_seed(seed);
    let most = size.min(MAX_SIDE);
    // Rooms of different sizes catch a program that keeps state from one room to the next.
    // We also need many rooms, because few of them show a small mistake in the matching.
    let count = if rng.u8(..3) == 0 { 1 } else { rng.usize(2..=most * most + 1) };
    let count = count.min(MOST_CELLS / (most * most)).max(1);
    writeln!(output, "{count}");
    for _ in 0..count {
        let [mut rows, columns] =
            [(); 2].map(|()| if rng.bool() { most } else { rng.usize(1..=most) });
        let mut percent_broken = [10, 0, 3, 15, 20, 25, 30, 35, 50, 80][rng.usize(..10)];
        // The smallest rooms that fool a greedy method have few rows, and some broken seats.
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
