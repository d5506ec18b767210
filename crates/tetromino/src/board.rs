//! The board, and how to read it.

use boj_core::{Input, Result};

/// The longest side that we accept. It is ten times the limit of the problem.
pub const MAX_SIDE: usize = 5000;
/// The largest number in a cell.
pub const MAX_VALUE: u16 = 1000;

/// The size of a board that is large enough for a piece.
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    /// Reads N and M.
    pub fn read(input: &mut Input) -> Result<Size> {
        let rows = input.size_in(1..=MAX_SIDE, "N")?;
        let columns = input.size_in(1..=MAX_SIDE, "M")?;
        // Any four connected cells are a tetromino, so a piece fits on any board of 4 cells.
        if rows * columns < 4 {
            let wanted = "a board that a tetromino fits, of 4 cells or more";
            return Err(format!("expected {wanted}, found {rows} by {columns}").into());
        }
        Ok(Size { rows, columns })
    }
}

/// Fills `row` with the next row of the board.
pub fn read_row(input: &mut Input, row: &mut [u16]) -> Result<()> {
    input.number_row(row, 0..=MAX_VALUE, "a value")
}

/// Reads the size and all rows. The result is indexed as `board[row][column]`.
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
