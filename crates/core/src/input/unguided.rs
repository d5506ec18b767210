//! The reader without the `local` feature. It skips no titles and no commas, and checks no rows.
//!
//! So the methods of `guided` are empty here. The bundler removes the calls of an empty method.

use super::{Input, Result};

impl Input<'_> {
    #[inline]
    pub(super) fn note_position(&self, _position: usize) {}

    #[inline]
    pub(super) fn note_number_row(&self, _length: usize) {}

    #[inline]
    pub(super) fn note_cell_row(&self, _length: usize, _is_cell: impl Fn(u8) -> bool) {}

    #[inline]
    pub(super) fn skip_titles_and_commas(&mut self) -> Result<()> {
        Ok(())
    }

    #[inline]
    pub(super) fn skip_commas(&mut self) -> Result<()> {
        Ok(())
    }

    #[inline]
    pub(super) fn skip_commas_before_cell(&mut self, _is_cell: impl Fn(u8) -> bool) -> Result<()> {
        Ok(())
    }

    #[inline]
    pub(super) fn skip_commas_after_cell(&mut self, _is_cell: impl Fn(u8) -> bool) -> Result<()> {
        Ok(())
    }

    #[inline]
    pub(super) fn skip_empty_rows(&mut self) -> Result<()> {
        Ok(())
    }
}
