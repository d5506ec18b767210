//! Runs `explain` on generated inputs, and helps a test to parse the drawings.

use crate::{Ran, Solve};
use boj_core::Output;
use itertools::Itertools;

pub type Generate = fn(u64, usize, &mut Output);

/// Generated inputs of these `sizes`, each with the solver's answers and the picture.
pub fn pictures(
    generate: Generate,
    [solve, explain]: [Solve; 2],
    sizes: &[usize],
) -> Vec<(String, Vec<i64>, String)> {
    let picture = |(&size, seed): (&usize, u64)| {
        let write = |_: &mut boj_core::Input, output: &mut Output| {
            generate(seed, size, output);
            Ok(())
        };
        let input = boj_core::answer(write, std::io::empty()).unwrap();
        let [answers, picture] =
            [solve, explain].map(|program| Ran::locally(program, input.as_bytes()).exits(0).stdout);
        (input, numbers(&answers), picture)
    };
    sizes.iter().cartesian_product(0..20).map(picture).collect()
}

/// All the integers in `text`.
pub fn numbers(text: &str) -> Vec<i64> {
    text.split(|next: char| !next.is_ascii_digit() && next != '-')
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// For each `[` in `line`, how many numbers come before it.
pub fn marked(line: &str) -> Vec<usize> {
    line.match_indices('[').map(|(at, _)| numbers(&line[..at]).len()).collect()
}
