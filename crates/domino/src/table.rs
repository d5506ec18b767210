//! The table of the dynamic programming. It has one entry for each set of columns.
//!
//! A set is stored as a bitmask: bit `c` is 1 if column `c` is in the set. So `0b101` means
//! columns 0 and 2. The bitmask is also the set's index in the table.

use crate::board::Board;
use boj_core::bits::set_bits;

/// A score can be as large as 9^N, and 9^19 is the last power of 9 that fits in an `i64`.
pub const MAX_SIDE: usize = 19;

/// For each set of k columns: the lowest and the highest product, with its sign, when the
/// first k rows take exactly those columns.
///
/// We keep both, because a negative factor turns the lowest product into the highest.
pub fn extremes_by_columns(board: &Board) -> Vec<[i64; 2]> {
    let side = board.rows.len();
    let sets = 1 << side;
    let mut table = Vec::with_capacity(sets);
    // The empty set has no cells yet, so its product is only the sign of the diagonal.
    let diagonal_sign = if side % 2 == 1 { 1 } else { -1 };
    table.push([diagonal_sign, diagonal_sign]);
    for columns in 1..sets {
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for (column, factor) in last_row_choices(board, columns) {
            // The rows above took the other columns. That bitmask is smaller, so it is done.
            let other_columns = columns ^ (1 << column);
            for product in table[other_columns] {
                lowest = lowest.min(product * factor);
                highest = highest.max(product * factor);
            }
        }
        table.push([lowest, highest]);
    }
    table
}

/// The first k rows take the k `columns`. This gives each column that the last of these rows
/// can take, with its factor: the cell's value, times -1 for each inversion that it adds.
pub fn last_row_choices(board: &Board, columns: usize) -> impl Iterator<Item = (usize, i64)> + '_ {
    // Rows are numbered from 0, so `row` is also the number of rows above it.
    let row = columns.count_ones() as usize - 1;
    // `set_bits` goes from left to right, so `enumerate` counts the set's columns on the left.
    set_bits(columns).enumerate().map(move |(on_the_left, column)| {
        // Each other row above took a column on the right, which is one inversion.
        let inversions = row - on_the_left;
        let sign = if inversions % 2 == 1 { -1 } else { 1 };
        (column, sign * board.rows[row][column])
    })
}
