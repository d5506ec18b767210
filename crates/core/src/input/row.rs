//! Rows of a grid, read in bulk wherever the text is tidy.

use super::Input;
use crate::Result;
use std::ops::RangeInclusive;

impl Input<'_> {
    /// Fills `row` with one cell for each character, which `decode` turns into a value or
    /// refuses with `None`. An error says that it expected `wanted`. O(bytes).
    ///
    /// A cell is one visible ASCII character, and spaces between cells are skipped.
    /// Locally a row must fill exactly one line.
    ///
    /// ```
    /// let wall = |byte| matches!(byte, b'#' | b'.').then_some(byte == b'#');
    /// let mut input = boj_core::Input::new("#.#\n#o#".as_bytes());
    /// let mut row = [false; 3];
    /// input.cell_row(&mut row, "# or .", wall)?;
    /// assert_eq!(row, [true, false, true]);
    /// let error = input.cell_row(&mut row, "# or .", wall).unwrap_err();
    /// assert_eq!(error.to_string(), "expected # or ., found 'o'");
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline]
    pub fn cell_row<T: Default>(
        &mut self,
        row: &mut [T],
        wanted: &str,
        decode: impl Fn(u8) -> Option<T>,
    ) -> Result<()> {
        let decode = |byte: u8| decode(byte).filter(|_| byte.is_ascii_graphic());
        self.skip_space()?;
        #[cfg(feature = "local")]
        self.begin_row(row.len(), crate::local::Unit::Cell);
        // The usual row is one word. With no early exit, this loop can be vectorised.
        let unread = self.unread();
        let mut tidy = unread.get(row.len()).is_some_and(u8::is_ascii_whitespace);
        for (cell, &byte) in row.iter_mut().zip(&*unread) {
            let decoded = decode(byte);
            tidy &= decoded.is_some();
            *cell = decoded.unwrap_or_default();
        }
        if tidy {
            self.cursor += row.len();
        } else {
            self.cell_by_cell(row, wanted, decode)?;
        }
        #[cfg(feature = "local")]
        self.end_row();
        Ok(())
    }

    #[cold]
    fn cell_by_cell<T>(
        &mut self,
        row: &mut [T],
        wanted: &str,
        decode: impl Fn(u8) -> Option<T>,
    ) -> Result<()> {
        for cell in row.iter_mut() {
            *cell = loop {
                self.skip_space()?;
                match self.peek(0)?.map(&decode) {
                    Some(Some(decoded)) => break decoded,
                    Some(None) if self.parts_values(0)? => {}
                    _ => return Err(self.unexpected(wanted, 1)),
                }
            };
            self.cursor += 1;
        }
        // The row's last word may go on with the next row, but not with a stray character.
        if row.is_empty() || self.peek(0)?.and_then(decode).is_some() || self.parts_values(0)? {
            return Ok(());
        }
        Err(self.unexpected(wanted, 1))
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
            // The plain reader takes each number that the vector one stops at: one across
            // the window's edge, one oddly written, one to refuse. Without AVX2 it takes all.
            row[done] = self.number_in(range.clone(), name)?;
            done += 1;
            #[cfg(target_arch = "x86_64")]
            {
                let (bytes, count) = super::avx2::scan(self.unread(), &mut row[done..], &range);
                self.cursor += bytes;
                done += count;
            }
        }
        #[cfg(feature = "local")]
        self.end_row();
        Ok(())
    }
}
