//! Reads a whole grid.

use super::{list::MOST_RESERVED, Alphabet, Input, Integer, Result};

impl Input<'_> {
    /// Reads a grid of visible ASCII characters. Spaces between them are skipped. O(bytes).
    ///
    /// It needs at least one column. `cargo run` also checks that each row fills exactly one line.
    ///
    /// ```
    /// let grid = boj_core::Input::new("#.#\n..S\n".as_bytes()).grid(2, 3)?;
    /// assert_eq!(grid, [b"#.#", b"..S"]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn grid(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<u8>>> {
        self.grid_of(rows, columns, &Alphabet::new("a visible ASCII character", Some))
    }

    /// Reads a grid of the characters in `alphabet`, and returns their values. Spaces between
    /// them are skipped. O(bytes).
    ///
    /// It needs at least one column. `cargo run` also checks that each row fills exactly one line.
    ///
    /// ```
    /// let digits = boj_core::Alphabet::new("a digit", |cell| char::from(cell).to_digit(10));
    /// let grid = boj_core::Input::new("12\n34\n".as_bytes()).grid_of(2, 2, &digits)?;
    /// assert_eq!(grid, [[1, 2], [3, 4]]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn grid_of<T: Copy + Default>(
        &mut self,
        rows: usize,
        columns: usize,
        alphabet: &Alphabet<T>,
    ) -> Result<Vec<Vec<T>>> {
        self.repeated(rows, |input| {
            input.expect_row(columns)?;
            let mut row = vec![T::default(); columns];
            input.cell_row(&mut row, alphabet)?;
            Ok(row)
        })
    }

    /// Reads a grid of integers. O(bytes).
    ///
    /// It needs at least one column. `cargo run` also checks that each row fills exactly one line.
    ///
    /// ```
    /// let grid = boj_core::Input::new("1 -2\n3 4\n".as_bytes()).number_grid::<i32>(2, 2)?;
    /// assert_eq!(grid, [[1, -2], [3, 4]]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn number_grid<T: Integer>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        self.repeated(rows, |input| {
            input.expect_row(columns)?;
            input.note_number_row(columns);
            input.numbers(columns)
        })
    }

    /// Checks that the input can hold a row of `columns`. So a mistyped size is reported before
    /// any memory is reserved for it.
    fn expect_row(&mut self, columns: usize) -> Result<()> {
        self.skip_space()?;
        if columns == 0 {
            return Err(self.refuse("expected a grid of 1 column or more, found 0 columns".into()));
        }
        // A shorter row needs little memory, so there is no need to wait for all of it here.
        if columns > MOST_RESERVED && self.peek(columns - 1)?.is_none() {
            return Err(
                self.refuse(format!("expected a row of {columns}, found the end of the input"))
            );
        }
        Ok(())
    }
}
