//! Prints the slowest kind of room known, with sides of SIZE. `bench` times it.
//!
//! It is nearly open, so no pair is forced. Its front half lacks seats in the even columns
//! and its back half in the odd ones, so spare seats are far from where they are needed.
//! Corridors, combs, rings and grids of small rooms were all faster.

use cheating::room::MAX_SIDE;

/// `bench` asks for seed 1. This makes it the slowest of 120 that were tried at side 1000.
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
