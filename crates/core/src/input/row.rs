//! Reads one row of a grid.

use super::scanner::scan_row;
use super::{Alphabet, Input};
use crate::Result;
use std::ops::RangeInclusive;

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
    pub fn cell_row<T: Copy>(&mut self, row: &mut [T], alphabet: &Alphabet<T>) -> Result<()> {
        self.window().skip_space()?;
        #[cfg(feature = "local")]
        self.note_cell_row(row.len(), &alphabet.known);

        // A row is usually one word. Assume that it is, and check only once, after the loop.
        let window = self.window();
        let unread = window.unread();
        let mut is_valid_word = unread.get(row.len()).is_some_and(u8::is_ascii_whitespace);
        for (cell, &byte) in row.iter_mut().zip(unread) {
            is_valid_word &= alphabet.known[usize::from(byte)];
            *cell = alphabet.meanings[usize::from(byte)];
        }
        if !is_valid_word {
            return self.cell_by_cell(row, alphabet);
        }
        window.advance(row.len());
        Ok(())
    }

    /// Reads a row that is not one valid word. All the errors about cells come from here.
    #[cold]
    fn cell_by_cell<T: Copy>(&mut self, row: &mut [T], alphabet: &Alphabet<T>) -> Result<()> {
        if row.is_empty() {
            return Ok(());
        }
        for cell in row {
            *cell = self.next_cell(alphabet)?;
        }

        // The next row may follow with no space before it, but a stray character may not.
        let next = self.window().peek(0)?;
        if next.is_some_and(|byte| alphabet.known[usize::from(byte)]) {
            return Ok(());
        }
        if !self.is_separator(next) {
            return Err(self.unexpected(alphabet.wanted, 1));
        }
        #[cfg(feature = "local")]
        self.skip_commas()?;
        Ok(())
    }

    /// Reads one cell, after any separators.
    fn next_cell<T: Copy>(&mut self, alphabet: &Alphabet<T>) -> Result<T> {
        while let Some(byte) = self.window().peek(0)? {
            if alphabet.known[usize::from(byte)] {
                self.window().advance(1);
                return Ok(alphabet.meanings[usize::from(byte)]);
            }
            if !self.is_separator(Some(byte)) {
                break;
            }
            #[cfg(feature = "local")]
            self.skip_commas()?;
            self.window().skip_space()?;
        }
        Err(self.unexpected(alphabet.wanted, 1))
    }

    /// Fills `row` with numbers, which must be in `range`. An error message calls one `name`.
    /// This is the fastest way to read numbers below 10,000. O(bytes).
    ///
    /// `cargo run` also checks that the row fills exactly one line. A submitted file does not.
    ///
    /// ```
    /// let mut row = [0; 3];
    /// boj_core::Input::new("7 1000 42".as_bytes()).number_row(&mut row, 0..=1000, "a height")?;
    /// assert_eq!(row, [7, 1000, 42]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline]
    pub fn number_row(
        &mut self,
        row: &mut [u16],
        range: RangeInclusive<u16>,
        name: &str,
    ) -> Result<()> {
        #[cfg(feature = "local")]
        self.note_number_row(row.len());
        let (low, high) = range.into_inner();
        let mut done = 0;
        while done < row.len() {
            let window = self.window();
            let scanned = scan_row(window.unread(), &mut row[done..]);
            if !are_all_between(&row[done..done + scanned.count], low, high) {
                // The loop below reports the number that is out of range.
                break;
            }
            window.advance(scanned.end);
            done += scanned.count;
            if done < row.len() {
                // The scanner stopped at something unusual, or at the end of the window.
                row[done] = self.plain_number(low, high, name)?;
                done += 1;
            }
        }

        for number in &mut row[done..] {
            *number = self.plain_number(low, high, name)?;
        }
        Ok(())
    }
}

#[inline]
fn are_all_between(numbers: &[u16], low: u16, high: u16) -> bool {
    let Some(width) = high.checked_sub(low) else { return numbers.is_empty() };
    // A number below `low` wraps around to a large one. So `saturating_sub` gives 0 only for a
    // number in the range. The loop never stops early, so the compiler turns it into SIMD code.
    let mut excess = 0;
    for &number in numbers {
        excess |= number.wrapping_sub(low).saturating_sub(width);
    }
    excess == 0
}
