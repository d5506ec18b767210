//! Prints the slowest kind of room known, with sides of SIZE. `bench` times it.
//!
//! Few seats are broken, so almost every seat has several rivals to choose from. The front
//! half has more broken seats in its even columns, and the back half in its odd columns. So
//! the augmenting paths must go from one half to the other, and are long. Rooms in the shape
//! of corridors, combs, rings or grids of small rooms are all solved faster.

use cheating::room::MAX_SIDE;

/// This is added to the seed. `bench` asks for seed 1, which then gives the slowest of
/// 120 rooms of side 1000 that were timed.
const SHIFT: u64 = 91;

fn main() {
    boj_core::generate(|seed, size, output| {
        let (mut rng, side) =
            (fastrand::Rng::with_seed(seed.wrapping_add(SHIFT)), size.min(MAX_SIDE));
        writeln!(output, "1\n{side} {side}");
        for row in 0..side {
            let cell = |column: usize| {
                let odds = if (column % 2 == 1) == (2 * row >= side) { 2 } else { 1 };
                if rng.usize(..side) < odds {
                    'x'
                } else {
                    '.'
                }
            };
            writeln!(output, "{}", (0..side).map(cell).collect::<String>());
        }
    });
}
