//! The board, and how to read it.

use boj_core::{Alphabet, Input, Result};

/// A square of values from -9 to 9.
pub struct Board {
    pub rows: Vec<Vec<i64>>,
}

impl Board {
    /// Reads N, which may be up to `max_side`, and then the N rows.
    pub fn read(input: &mut Input, max_side: usize) -> Result<Board> {
        let side = input.size_in(1..=max_side, "N")?;
        let mut rows = vec![vec![0; side]; side];
        // An alphabet tells the reader what each character means. Its text is for errors.
        let alphabet = Alphabet::new("a digit or A to I", cell_value);
        for row in &mut rows {
            input.cell_row(row, &alphabet)?;
        }
        Ok(Board { rows })
    }
}

/// `0` to `9` are 0 to 9, and `A` to `I` are -1 to -9. Any other character has no value.
fn cell_value(character: u8) -> Option<i64> {
    match character.to_ascii_uppercase() {
        digit @ b'0'..=b'9' => Some(i64::from(digit - b'0')),
        letter @ b'A'..=b'I' => Some(-1 - i64::from(letter - b'A')),
        _ => None,
    }
}
