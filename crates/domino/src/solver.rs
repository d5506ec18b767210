//! The sign does not need the cycles. Swapping the columns of two rows either
//! splits a cycle or joins two, so it flips the parity of the cycles, just as it
//! flips the parity of the inversions. The identity has N cycles and no inversion.
//!
//! So the sign is (-1)^(N + 1) times -1 for each inversion, and a row's inversions
//! depend only on which columns the rows above it took: a table over sets of
//! columns does it in N * 2^N steps, where trying every choice costs N!.

use crate::board::Board;
use crate::table::{extremes_by_columns, MAX_SIDE};
use boj_core::{Input, Output, Result};

/// Reads a board of side 1 to 19, and prints its lowest and highest score.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = Board::read(input, MAX_SIDE)?;
    let table = extremes_by_columns(&board);
    let [lowest, highest] = table[table.len() - 1];
    writeln!(output, "{lowest}\n{highest}");
    Ok(())
}
