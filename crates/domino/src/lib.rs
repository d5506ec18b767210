//! Baekjoon 1552: choose one cell in every row and column, for the lowest and highest score.
//!
//! A choice is a permutation, and its score is the product of its cells, negated
//! when it has an even number of cycles. Trying them all costs N!.
//!
//! But the sign does not need the cycles. Swapping the columns of two rows either
//! splits a cycle or joins two, so it flips the parity of the cycles, just as it
//! flips the parity of the inversions. The identity has N cycles and no inversion.
//! So the sign is (-1)^(N + 1) times -1 for each inversion, and a row's inversions
//! depend only on which columns the rows above it took: a table over sets of
//! columns does it in N * 2^N steps.

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod table;
pub mod textbook;

use board::Board;
use boj_core::{Input, Output, Result};

/// 9^19 is the last power of nine that fits an `i64`.
#[doc(hidden)]
pub const MAX_SIDE: usize = 19;

/// Reads a board of side 1 to 19, and prints its lowest and highest score.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = Board::read(input, MAX_SIDE)?;
    let table = table::extremes_by_columns(&board);
    let [lowest, highest] = table[table.len() - 1];
    writeln!(output, "{lowest}\n{highest}");
    Ok(())
}
