//! Baekjoon 14500: lay one tetromino on a board of numbers, to cover the largest sum.
//!
//! A piece is at most four rows tall, so the board streams past and only four rows
//! are kept. The 19 placements overlap so much that 21 additions and maxima try them
//! all around one cell, and a vector register does that for 16 cells at once.
//! A stretch of a row that cannot beat the best so far is skipped.
//!
//! The edges need no care: the board has a border of zeros. What a piece that hangs
//! over the edge covers on the board is connected, so it can be grown into a whole
//! piece there, which is worth no less, since no value is negative.

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod placements;
mod sums;
pub mod textbook;

use board::Size;
use boj_core::{Input, Output, Result};
use sums::Window;

/// Reads a board with sides up to 5,000 and values from 0 to 1000, and prints the largest sum.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let size = Size::read(input)?;
    let mut window = Window::new(size.columns);
    for _ in 0..size.rows {
        board::read_row(input, window.next_row())?;
        window.slide();
    }
    writeln!(output, "{}", window.finish());
    Ok(())
}
