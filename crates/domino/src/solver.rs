//! Dynamic programming over subsets of columns, in O(N * 2^N) steps.
//!
//! We can find the sign of a score without counting cycles. An *inversion* is a pair of
//! rows in which the upper row's cell is further right than the lower row's cell.
//!
//! - The main diagonal has N cycles and no inversions. So its sign is +1 if N is odd, and
//!   -1 if N is even.
//! - If two rows swap their columns, one cycle splits or two cycles join. So the sign flips.
//!   The number of inversions also changes, from even to odd or from odd to even.
//!
//! Such swaps can turn the diagonal into any choice. So the sign of a choice is the sign
//! of the diagonal, times -1 for each inversion.
//!
//! Now choose the cells from the top row down. The inversions that a row adds depend only
//! on the *set* of columns that the rows above it took, and not on their order. So one
//! entry of a table for each set is enough. In the repository, the lesson
//! `crates/domino/README.md` fills such a table for a small board.

use crate::board::Board;
use crate::table::{extremes_by_columns, MAX_SIDE};
use boj_core::{Input, Output, Result};

/// Reads a board of side 1 to 19, and prints its lowest and highest score.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = Board::read(input, MAX_SIDE)?;
    let table = extremes_by_columns(&board);
    // The last entry is for the set of all columns.
    let [lowest, highest] = table[table.len() - 1];
    writeln!(output, "{lowest}\n{highest}");
    Ok(())
}
