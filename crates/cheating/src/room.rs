//! The room, and how it is written.

use boj_core::{Alphabet, Input, Result};

pub const MAX_ROOMS: usize = 1_000_000;
pub const MAX_SIDE: usize = 1000;

/// A room's cells in one flat list, row by row, inside a wall of broken seats.
pub struct Room {
    pub rows: usize,
    pub columns: usize,
    /// From a cell to the one behind it. It is even, so a cell's parity tells its column's.
    pub stride: usize,
    pub is_seat: Vec<bool>,
    /// How many seats the even and the odd columns have.
    pub seats: [usize; 2],
    alphabet: Alphabet<bool>,
}

impl Default for Room {
    fn default() -> Room {
        let alphabet = Alphabet::new("'.' or 'x'", |cell| match cell {
            b'.' => Some(true),
            b'x' | b'X' => Some(false),
            _ => None,
        });
        Room { rows: 0, columns: 0, stride: 0, is_seat: Vec::new(), seats: [0, 0], alphabet }
    }
}

impl Room {
    /// Becomes the next room of the input, which may have up to `max_rows` rows.
    pub fn read(&mut self, input: &mut Input, max_rows: usize) -> Result<()> {
        self.rows = input.number_in(1..=max_rows, "N")?;
        self.columns = input.number_in(1..=MAX_SIDE, "M")?;
        // One row's right wall is the next row's left wall.
        self.stride = (self.columns + 2) & !1;
        self.is_seat.clear();
        // The wall behind is a few cells longer, for the matching reads two at a time.
        self.is_seat.resize(self.cell(self.rows + 1, 4), false);
        for row in 0..self.rows {
            let first = self.cell(row, 0);
            let cells = &mut self.is_seat[first..][..self.columns];
            input.cell_row(cells, &self.alphabet)?;
        }
        let count = |[even, odd]: [usize; 2], two: &[bool]| {
            [even + usize::from(two[0]), odd + usize::from(two[1])]
        };
        self.seats = self.is_seat.chunks_exact(2).fold([0, 0], count);
        Ok(())
    }

    pub fn cell(&self, row: usize, column: usize) -> usize {
        (row + 1) * self.stride + column + 2
    }

    /// The six cells that cannot be taken along with `seat`, from front to back.
    pub fn rivals(&self, seat: usize) -> [usize; 6] {
        let (front, back) = (seat - self.stride, seat + self.stride);
        [front - 1, front + 1, seat - 1, seat + 1, back - 1, back + 1]
    }
}
