//! A room as one flat list of cells, with a wall of broken seats around it.
//!
//! Because of the wall, all six neighbours of a seat are in the list. So no code needs a
//! special case for the edge of the room. These are the indices for 2 rows and 4 columns:
//!
//! ```text
//!  0   1    2  3  4  5    6        the front wall
//!      7 |  8  9 10 11 | 12        row 0
//!     13 | 14 15 16 17 | 18        row 1
//!     19   20 21 22 23   24 ...    the back wall
//! ```

use crate::format::seat_alphabet;
pub use crate::format::{MAX_ROOMS, MAX_SIDE};
use boj_core::{Alphabet, Input, Result};

/// Wall cells at the start of the list. One is the front-left corner, and the other
/// makes the index of column 0 even.
const START_PADDING: usize = 2;
/// Wall cells after the back wall, so that reading two cells at a time stays in the list.
const END_PADDING: usize = 4;

/// One room of the input.
pub struct Room {
    pub rows: usize,
    pub columns: usize,
    /// Add this to a cell's index to get the cell behind it. It is 6 in the picture.
    /// It is always even, so the cells of even columns have even indices.
    pub stride: usize,
    /// One entry for each cell. It is `false` for broken seats and for the wall.
    pub is_seat: Vec<bool>,
    /// The number of seats in the even columns, and the number in the odd columns.
    pub seats: [usize; 2],
    alphabet: Alphabet<bool>,
}

impl Default for Room {
    fn default() -> Room {
        let alphabet = seat_alphabet();
        Room { rows: 0, columns: 0, stride: 0, is_seat: Vec::new(), seats: [0, 0], alphabet }
    }
}

impl Room {
    /// Replaces this room with the next one in the input, which may have up to `max_rows` rows.
    pub fn read(&mut self, input: &mut Input, max_rows: usize) -> Result<()> {
        let rows = input.size_in(1..=max_rows, "N")?;
        let columns = input.size_in(1..=MAX_SIDE, "M")?;
        self.read_cells(input, rows, columns)
    }

    /// Reads the part of a room that comes after its size.
    pub(crate) fn read_cells(
        &mut self,
        input: &mut Input,
        rows: usize,
        columns: usize,
    ) -> Result<()> {
        self.rows = rows;
        self.columns = columns;
        // One wall cell between two rows is enough. We add a second if the stride would be odd.
        self.stride = if columns % 2 == 1 { columns + 1 } else { columns + 2 };
        let rows_with_walls = rows + 2;
        self.is_seat.clear();
        self.is_seat.resize(START_PADDING + rows_with_walls * self.stride + END_PADDING, false);
        for row in 0..rows {
            let first = self.cell(row, 0);
            input.cell_row(&mut self.is_seat[first..first + columns], &self.alphabet)?;
        }
        let (mut even, mut odd) = (0, 0);
        for two_cells in self.is_seat.chunks_exact(2) {
            even += usize::from(two_cells[0]);
            odd += usize::from(two_cells[1]);
        }
        self.seats = [even, odd];
        Ok(())
    }

    /// The index of a cell in the list. The front wall comes before row 0.
    pub fn cell(&self, row: usize, column: usize) -> usize {
        START_PADDING + (row + 1) * self.stride + column
    }

    /// The six cells where the rivals of `seat` can be, from front to back.
    /// Some of them may be broken seats or wall.
    pub fn rivals(&self, seat: usize) -> [usize; 6] {
        let (front, back) = (seat - self.stride, seat + self.stride);
        [front - 1, front + 1, seat - 1, seat + 1, back - 1, back + 1]
    }
}
