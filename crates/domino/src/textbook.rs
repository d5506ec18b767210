//! The textbook method: try every choice, and count its cycles.
//!
//! We write a choice as a list, in which row `i` takes column `choice[i]`. Each column
//! appears once, so the list is a permutation of `0..N`. There are N! permutations, and
//! scoring one takes O(N) steps.

use crate::board::Board;
use boj_core::permutation::{cycles, permutations};
use boj_core::{Input, Output, Result};
use itertools::Itertools;

/// Trying 10! permutations takes about a second.
const MAX_SIDE: usize = 10;

/// Reads a board of side 1 to 10, and prints its lowest and highest score.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = Board::read(input, MAX_SIDE)?;
    let scores = permutations(board.rows.len()).map(|choice| score(&board, &choice));
    // `minmax` comes from the itertools crate. It finds both extremes in one pass.
    let (lowest, highest) = scores.minmax().into_option().expect("every board has a choice");
    writeln!(output, "{lowest}\n{highest}");
    Ok(())
}

/// The score when row `i` takes column `choice[i]`.
fn score(board: &Board, choice: &[usize]) -> i64 {
    let product: i64 = board.rows.iter().zip(choice).map(|(row, &column)| row[column]).product();
    match cycles(choice).count() % 2 {
        0 => -product,
        _ => product,
    }
}
