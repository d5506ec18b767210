//! Draws a best piece on the board.

use boj_core::{Input, Output, Result};
use itertools::{iproduct, Itertools};
use std::cmp::Reverse;
use std::ops::Range;
use tetromino::placements::{extent, placements, Placement};

/// The most rows or columns that are drawn.
const VIEW: usize = 10;

fn main() {
    boj_core::run(explain);
}

fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = tetromino::board::read(input)?;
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

/// The letter and the cells of a piece with the largest sum.
fn best_piece(board: &[Vec<u16>]) -> Option<(char, Placement)> {
    let pieces = placements().into_iter().flat_map(|(letter, placement)| {
        let (rows, columns) = extent(&placement);
        let corners = iproduct!(rows..=board.len(), columns..=board[0].len());
        corners.map(move |(bottom, right)| {
            (letter, placement.map(|(row, column)| (bottom - rows + row, right - columns + column)))
        })
    });
    pieces.min_by_key(|(_, cells)| {
        Reverse(cells.iter().map(|&(row, column)| board[row][column]).sum::<u16>())
    })
}

/// The rows or columns to draw, out of `length`, around `middle`.
fn view(middle: usize, length: usize) -> Range<usize> {
    let end = (middle + VIEW / 2).max(VIEW).min(length);
    end.saturating_sub(VIEW)..end
}
