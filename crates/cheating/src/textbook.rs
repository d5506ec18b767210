//! The textbook method: column by column, over the set of seats taken in the last one.
//!
//! Students in one column never copy from each other, so any set of its seats will do,
//! and only the column before restricts it. At most 4^N steps a column.

use crate::room::{Room, MAX_ROOMS};
use boj_core::bits::submasks;
use boj_core::{Input, Output, Result};

const MAX_ROWS: usize = 12;

/// Reads rooms of up to 12 rows, and prints how many students each can seat.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut room = Room::default();
    for _ in 0..input.number_in(0..=MAX_ROOMS, "a count of rooms")? {
        room.read(input, MAX_ROWS)?;
        writeln!(output, "{}", most_students(&room));
    }
    Ok(())
}

fn most_students(room: &Room) -> u32 {
    // The most students so far, for each set of rows taken in the last column.
    let mut best = vec![0; 1 << room.rows];
    let mut last_seats = 0;
    for column in 0..room.columns {
        let rows = (0..room.rows).filter(|&row| room.is_seat[room.cell(row, column)]);
        let seats: usize = rows.map(|row| 1 << row).sum();
        let mut next = vec![0; best.len()];
        for taken in submasks(seats) {
            let in_sight = taken | (taken << 1) | (taken >> 1);
            let before = submasks(last_seats & !in_sight).map(|last| best[last]).max();
            next[taken] = before.unwrap_or(0) + taken.count_ones();
        }
        (best, last_seats) = (next, seats);
    }
    best.into_iter().max().unwrap_or(0)
}
