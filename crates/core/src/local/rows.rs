//! Holds each grid row to one line: in a person's file a misshapen row is a typing mistake.

use super::text::{is_gap, line_end, line_start, starts_character, LINE_ENDS};
use crate::input::guide::Unit;
use crate::input::quote;

#[derive(Clone, Copy)]
pub struct Row {
    /// Where its first value stands.
    pub start: usize,
    length: usize,
    unit: Unit,
}

impl Row {
    /// The row of `length` values that the reader finds from `position` on.
    pub fn at(text: &str, position: usize, length: usize, unit: Unit) -> Row {
        let gaps = text[position..].bytes().take_while(|&byte| parts_values(unit, byte)).count();
        Row { start: position + gaps, length, unit }
    }

    /// Whether it has a line to itself, with as many values as it should have.
    pub fn fills_line(&self, text: &str) -> bool {
        let within_line = |character| is_gap(character) && !LINE_ENDS.contains(&character);
        let before = text[..self.start].trim_end_matches(within_line);
        (before.is_empty() || before.ends_with(LINE_ENDS))
            && self.count(&text[self.start..line_end(text, self.start)]) == self.length
    }

    /// How many of this row's kind of value `text` holds.
    pub fn count(&self, text: &str) -> usize {
        // Every byte of a grid passes through here. With no branch, the sums are vectorised.
        let bytes = text.as_bytes();
        if self.unit != Unit::Number {
            let is_cell = |&byte: &u8| !parts_values(self.unit, byte) & starts_character(byte);
            return bytes.iter().map(|byte| u32::from(is_cell(byte))).sum::<u32>() as usize;
        }
        let parts = |byte: u8| parts_values(Unit::Number, byte);
        let Some((&first, rest)) = bytes.split_first() else { return 0 };
        let starts = bytes.iter().zip(rest).map(|(&before, &byte)| parts(before) & !parts(byte));
        usize::from(!parts(first)) + starts.map(u32::from).sum::<u32>() as usize
    }

    /// As in "3 cells".
    pub fn counted(&self, count: usize) -> String {
        let unit = if self.unit == Unit::Number { "number" } else { "cell" };
        format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
    }

    /// What is wrong with the line on which this misshapen row starts.
    pub fn complaint(&self, text: &str) -> String {
        let line = &text[self.start..line_end(text, self.start)];
        let (wanted, found) = (self.counted(self.length), self.count(line));
        match text[line_start(text, self.start)..self.start].trim_matches(is_gap) {
            "" => {
                let row = quote(line.trim_end_matches(is_gap));
                format!("expected a row of {wanted}, found {found} in {row}")
            }
            before => format!(
                "expected a row of {wanted} on a line of its own, found {found} after {}",
                quote(before)
            ),
        }
    }
}

fn parts_values(unit: Unit, byte: u8) -> bool {
    let (comma_is_cell, semicolon_is_cell) = match unit {
        Unit::Number => (false, false),
        Unit::Cell { comma, semicolon } => (comma, semicolon),
    };
    let is_space = (byte == b' ') | (byte.wrapping_sub(9) < 5) & (byte != 11);
    is_space | (byte == b',') & !comma_is_cell | (byte == b';') & !semicolon_is_cell
}
