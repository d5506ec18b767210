//! The textbook method: score every permutation by its cycles. N * N! steps.

use crate::board::Board;
use boj_core::permutation::{cycles, permutations};
use boj_core::{Input, Output, Result};

/// 10! permutations take about a second.
const MAX_SIDE: usize = 10;

/// Reads a board of side 1 to 10, and prints its lowest and highest score.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = Board::read(input, MAX_SIDE)?;
    let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
    for choice in permutations(board.rows.len()) {
        let score = score(&board, &choice);
        (lowest, highest) = (lowest.min(score), highest.max(score));
    }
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
