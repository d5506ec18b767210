//! Rows of a grid, read in bulk wherever the text is tidy.

use super::{Alphabet, Input};
use crate::Result;
use std::ops::RangeInclusive;

impl Input<'_> {
    /// Fills `row` with one cell for each character, skipping spaces between them. O(bytes).
    ///
    /// Locally a row must fill exactly one line.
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
    pub fn cell_row<T: Copy + Default>(
        &mut self,
        row: &mut [T],
        alphabet: &Alphabet<T>,
    ) -> Result<()> {
        self.skip_space()?;
        #[cfg(feature = "local")]
        self.begin_row(row.len(), crate::local::Unit::Cell);
        // The usual row is one word: take it for that, and look at the verdict only once.
        let unread = self.unread();
        let mut tidy = unread.get(row.len()).is_some_and(u8::is_ascii_whitespace);
        for (cell, &byte) in row.iter_mut().zip(&*unread) {
            tidy &= alphabet.known[usize::from(byte)];
            *cell = alphabet.values[usize::from(byte)];
        }
        if tidy {
            self.cursor += row.len();
        } else {
            self.cell_by_cell(row, alphabet)?;
        }
        #[cfg(feature = "local")]
        self.end_row();
        Ok(())
    }

    #[cold]
    fn cell_by_cell<T: Copy + Default>(
        &mut self,
        row: &mut [T],
        alphabet: &Alphabet<T>,
    ) -> Result<()> {
        for cell in row.iter_mut() {
            *cell = loop {
                self.skip_space()?;
                match self.peek(0)?.map(|byte| alphabet.get(byte)) {
                    Some(Some(value)) => break value,
                    Some(None) if self.parts_values(0)? => {}
                    _ => return Err(self.unexpected(alphabet.wanted, 1)),
                }
            };
            self.cursor += 1;
        }
        // The row's last word may go on with the next row, but not with a stray character.
        let goes_on = self.peek(0)?.and_then(|byte| alphabet.get(byte)).is_some();
        if row.is_empty() || goes_on || self.parts_values(0)? {
            return Ok(());
        }
        Err(self.unexpected(alphabet.wanted, 1))
    }

    /// Fills `row` with numbers that lie in `range`. An error calls one `name`. O(bytes).
    ///
    /// This is the bulk path: with AVX2, numbers of up to four digits are read 32 bytes at
    /// a time. Locally a row must fill exactly one line; [`Input::numbers`] reads a list.
    ///
    /// ```
    /// let mut row = [0; 3];
    /// boj_core::Input::new("7 1000 42".as_bytes()).number_row(&mut row, 0..=1000, "a height")?;
    /// assert_eq!(row, [7, 1000, 42]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn number_row(
        &mut self,
        row: &mut [u16],
        range: RangeInclusive<u16>,
        name: &str,
    ) -> Result<()> {
        #[cfg(feature = "local")]
        self.begin_row(row.len(), crate::local::Unit::Number);
        let mut done = 0;
        while done < row.len() {
            // The plain reader takes each number that the vector one stops at: one near
            // the input's end, one oddly written, one to refuse. Without AVX2 it takes all.
            row[done] = self.number_in(range.clone(), name)?;
            done += 1;
            #[cfg(target_arch = "x86_64")]
            {
                // Sliding the window early spares the plain reader its last block.
                self.peek(64)?;
                let text = &self.window[..self.filled];
                let (end, count) = super::avx2::scan(text, self.cursor, &mut row[done..], &range);
                self.cursor = end;
                done += count;
            }
        }
        #[cfg(feature = "local")]
        self.end_row();
        Ok(())
    }
}
