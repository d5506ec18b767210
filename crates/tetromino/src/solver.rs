//! Try all 19 placements at every cell, in O(N * M) steps. Four things make that fast:
//!
//! - A piece is at most four rows tall. So we keep only the last four rows that were read.
//! - The placements share most of their cells. So 27 operations (`+` and `max`) are enough
//!   to try all of them at one cell.
//! - The compiler uses SIMD instructions, which do one operation for up to 16 cells at once.
//! - We skip each part of a row that cannot beat the best sum so far.
//!
//! The board gets a border of zeros, so we never check whether a piece is inside it. A piece
//! that is partly outside cannot make the answer too large. Its cells on the board are
//! connected, so we could add neighbours to them until they are a whole piece on the board.
//! That piece has at least the same sum, because no value is negative.

use crate::board::{read_row, Size};
use crate::sums::FourRows;
use boj_core::{Input, Output, Result};

/// Reads a board with sides up to 5,000 and values from 0 to 1000, and prints the largest sum.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let size = Size::read(input)?;
    let mut rows = FourRows::new(size.columns);
    for _ in 0..size.rows {
        read_row(input, rows.next_row())?;
        rows.slide();
    }
    writeln!(output, "{}", rows.finish());
    Ok(())
}
