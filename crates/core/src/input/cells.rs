//! Reads a row of cells. A cell is one character of a grid.

use super::{Input, Result};

/// The characters that are allowed in a grid, and the value of each.
///
/// It is a lookup table. That is faster than a `match`, whose branches are often mispredicted.
///
/// ```
/// let letter = |cell: u8| cell.is_ascii_alphabetic().then_some(cell);
/// let letters = boj_core::Alphabet::new("a letter", letter);
/// let mut row = [0; 3];
/// boj_core::Input::new("abc".as_bytes()).cell_row(&mut row, &letters)?;
/// assert_eq!(&row, b"abc");
/// # Ok::<(), boj_core::Error>(())
/// ```
pub struct Alphabet<T> {
    /// What an error message calls a cell.
    wanted: &'static str,
    /// Whether each byte is allowed, and its value if it is. One table of `Option`s would need
    /// a branch for each cell with `simd`, and gdb 13 crashes when it prints one.
    pub(super) known: [bool; 256],
    pub(super) values: [T; 256],
}

impl<T: Copy + Default> Alphabet<T> {
    /// Calls `decode` for each of the 94 visible ASCII characters, so create an alphabet only once.
    /// `None` means that a character is not allowed. The error then says "expected `wanted`".
    ///
    /// ```
    /// let digits = boj_core::Alphabet::new("a digit", |cell| char::from(cell).to_digit(10));
    /// let error = boj_core::Input::new("1o".as_bytes()).cell_row(&mut [0; 2], &digits);
    /// assert_eq!(error.unwrap_err().to_string(), "expected a digit, found 'o'");
    /// ```
    pub fn new(wanted: &'static str, decode: impl Fn(u8) -> Option<T>) -> Self {
        let mut known = [false; 256];
        let mut values = [T::default(); 256];
        for cell in b'!'..=b'~' {
            if let Some(value) = decode(cell) {
                known[cell as usize] = true;
                values[cell as usize] = value;
            }
        }
        Alphabet { wanted, known, values }
    }
}

impl Input<'_> {
    /// Fills `row` with one cell for each character. Spaces between them are skipped. O(bytes).
    ///
    /// `cargo run` also checks that the row fills exactly one line. A submitted file does not.
    ///
    /// ```
    /// let wall = |cell| matches!(cell, b'#' | b'.').then_some(cell == b'#');
    /// let mut row = [false; 3];
    /// let mut input = boj_core::Input::new("# . #".as_bytes());
    /// input.cell_row(&mut row, &boj_core::Alphabet::new("'#' or '.'", wall))?;
    /// assert_eq!(row, [true, false, true]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline]
    pub fn cell_row<T: Copy>(&mut self, mut row: &mut [T], alphabet: &Alphabet<T>) -> Result<()> {
        let is_cell = |byte| alphabet.known[usize::from(byte)];
        self.note_cell_row(row.len(), is_cell);
        self.take_whole_row(&mut row, alphabet)?;
        // Each turn reads the cells up to the next space. That is usually the whole row.
        while !row.is_empty() {
            self.skip_space()?;
            self.skip_commas_before_cell(is_cell)?;
            let mut count = 0;
            for (cell, &byte) in row.iter_mut().zip(self.unread()) {
                if !is_cell(byte) {
                    break;
                }
                *cell = alphabet.values[usize::from(byte)];
                count += 1;
            }
            self.advance(count);
            row = &mut row[count..];

            // The next row may follow with no space before it, but a stray character may not.
            let next = self.peek(0)?;
            if count == 0 || !(self.is_separator(next) || next.is_some_and(is_cell)) {
                return Err(self.unexpected(alphabet.wanted, 1, ""));
            }
            self.skip_commas_after_cell(is_cell)?;
        }
        Ok(())
    }
}
