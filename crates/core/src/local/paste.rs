//! Commas and titles.
//!
//! They cannot be tidied beforehand, since in a word or a line they are data. So the reader
//! asks about them here, where it wanted a number or a cell and found something else.

use super::rows::Rows;
use super::text::{is_gap, line_end, next_value};
use crate::{Input, Result};

/// A person's whole input, and what the reader has met in it.
pub struct Paste<'a> {
    pub(super) text: &'a str,
    /// Where the first number stands, if there are titles above it.
    pub(super) after_titles: Option<usize>,
    /// Whether a comma has stood for a space.
    spreadsheet: bool,
    pub(super) rows: Rows,
}

impl<'a> Paste<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Paste { text, after_titles: None, spreadsheet: false, rows: Rows::default() }
    }

    /// Where the number wanted at `position` starts: past commas and, at the top, past titles.
    fn find_number(&mut self, position: usize) -> usize {
        let text = self.text;
        let next = next_value(text, position);
        self.spreadsheet |= next > position;
        if !text[..position].bytes().rev().all(|byte| byte.is_ascii_whitespace()) {
            return next;
        }
        let mut line = next;
        while text[line..].starts_with(|first| !starts_number(first)) {
            line = next_value(text, line_end(text, line));
        }
        // With no number below it, the first line is no title but the mistake itself.
        if line == next || line == text.len() {
            return next;
        }
        self.after_titles = Some(line);
        line
    }
}

fn starts_number(character: char) -> bool {
    // A typeset minus or a full-width digit starts a mistyped number, not a title.
    matches!(character, '0'..='9' | '-' | '+' | '−' | '０'..='９' | '－' | '＋')
}

impl Input<'_> {
    /// Moves from the start of a word to the number that is wanted.
    #[inline]
    pub(crate) fn skip_to_number(&mut self) -> Result<()> {
        if self.unread().first().is_some_and(u8::is_ascii_digit) {
            return Ok(());
        }
        let position = self.position() as usize;
        let number = self.paste.as_mut().map_or(position, |paste| paste.find_number(position));
        if number > position {
            self.blank(0, number - position)?;
            self.skip_space()?;
        }
        Ok(())
    }

    /// Turns the commas and semicolons that start `ahead` of the cursor into spaces.
    /// False if the input is not a person's, and they stay.
    pub(crate) fn blank_commas(&mut self, ahead: usize) -> Result<bool> {
        let position = self.position() as usize + ahead;
        let Some(paste) = &mut self.paste else {
            return Ok(false);
        };
        paste.spreadsheet = true;
        let rest = &paste.text[position..];
        let commas = rest.len() - rest.trim_start_matches([',', ';']).len();
        self.blank(ahead, commas)?;
        Ok(true)
    }

    /// Whether all that is left is a spreadsheet's empty rows.
    pub(crate) fn only_empty_cells_left(&self) -> bool {
        let position = self.position() as usize;
        let empty = |paste: &Paste| paste.spreadsheet && paste.text[position..].chars().all(is_gap);
        self.paste.as_ref().is_some_and(empty)
    }

    fn blank(&mut self, ahead: usize, length: usize) -> Result<()> {
        self.peek(ahead + length)?;
        self.unread()[ahead..][..length].fill(b' ');
        Ok(())
    }
}
