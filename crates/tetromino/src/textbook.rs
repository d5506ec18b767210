//! The textbook method: a depth-first search from every cell, and a separate check for the T.
//!
//! A *walk* goes from cell to neighbouring cell, and visits no cell twice. The walks of
//! four cells draw every placement of the I, the O, the L and the S.
//!
//! No walk draws a T. In a walk, each cell is joined to at most two others: the one before
//! it and the one after it. The middle of a T is joined to three.
//!
//! At most 4 * 3 * 3 = 36 walks start at one cell, so the search takes O(N * M) steps.

use crate::board;
use boj_core::{Input, Output, Result};

type Board = [Vec<u16>];
/// A row and a column.
type Cell = (usize, usize);

/// Reads a board with sides up to 5,000 and values from 0 to 1000, and prints the largest sum.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = board::read_all(input)?;
    let mut best = 0;
    for row in 0..board.len() {
        for column in 0..board[row].len() {
            let cell = (row, column);
            // The first cell of a walk has no previous cell, so we pass the cell itself.
            best = best.max(best_walk(&board, cell, cell, 4).unwrap_or(0));
            best = best.max(best_t(&board, cell).unwrap_or(0));
        }
    }
    writeln!(output, "{best}");
    Ok(())
}

/// The largest sum of a walk that starts at `cell` and has `length` cells, if one fits.
///
/// We need no list of visited cells. It is enough not to step back to `previous`, because
/// any other way back to a cell takes four steps, and a walk has only three.
fn best_walk(board: &Board, previous: Cell, cell: Cell, length: usize) -> Option<u16> {
    if length == 1 {
        return Some(value(board, cell));
    }
    let next_cells = neighbours(board, cell).filter(|&next| next != previous);
    let rest = next_cells.filter_map(|next| best_walk(board, cell, next, length - 1)).max()?;
    Some(value(board, cell) + rest)
}

/// The largest sum of a T around `middle`, if one fits: that cell and its best three neighbours.
fn best_t(board: &Board, middle: Cell) -> Option<u16> {
    let mut arms: Vec<u16> = neighbours(board, middle).map(|arm| value(board, arm)).collect();
    if arms.len() < 3 {
        return None;
    }
    arms.sort_unstable();
    let best_three = &arms[arms.len() - 3..];
    Some(value(board, middle) + best_three.iter().sum::<u16>())
}

/// The cells above, below, left and right of a cell, if they are on the board.
fn neighbours(board: &Board, (row, column): Cell) -> impl Iterator<Item = Cell> + '_ {
    // `wrapping_sub` turns 0 - 1 into a huge index, which the filter then removes.
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    let around = [(up, column), (row + 1, column), (row, left), (row, column + 1)];
    around.into_iter().filter(|&(row, column)| row < board.len() && column < board[0].len())
}

fn value(board: &Board, (row, column): Cell) -> u16 {
    board[row][column]
}
