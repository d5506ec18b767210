//! Draws a best piece on the board.

use boj_core::{Input, Output, Result};
use itertools::{izip, Itertools};
use std::ops::Range;
use tetromino::placements::{extent, placements, Placement};

/// The most rows or columns that are drawn.
const VIEW: usize = 10;

fn main() {
    boj_core::run(explain);
}

pub fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = tetromino::board::read_all(input)?;
    let (letter, cells) = best_piece(&board).ok_or("no tetromino fits")?;
    let values = cells.map(|(row, column)| board[row][column]);
    let sum: u16 = values.iter().sum();
    writeln!(
        output,
        "Largest sum: {} = {sum}, under the {letter} piece",
        values.iter().join(" + ")
    );

    let (rows, columns) = (view(cells[1].0, board.len()), view(cells[1].1, board[0].len()));
    if rows.len() < board.len() || columns.len() < board[0].len() {
        writeln!(output, "Cropped from {} rows and {} columns", board.len(), board[0].len());
    }
    let header = columns.clone().map(|column| format!(" {:4} ", column + 1)).join("");
    writeln!(output, "     |{}\n-----+{}", header.trim_end(), "-".repeat(header.len()));
    for row in rows {
        let mut line = columns.clone().map(|column| match cells.contains(&(row, column)) {
            true => format!("{:>6}", format!("[{}]", board[row][column])),
            false => format!("{:5} ", board[row][column]),
        });
        writeln!(output, "{:4} |{}", row + 1, line.join("").trim_end());
    }
    Ok(())
}

/// The letter and the cells of the first piece with the largest sum.
fn best_piece(board: &[Vec<u16>]) -> Option<(char, Placement)> {
    let (mut best, mut piece) = (-1, None);
    for (letter, placement) in placements() {
        let (height, width) = extent(&placement);
        if height > board.len() || width > board[0].len() {
            continue;
        }
        for top in 0..=board.len() - height {
            // The piece's sum at each position in this row. The compiler uses SIMD for this loop.
            let [a, b, c, d] = placement.map(|(row, column)| &board[top + row][column..]);
            let sums = izip!(a, b, c, d).map(|(&a, &b, &c, &d)| [a, b, c, d].map(i32::from));
            let mut sums = sums.map(|[a, b, c, d]| a + b + c + d);
            let highest = sums.clone().fold(0, i32::max);
            if highest > best {
                let left = sums.position(|sum| sum == highest)?;
                best = highest;
                piece = Some((letter, placement.map(|(row, column)| (top + row, left + column))));
            }
        }
    }
    piece
}

/// The rows or columns to draw: those near `middle`, on a side of this `length`.
fn view(middle: usize, length: usize) -> Range<usize> {
    let end = (middle + VIEW / 2).max(VIEW).min(length);
    end.saturating_sub(VIEW)..end
}
