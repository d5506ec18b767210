//! How the reader asks the `local` feature about titles, commas and rows.
//!
//! The reader tells a [`Guide`] its position, and the guide says which titles and commas to
//! skip there. The guide never sees the buffer. An `Input` from `Input::new` has no guide, so
//! it skips nothing.

use super::Input;
use crate::Result;

/// Knows the whole text that a person gave. A position counts bytes from the start of it.
pub trait Guide {
    /// A number is expected at `position`. Records any titles and commas there, and returns
    /// the position after them.
    fn pass_to_number(&self, position: usize) -> usize;
    /// Records any commas at `position`, and returns the position after them.
    fn pass_commas(&self, position: usize) -> usize;
    /// Records that a grid's row of `length` values is expected at `position`.
    fn note_row(&self, position: usize, length: usize, unit: Unit);
    /// The end of the text, if only the empty rows of a spreadsheet are left at `position`.
    /// Otherwise it returns `position`.
    fn pass_empty_rows(&self, position: usize) -> usize;
}

/// What a row is made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Number,
    /// The fields say whether a comma or a semicolon is itself a cell in this grid.
    Cell {
        comma: bool,
        semicolon: bool,
    },
}

impl<'a> Input<'a> {
    /// A reader of the `text` that `guide` knows.
    pub(crate) fn guided(text: &'a str, guide: &'a dyn Guide) -> Self {
        Input { guide: Some(guide), ..Input::new(text.as_bytes()) }
    }

    /// Whether `next` can follow a number or a row. `None` is the end of the input.
    pub(super) fn is_separator(&self, next: Option<u8>) -> bool {
        match next {
            Some(b',' | b';') => self.guide.is_some(),
            Some(byte) => byte.is_ascii_whitespace(),
            None => true,
        }
    }

    /// Records that everything before `position` has been read.
    #[inline]
    pub(super) fn note_position(&self, position: usize) {
        self.record.position.set(position);
    }

    /// The position in the guide's text up to which everything has been read.
    fn read_position(&self) -> usize {
        self.record.position.get()
    }

    pub(super) fn skip_titles_and_commas(&mut self) -> Result<()> {
        match self.guide {
            Some(guide) => self.skip_to(guide.pass_to_number(self.read_position())),
            None => Ok(()),
        }
    }

    pub(super) fn skip_commas(&mut self) -> Result<()> {
        match self.guide {
            Some(guide) => self.skip_to(guide.pass_commas(self.read_position())),
            None => Ok(()),
        }
    }

    pub(super) fn note_number_row(&self, length: usize) {
        if let Some(guide) = self.guide {
            guide.note_row(self.read_position(), length, Unit::Number);
        }
    }

    /// Skips commas and the white space between them, up to the first byte that `is_cell`.
    pub(super) fn skip_commas_before_cell(&mut self, is_cell: impl Fn(u8) -> bool) -> Result<()> {
        while self.peek(0)?.is_some_and(|byte| !is_cell(byte) && self.is_separator(Some(byte))) {
            self.skip_commas()?;
            self.skip_space()?;
        }
        Ok(())
    }

    /// Skips the commas at the cursor, unless they start with a byte that `is_cell`.
    pub(super) fn skip_commas_after_cell(&mut self, is_cell: impl Fn(u8) -> bool) -> Result<()> {
        if self.peek(0)?.is_some_and(is_cell) {
            return Ok(());
        }
        self.skip_commas()
    }

    pub(super) fn note_cell_row(&self, length: usize, is_cell: impl Fn(u8) -> bool) {
        if let Some(guide) = self.guide {
            let (comma, semicolon) = (is_cell(b','), is_cell(b';'));
            guide.note_row(self.read_position(), length, Unit::Cell { comma, semicolon });
        }
    }

    /// Moves the cursor to the end, if only the empty rows of a spreadsheet are left.
    pub(super) fn skip_empty_rows(&mut self) -> Result<()> {
        let Some(guide) = self.guide else { return Ok(()) };
        let end = guide.pass_empty_rows(self.read_position());
        if end > self.read_position() {
            self.pause_batch();
            self.skip_to(end)?;
        }
        Ok(())
    }

    /// Moves the cursor to `position`, one buffer at a time.
    fn skip_to(&mut self, position: usize) -> Result<()> {
        while self.position() < position && self.peek(0)?.is_some() {
            let distance = position - self.position();
            self.advance(distance.min(self.unread().len()));
        }
        Ok(())
    }
}
