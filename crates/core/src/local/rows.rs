//! Checks that each row of a grid fills exactly one line. In a person's file, a row that does
//! not is a typing mistake.

use super::text::{is_gap, line_end, line_start, starts_character, LINE_ENDS};
use crate::input::guided::Unit;
use crate::input::quote;

/// Values are counted in blocks of this many bytes, so that a block's count fits a `u8`.
/// The compiler can then test and count 16 bytes with each SIMD instruction.
const BLOCK: usize = 128;

#[derive(Clone, Copy)]
pub struct Row {
    /// The position of its first value.
    pub start: usize,
    length: usize,
    unit: Unit,
}

impl Row {
    /// The row of `length` values that the reader will find at or after `position`.
    pub fn at(text: &str, position: usize, length: usize, unit: Unit) -> Row {
        let gaps = text[position..].bytes().take_while(|&byte| separates(unit, byte)).count();
        Row { start: position + gaps, length, unit }
    }

    /// Whether it is alone on its line, and that line has the right number of values.
    pub fn fills_line(&self, text: &str) -> bool {
        let within_line = |character| is_gap(character) && !LINE_ENDS.contains(&character);
        let before = text[..self.start].trim_end_matches(within_line);
        (before.is_empty() || before.ends_with(LINE_ENDS))
            && self.count_values(&text[self.start..line_end(text, self.start)]) == self.length
    }

    /// How many numbers or cells `text` has.
    pub fn count_values(&self, text: &str) -> usize {
        match self.unit {
            Unit::Number => count_numbers(text.as_bytes()),
            Unit::Cell { .. } => count_cells(text.as_bytes(), self.unit),
        }
    }

    /// For example, "3 cells".
    pub fn describe(&self, count: usize) -> String {
        let unit = if self.unit == Unit::Number { "number" } else { "cell" };
        format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
    }

    /// The error message for a row that does not fill its line.
    pub fn complaint(&self, text: &str) -> String {
        let line = &text[self.start..line_end(text, self.start)];
        let (wanted, found) = (self.describe(self.length), self.count_values(line));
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

fn count_cells(bytes: &[u8], unit: Unit) -> usize {
    let mut total = 0;
    for block in bytes.chunks(BLOCK) {
        let mut count = 0u8;
        for &byte in block {
            count = count.wrapping_add(u8::from(starts_character(byte) & !separates(unit, byte)));
        }
        total += usize::from(count);
    }
    total
}

/// A number starts at each byte that is not a separator, but follows one.
fn count_numbers(bytes: &[u8]) -> usize {
    let Some((&first, rest)) = bytes.split_first() else { return 0 };
    let mut total = usize::from(!separates(Unit::Number, first));
    for (previous_bytes, block) in bytes.chunks(BLOCK).zip(rest.chunks(BLOCK)) {
        let mut count = 0u8;
        for (&previous, &byte) in previous_bytes.iter().zip(block) {
            let is_start = separates(Unit::Number, previous) & !separates(Unit::Number, byte);
            count = count.wrapping_add(u8::from(is_start));
        }
        total += usize::from(count);
    }
    total
}

/// Whether `byte` separates two values. It uses `|` and `&`, because `||` and `&&` would add
/// branches, which stop the compiler from using SIMD.
fn separates(unit: Unit, byte: u8) -> bool {
    let (comma_is_cell, semicolon_is_cell) = match unit {
        Unit::Number => (false, false),
        Unit::Cell { comma, semicolon } => (comma, semicolon),
    };
    const VERTICAL_TAB: u8 = 0x0b;
    let is_space = (byte == b' ') | ((b'\t'..=b'\r').contains(&byte) & (byte != VERTICAL_TAB));
    is_space | ((byte == b',') & !comma_is_cell) | ((byte == b';') & !semicolon_is_cell)
}
