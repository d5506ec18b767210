//! Prints some random rooms whose sides are at most SIZE.
//!
//! An input is about as hard as the contest's own data. That has 20 rooms, and few of its large
//! rooms are nearly empty. A harder input would reject programs that the judge accepts.

use boj_core::Output;
use cheating::room::MAX_SIDE;
use fastrand::Rng;

/// Up to this size, half of the rooms are made to be short counterexamples.
const SMALL: usize = 6;
/// The most cells in one input. Only an input with a single room can have more.
const MOST_CELLS: usize = MOST_LARGE_ROOMS * 80 * 80;
/// The most rooms in one input, from size `LARGE` on.
const MOST_LARGE_ROOMS: usize = 20;
const LARGE: usize = 10;
/// A room is open if fewer than this percentage of its seats are broken. Such rooms are the slowest.
const OPEN: u8 = 20;
/// Once an input has this many cells in open rooms, its later rooms are not open.
const MOST_OPEN_CELLS: usize = 80 * 80;

fn main() {
    boj_core::generate(rooms);
}

pub fn rooms(seed: u64, size: usize, output: &mut Output) {
    let mut rng = Rng::with_seed(seed);
    let most = size.min(MAX_SIDE);
    // An empty room gives the deepest recursion, and a random room is rarely both empty and large.
    if most > LARGE && seed % 4 == 1 {
        writeln!(output, "1\n{most} {most}");
        (0..most).for_each(|_| output.print_line(".".repeat(most)));
        return;
    }
    // Rooms of different sizes catch a program that keeps state from one room to the next.
    // We also need many rooms, because few of them show a small mistake in the matching.
    let most_rooms = if most < LARGE { most * most + 1 } else { MOST_LARGE_ROOMS };
    let count = if rng.u8(..3) == 0 { 1 } else { rng.usize(2..=most_rooms) };
    let count = count.min(MOST_CELLS / (most * most)).max(1);
    writeln!(output, "{count}");
    let mut open_cells = 0;
    for _ in 0..count {
        let [mut rows, columns] =
            [(); 2].map(|()| if rng.bool() { most } else { rng.usize(1..=most) });
        let mut percent_broken = [10, 0, 3, 15, 20, 25, 30, 35, 50, 80][rng.usize(..10)];
        // The smallest rooms that fool a greedy method have few rows, and some broken seats.
        if most <= SMALL && rng.bool() {
            (rows, percent_broken) = (rng.usize(2..=3).min(most), 30);
        }
        if percent_broken < OPEN && open_cells >= MOST_OPEN_CELLS {
            percent_broken = rng.u8(OPEN..100);
        } else if percent_broken < OPEN {
            open_cells += rows * columns;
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
