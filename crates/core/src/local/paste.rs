//! Commas and titles.
//!
//! They cannot be removed in advance, because in a word or a line they are data. So the reader
//! asks about them here, when it expects a number or a cell.

use super::rows::Row;
use super::text::{is_gap, line_end, next_value, COMMAS};
use crate::input::guided::{Guide, Unit};
use std::cell::Cell;

/// A person's whole input, and what the reader has found in it so far.
#[derive(Default)]
pub struct Paste<'a> {
    pub text: &'a str,
    /// Where the last value ends.
    values_end: usize,
    /// The position of the first number, if there are titles above it.
    pub after_titles: Cell<Option<usize>>,
    /// The first comma or semicolon that was read as a space.
    pub first_comma: Cell<Option<usize>>,
    /// The first row that did not fill exactly one line.
    pub misshapen_row: Cell<Option<Row>>,
    pub last_row: Cell<Option<Row>>,
}

impl<'a> Paste<'a> {
    pub fn new(text: &'a str) -> Self {
        Paste { text, values_end: text.trim_end_matches(is_gap).len(), ..Paste::default() }
    }

    /// Records the first comma between `start` and `end`. There are only gaps between them.
    fn note_commas(&self, start: usize, end: usize) {
        if self.first_comma.get().is_none() {
            self.first_comma.set(self.text[start..end].find(COMMAS).map(|comma| start + comma));
        }
    }
}

impl Guide for Paste<'_> {
    fn pass_to_number(&self, position: usize) -> usize {
        let text = self.text;
        let next = next_value(text, position);
        self.note_commas(position, next);
        let is_at_top = text[..position].bytes().rev().all(|byte| byte.is_ascii_whitespace());
        if !is_at_top {
            return next;
        }
        let mut line = next;
        while line < text.len() && !starts_with_number(&text[line..]) {
            line = next_value(text, line_end(text, line));
        }
        // If no line below it has a number, the first line is not a title. It is the mistake.
        if line == next || line == text.len() {
            return next;
        }
        self.after_titles.set(Some(line));
        line
    }

    fn pass_commas(&self, position: usize) -> usize {
        let end = self.text.len() - self.text[position..].trim_start_matches(COMMAS).len();
        self.note_commas(position, end);
        end
    }

    fn note_row(&self, position: usize, length: usize, unit: Unit) {
        if length == 0 {
            return;
        }
        let position = if unit == Unit::Number { self.pass_to_number(position) } else { position };
        let row = Row::at(self.text, position, length, unit);
        if self.misshapen_row.get().is_none() && !row.fills_line(self.text) {
            self.misshapen_row.set(Some(row));
        }
        self.last_row.set(Some(row));
    }

    fn pass_empty_rows(&self, position: usize) -> usize {
        if self.first_comma.get().is_some() && position >= self.values_end {
            return self.text.len();
        }
        position
    }
}

fn starts_with_number(line: &str) -> bool {
    // A Unicode minus sign or a full-width digit starts a mistyped number, not a title.
    let starts_number =
        |first| matches!(first, '0'..='9' | '-' | '+' | '−' | '０'..='９' | '－' | '＋');
    line.starts_with(starts_number) || matches!(line.as_bytes(), [b'.', b'0'..=b'9', ..])
}
