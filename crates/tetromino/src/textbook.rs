//! The textbook method: from every cell, a depth-first walk of four cells, plus the T.
//!
//! A walk enters and leaves each cell once, so no cell of it joins more than two
//! others. The middle of a T joins three: no walk draws it.

use crate::board;
use boj_core::{Input, Output, Result};

type Board = [Vec<u16>];
type Cell = (usize, usize);

/// Reads a board with sides up to 5,000 and values from 0 to 1000, and prints the largest sum.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = board::read_all(input)?;
    let mut best = 0;
    for row in 0..board.len() {
        for cell in (0..board[row].len()).map(|column| (row, column)) {
            best = best.max(best_walk(&board, cell, cell, 4).unwrap_or(0));
            best = best.max(best_t(&board, cell).unwrap_or(0));
        }
    }
    writeln!(output, "{best}");
    Ok(())
}

/// The best walk of `length` cells from `cell`. Four cells are too few to close a
/// loop, so it is enough never to step straight back.
fn best_walk(board: &Board, previous: Cell, cell: Cell, length: usize) -> Option<u16> {
    if length == 1 {
        return Some(value(board, cell));
    }
    let onward = neighbours(board, cell).filter(|&next| next != previous);
    let rest = onward.filter_map(|next| best_walk(board, cell, next, length - 1)).max()?;
    Some(value(board, cell) + rest)
}

/// A T is its middle and three of that cell's neighbours.
fn best_t(board: &Board, middle: Cell) -> Option<u16> {
    let mut arms: Vec<u16> = neighbours(board, middle).map(|arm| value(board, arm)).collect();
    arms.sort_unstable();
    let best_three = arms.rchunks_exact(3).next()?;
    Some(value(board, middle) + best_three.iter().sum::<u16>())
}

fn neighbours(board: &Board, (row, column): Cell) -> impl Iterator<Item = Cell> + '_ {
    // A step off the top or the left wraps around to a huge index.
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    let around = [(up, column), (row + 1, column), (row, left), (row, column + 1)];
    around.into_iter().filter(|&(row, column)| row < board.len() && column < board[0].len())
}

fn value(board: &Board, (row, column): Cell) -> u16 {
    board[row][column]
}
