//! The board, and how it is written.

use boj_core::{Alphabet, Input, Result};

/// A square of values from -9 to 9.
pub struct Board {
    pub rows: Vec<Vec<i64>>,
}

impl Board {
    pub fn read(input: &mut Input, max_side: usize) -> Result<Board> {
        let side = input.number_in(1..=max_side, "N")?;
        let mut rows = vec![vec![0; side]; side];
        let alphabet = Alphabet::new("a digit or A to I", value);
        for row in &mut rows {
            input.cell_row(row, &alphabet)?;
        }
        Ok(Board { rows })
    }
}

/// A digit stands for itself, and A to I for -1 to -9.
fn value(cell: u8) -> Option<i64> {
    match cell.to_ascii_uppercase() {
        digit @ b'0'..=b'9' => Some(i64::from(digit - b'0')),
        letter @ b'A'..=b'I' => Some(-1 - i64::from(letter - b'A')),
        _ => None,
    }
}
