//! Rows of a grid, read in bulk wherever the text is tidy.

use super::{Alphabet, Input, Result};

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
    pub fn cell_row<T: Copy>(&mut self, row: &mut [T], alphabet: &Alphabet<T>) -> Result<()> {
        self.window.skip_space()?;
        #[cfg(feature = "local")]
        self.window.note_cells(row.len(), &alphabet.known);
        // The usual row is one word: take it for that, and look at the verdict only once.
        let unread = self.window.unread();
        let mut tidy = unread.get(row.len()).is_some_and(u8::is_ascii_whitespace);
        for (cell, &byte) in row.iter_mut().zip(unread) {
            tidy &= alphabet.known[byte as usize];
            *cell = alphabet.meanings[byte as usize];
        }
        if !tidy {
            return self.cell_by_cell(row, alphabet);
        }
        self.window.advance(row.len());
        Ok(())
    }

    #[cold]
    fn cell_by_cell<T: Copy>(&mut self, row: &mut [T], alphabet: &Alphabet<T>) -> Result<()> {
        for cell in row.iter_mut() {
            *cell = loop {
                self.window.skip_space()?;
                match self.window.peek(0)?.map(usize::from) {
                    Some(byte) if alphabet.known[byte] => break alphabet.meanings[byte],
                    Some(_) if self.window.take_whole(0)? => {}
                    _ => return Err(self.unexpected(alphabet.wanted, 1)),
                }
            };
            self.window.advance(1);
        }
        // The row's last word may go on with the next row, but not with a stray character.
        let goes_on = self.window.peek(0)?.is_some_and(|byte| alphabet.known[byte as usize]);
        if row.is_empty() || goes_on || self.window.take_whole(0)? {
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
        range: std::ops::RangeInclusive<u16>,
        name: &str,
    ) -> Result<()> {
        #[cfg(feature = "local")]
        self.window.note_numbers(row.len());
        let mut done = 0;
        while done < row.len() {
            // `number_in` takes each number that the bulk path stops at: one near the
            // input's end, one oddly written, one to refuse. Without AVX2 it takes all.
            row[done] = self.number_in(range.clone(), name)?;
            done += 1;
            #[cfg(target_arch = "x86_64")]
            {
                done += self.window.quick_row(&mut row[done..], *range.start(), *range.end())?;
            }
        }
        Ok(())
    }
}
