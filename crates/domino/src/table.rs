//! The table over sets of columns.

use crate::board::Board;
use boj_core::bits::set_bits;

/// 9^19 is the last power of nine that fits an `i64`.
pub const MAX_SIDE: usize = 19;

/// For each set of k columns, the lowest and highest signed product that the first
/// k rows can make of them. The last entry, for all columns, is the answer.
///
/// Both extremes are needed, because a negative factor turns one into the other.
pub fn extremes_by_columns(board: &Board) -> Vec<[i64; 2]> {
    let side = board.rows.len();
    let mut table = Vec::with_capacity(1 << side);
    table.push([if side % 2 == 1 { 1 } else { -1 }; 2]);
    for columns in 1..1 << side {
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for (column, factor) in last_row_choices(board, columns) {
            for product in table[columns ^ (1 << column)] {
                lowest = lowest.min(product * factor);
                highest = highest.max(product * factor);
            }
        }
        table.push([lowest, highest]);
    }
    table
}

/// With k `columns` taken, each column that the k-th row may have, and its signed value.
pub fn last_row_choices(board: &Board, columns: usize) -> impl Iterator<Item = (usize, i64)> + '_ {
    let above = columns.count_ones() as usize - 1;
    set_bits(columns).enumerate().map(move |(to_the_left, column)| {
        // Every row above that took a column further right makes one inversion.
        let sign = if (above - to_the_left) & 1 == 0 { 1 } else { -1 };
        (column, sign * board.rows[above][column])
    })
}
