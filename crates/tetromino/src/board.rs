//! The board, and how it is written.

use boj_core::{Input, Result};

pub const MAX_SIDE: usize = 5000;
pub const MAX_VALUE: u16 = 1000;

/// The sides of a board on which some piece fits.
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn read(input: &mut Input) -> Result<Size> {
        let rows = input.number_in(1..=MAX_SIDE, "N")?;
        let columns = input.number_in(1..=MAX_SIDE, "M")?;
        // Any four connected cells are a tetromino.
        if rows * columns < 4 {
            let wanted = "a board that a tetromino fits, of 4 cells or more";
            return Err(format!("expected {wanted}, found {rows} by {columns}").into());
        }
        Ok(Size { rows, columns })
    }
}

pub fn read_row(input: &mut Input, row: &mut [u16]) -> Result<()> {
    input.number_row(row, 0..=MAX_VALUE, "a value")
}

/// The whole board at once, for the methods that roam it.
pub fn read_all(input: &mut Input) -> Result<Vec<Vec<u16>>> {
    let size = Size::read(input)?;
    let mut board = Vec::new();
    for _ in 0..size.rows {
        let mut row = vec![0; size.columns];
        read_row(input, &mut row)?;
        board.push(row);
    }
    Ok(board)
}
