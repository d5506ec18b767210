//! A piece is at most four rows tall, so the board streams past and only four rows
//! are kept. The placements overlap so much that 27 additions and maxima try them
//! all around one cell, and a vector register does that for 16 cells at once.
//! A stretch of a row that cannot beat the best so far is skipped.
//!
//! The edges need no care: the board has a border of zeros. What a piece that hangs
//! over the edge covers on the board is connected, so it can be grown into a whole
//! piece there, which is worth no less, since no value is negative.

use crate::board::{read_row, Size};
use crate::sums::FourRows;
use boj_core::{Input, Output, Result};

/// Reads a board with sides up to 5,000 and values up to 1000, and prints the largest sum.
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
