//! The one seam for the `local` feature: the reader tells a [`Guide`] where it stands, and is
//! told what to pass over. The guide sees only positions, and never the window.

use super::Window;
use crate::Result;
use std::cell::Cell;
use std::io::Read;
use std::rc::Rc;

/// Knows a person's whole text. A position counts bytes from its start.
pub trait Guide {
    /// A number is wanted at `position`. Notes any titles and commas there, and gives their end.
    fn pass_to_number(&self, position: usize) -> usize;
    /// A value may end at `position`. Notes any commas there, and gives their end.
    fn pass_commas(&self, position: usize) -> usize;
    /// A grid's row of `length` values is wanted at `position`.
    fn note_row(&self, position: usize, length: usize, unit: Unit);
    /// Whether all from `position` on is a spreadsheet's empty rows.
    fn has_only_empty_rows(&self, position: usize) -> bool;
}

/// What a row is made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Number,
    /// In some grids a comma or a semicolon is itself a cell.
    Cell {
        comma: bool,
        semicolon: bool,
    },
}

pub struct Guided<'a> {
    guide: &'a dyn Guide,
    /// How much of the text has reached the window.
    supplied: Rc<Cell<usize>>,
}

struct Supply<'a> {
    text: &'a [u8],
    supplied: Rc<Cell<usize>>,
}

impl Read for Supply<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.text.read(buffer)?;
        self.supplied.set(self.supplied.get() + count);
        Ok(count)
    }
}

/// Without a guide, as under `Input::new`, these pass over nothing.
impl<'a> Window<'a> {
    /// A window over the `text` that `guide` knows.
    pub fn guided(text: &'a str, guide: &'a dyn Guide) -> Self {
        let supplied = Rc::new(Cell::new(0));
        let source = Supply { text: text.as_bytes(), supplied: Rc::clone(&supplied) };
        Window { guided: Some(Guided { guide, supplied }), ..Window::new(source) }
    }

    /// The guide, and the cursor's position in its text.
    pub fn guide(&self) -> Option<(&'a dyn Guide, usize)> {
        let Guided { guide, supplied } = self.guided.as_ref()?;
        Some((*guide, supplied.get() - self.unread().len()))
    }

    pub fn pass_to_number(&mut self) -> Result<()> {
        match self.guide() {
            Some((guide, position)) => self.pass(guide.pass_to_number(position) - position),
            None => Ok(()),
        }
    }

    /// Takes `length` bytes and the commas after them, if there are any.
    pub fn take_with_commas(&mut self, length: usize) -> Result<bool> {
        let Some((guide, position)) = self.guide() else { return Ok(false) };
        let with_commas = guide.pass_commas(position + length) - position;
        if with_commas > length {
            self.pass(with_commas)?;
        }
        Ok(with_commas > length)
    }

    pub fn note_numbers(&self, length: usize) {
        if let Some((guide, position)) = self.guide() {
            guide.note_row(position, length, Unit::Number);
        }
    }

    /// `is_cell` has an entry for each byte.
    pub fn note_cells(&self, length: usize, is_cell: &[bool; 256]) {
        if let Some((guide, position)) = self.guide() {
            let (comma, semicolon) = (is_cell[usize::from(b',')], is_cell[usize::from(b';')]);
            guide.note_row(position, length, Unit::Cell { comma, semicolon });
        }
    }

    pub fn has_only_empty_rows(&self) -> bool {
        self.guide().is_some_and(|(guide, position)| guide.has_only_empty_rows(position))
    }

    /// Moves past `length` bytes, without holding them all at once.
    fn pass(&mut self, mut length: usize) -> Result<()> {
        while length > 0 && self.peek(0)?.is_some() {
            let step = length.min(self.unread().len());
            self.advance(step);
            length -= step;
        }
        Ok(())
    }
}
