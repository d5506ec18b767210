//! The textbook method: dynamic programming over bitmasks, one column at a time.
//!
//! A bitmask stores a set of rows in one integer: bit `r` is 1 if row `r` is in the set.
//! So `0b101` means rows 0 and 2.
//!
//! Students in the same column are never rivals. So when we fill a column, only the
//! students in the previous column matter. A column has at most 2^N sets of seats, and we
//! try each with at most 2^N sets of the previous column. A room costs O(M * 4^N).

use crate::format::{seat_alphabet, MAX_ROOMS, MAX_SIDE};
use boj_core::bits::submasks;
use boj_core::{Input, Output, Result};

/// The time grows exponentially with the rows, so this method is for 1014 but not 11014.
const MAX_ROWS: usize = 12;

/// Reads rooms of up to 12 rows, and prints how many students each can seat.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let alphabet = seat_alphabet();
    for _ in 0..input.size_in(0..=MAX_ROOMS, "a count of rooms")? {
        let rows = input.size_in(1..=MAX_ROWS, "N")?;
        let columns = input.size_in(1..=MAX_SIDE, "M")?;
        let mut is_seat = vec![vec![false; columns]; rows];
        for row in &mut is_seat {
            input.cell_row(row, &alphabet)?;
        }
        writeln!(output, "{}", most_students(&is_seat));
    }
    Ok(())
}

/// The answer for one room, given as `is_seat[row][column]`.
fn most_students(is_seat: &[Vec<bool>]) -> u32 {
    let (rows, columns) = (is_seat.len(), is_seat[0].len());
    // `best[taken]` is the most students in the columns so far, if the students of the
    // latest column sit in exactly the rows `taken`.
    let mut best = vec![0; 1 << rows];
    let mut previous_seats = 0;
    for column in 0..columns {
        let seats = seats_in_column(is_seat, column);
        let mut next = vec![0; 1 << rows];
        // `submasks` gives every subset of a bitmask, including the empty set.
        for taken in submasks(seats) {
            // A student's rivals in the previous column are in the same row, one row behind
            // and one row in front. `& !rival_rows` removes those rows from a set.
            let rival_rows = taken | (taken << 1) | (taken >> 1);
            let allowed = submasks(previous_seats & !rival_rows);
            let most_before = allowed.map(|previous| best[previous]).max().unwrap_or(0);
            next[taken] = most_before + taken.count_ones();
        }
        best = next;
        previous_seats = seats;
    }
    best.into_iter().max().unwrap_or(0)
}

/// The bitmask of the rows that have a seat in `column`.
fn seats_in_column(is_seat: &[Vec<bool>], column: usize) -> usize {
    (0..is_seat.len()).filter(|&row| is_seat[row][column]).map(|row| 1 << row).sum()
}
