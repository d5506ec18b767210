//! Draws a choice with the lowest score, and one with the highest.

use boj_core::permutation::cycles;
use boj_core::{Input, Output, Result};
use domino::board::Board;
use domino::table::{extremes_by_columns, last_row_choices, MAX_SIDE};
use itertools::Itertools;

fn main() {
    boj_core::run(explain);
}

pub fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    let board = Board::read(input, MAX_SIDE)?;
    let table = extremes_by_columns(&board);
    let [lowest, highest] = table[table.len() - 1];
    writeln!(output, "Lowest score: {lowest}");
    draw(&board, &choice_with(lowest, &board, &table), output);
    writeln!(output, "\nHighest score: {highest}");
    draw(&board, &choice_with(highest, &board, &table), output);
    Ok(())
}

/// Finds each row's column in a choice with this `score`, from the last row to the first.
fn choice_with(mut score: i64, board: &Board, table: &[[i64; 2]]) -> Vec<usize> {
    let mut choice = vec![0; board.rows.len()];
    let mut columns = table.len() - 1;
    for chosen in choice.iter_mut().rev() {
        (*chosen, score) = last_step(score, columns, board, table);
        columns ^= 1 << *chosen;
    }
    choice
}

/// How the entry for `columns` got `score`: the last row's column, and the product before it.
fn last_step(score: i64, columns: usize, board: &Board, table: &[[i64; 2]]) -> (usize, i64) {
    for (column, factor) in last_row_choices(board, columns) {
        for before in table[columns ^ (1 << column)] {
            if before * factor == score {
                return (column, before);
            }
        }
    }
    unreachable!("each entry of the table comes from an earlier one")
}

fn draw(board: &Board, choice: &[usize], output: &mut Output) {
    for (row, &chosen) in board.rows.iter().zip(choice) {
        let mut cells = row.iter().enumerate().map(|(column, value)| match column == chosen {
            true => format!("[{value:2}]"),
            false => format!(" {value:2} "),
        });
        writeln!(output, "  {}", cells.join("").trim_end());
    }
    let arrows =
        |cycle: Vec<usize>| cycle.iter().chain(&cycle[..1]).map(|row| row + 1).join(" -> ");
    let cycles = cycles(choice).map(arrows).collect_vec();
    let values = board.rows.iter().zip(choice).map(|(row, &column)| row[column]).collect_vec();
    let product: i64 = values.iter().product();
    writeln!(output, "  cycles:  {}", cycles.join(", "));
    writeln!(output, "  product: {} = {product}", values.iter().join(" * "));
    match cycles.len() {
        1 => writeln!(output, "  sign:    + (1 cycle, odd)"),
        count if count % 2 == 1 => writeln!(output, "  sign:    + ({count} cycles, odd)"),
        count => writeln!(output, "  sign:    - ({count} cycles, even)"),
    }
}
