//! Holds each grid row to one line: in a person's file a misshapen row is a typing mistake.

use super::text::{is_gap, line_end, line_start, next_value, LINE_ENDS};
use super::Paste;
use crate::input::quote;
use crate::Input;

/// What a row is made of.
#[derive(Clone, Copy)]
pub enum Unit {
    Cell,
    Number,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Where the reader stood as the row began: at or before its first value.
    from: usize,
    length: usize,
    unit: Unit,
}

#[derive(Default)]
pub(super) struct Rows {
    /// The row being read, which stays here if reading it fails.
    pub unfinished: Option<Row>,
    /// The first row that did not fill exactly one line.
    pub misshapen: Option<Row>,
    pub last: Option<Row>,
}

impl Row {
    /// Where the first value stands.
    pub fn start(&self, paste: &Paste) -> usize {
        next_value(paste.text, self.from.max(paste.after_titles.unwrap_or(0)))
    }

    /// Whether the row, which ends at `end`, has a line to itself.
    fn fills_line(&self, paste: &Paste, end: usize) -> bool {
        let (text, start) = (paste.text, self.start(paste).min(end));
        let within_line = |character| is_gap(character) && !LINE_ENDS.contains(&character);
        let before = text[..start].trim_end_matches(within_line);
        let after = text[end..].trim_start_matches(within_line);
        // With no early exit, the pass over the row is vectorised.
        let breaks = text[start..end].bytes().map(|byte| matches!(byte, b'\r' | b'\n'));
        (before.is_empty() || before.ends_with(LINE_ENDS))
            && (after.is_empty() || after.starts_with(LINE_ENDS))
            && breaks.fold(0, |any, found| any | u8::from(found)) == 0
    }

    /// How many of this row's kind of value `text` holds.
    pub fn count(&self, text: &str) -> usize {
        match self.unit {
            Unit::Cell => text.chars().filter(|&character| !is_gap(character)).count(),
            Unit::Number => text.split(is_gap).filter(|word| !word.is_empty()).count(),
        }
    }

    /// As in "3 cells".
    pub fn values(&self, count: usize) -> String {
        let unit = match self.unit {
            Unit::Cell => "cell",
            Unit::Number => "number",
        };
        format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
    }

    /// What is wrong with the line on which this misshapen row starts.
    pub fn complaint(&self, paste: &Paste) -> String {
        let (text, start) = (paste.text, self.start(paste));
        let row = text[start..line_end(text, start)].trim_end_matches(is_gap);
        let (wanted, found) = (self.values(self.length), self.count(row));
        match text[line_start(text, start)..start].trim_matches(is_gap) {
            "" => format!("expected a row of {wanted}, found {found} in {}", quote(row)),
            before => format!(
                "expected a row of {wanted} on a line of its own, found {found} after {}",
                quote(before)
            ),
        }
    }
}

impl Input<'_> {
    pub(crate) fn begin_row(&mut self, length: usize, unit: Unit) {
        let from = self.position() as usize;
        if let Some(paste) = &mut self.paste {
            paste.rows.unfinished = (length > 0).then_some(Row { from, length, unit });
        }
    }

    pub(crate) fn end_row(&mut self) {
        let end = self.position() as usize;
        let Some(paste) = &mut self.paste else { return };
        let Some(row) = paste.rows.unfinished.take() else {
            return;
        };
        if paste.rows.misshapen.is_none() && !row.fills_line(paste, end) {
            paste.rows.misshapen = Some(row);
        }
        paste.rows.last = Some(row);
    }
}
