//! Text that remembers the file and position of each piece, through any number of edits.

use crate::terminal::shown;
use anyhow::{Context, Result};
use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct File {
    pub path: PathBuf,
    pub text: String,
}

/// A position in a file.
#[derive(Clone)]
pub struct Origin {
    pub file: Rc<File>,
    pub offset: usize,
}

impl Origin {
    fn moved(&self, by: usize) -> Origin {
        Origin { file: self.file.clone(), offset: self.offset + by }
    }

    fn text_before(&self) -> &str {
        &self.file.text[..self.file.text.floor_char_boundary(self.offset)]
    }

    pub fn column(&self) -> usize {
        self.text_before().chars().rev().take_while(|&character| character != '\n').count() + 1
    }
}

/// As in "src/main.rs:3".
impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = self.text_before().matches('\n').count() + 1;
        write!(formatter, "{}:{line}", shown(&self.file.path))
    }
}

/// A stretch of a source that is a copy of a stretch of a file.
#[derive(Clone)]
struct Piece {
    range: Range<usize>,
    origin: Origin,
}

#[derive(Clone, Default)]
pub struct Source {
    pub text: String,
    /// In order. What lies between them is the bundler's own text.
    pieces: Vec<Piece>,
}

impl<T: Into<String>> From<T> for Source {
    fn from(text: T) -> Source {
        Source { text: text.into(), pieces: Vec::new() }
    }
}

impl Source {
    /// A file as rustc sees it: no byte-order mark, no `#!` line, and LF for CRLF.
    pub fn read(path: &Path) -> Result<Source> {
        let text = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.drain(..text.find('\n').unwrap_or(text.len()));
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let file = Rc::new(File { path: path.into(), text: text.clone() });
        let whole = Piece { range: 0..text.len(), origin: Origin { file, offset: 0 } };
        Ok(Source { text, pieces: vec![whole] })
    }

    /// New `text` that counts as written at `origin`, for as long as its first byte is there.
    pub fn standing_for(text: String, origin: Option<Origin>) -> Source {
        Source { text, pieces: Vec::from_iter(origin.map(|origin| Piece { range: 0..1, origin })) }
    }

    /// Where the byte at `offset` was written. Inserted text is at the end of what it follows.
    pub fn origin(&self, offset: usize) -> Option<Origin> {
        let Piece { range, origin } = self.piece_at(offset)?;
        Some(origin.moved(offset.min(range.end) - range.start))
    }

    /// The file in which `range` starts, and as much of the range as lies in it.
    pub fn written_at(&self, range: Range<usize>) -> Option<(&File, Range<usize>)> {
        let file = &self.piece_at(range.start)?.origin.file;
        let start = self.origin(range.start)?.offset;
        let end = match self.origin(range.end.saturating_sub(1)) {
            Some(last) if !range.is_empty() && Rc::ptr_eq(&last.file, file) => last.offset + 1,
            _ => start,
        };
        Some((file, start..file.text.ceil_char_boundary(end.max(start))))
    }

    fn piece_at(&self, offset: usize) -> Option<&Piece> {
        self.pieces[..self.pieces.partition_point(|piece| piece.range.start <= offset)].last()
    }

    /// Whether the byte at `offset` comes from a file, and not from the bundler.
    pub fn is_copied(&self, offset: usize) -> bool {
        self.piece_at(offset).is_some_and(|piece| piece.range.contains(&offset))
    }

    /// Whether the text at `origin`, or that right before it, is still here.
    pub fn holds(&self, wanted: &Origin) -> bool {
        self.pieces.iter().any(|Piece { range, origin }| {
            let copied = origin.offset..=origin.offset + range.len();
            Rc::ptr_eq(&origin.file, &wanted.file) && copied.contains(&wanted.offset)
        })
    }

    /// The origin of `offset`, for a message.
    pub fn place(&self, offset: usize) -> String {
        self.origin(offset).map_or("the bundle".into(), |origin| origin.to_string())
    }

    pub fn push(&mut self, other: impl Into<Source>) {
        let other = other.into();
        self.push_part(&other, 0..other.text.len());
    }

    pub fn part(&self, range: Range<usize>) -> Source {
        let mut part = Source::default();
        part.push_part(self, range);
        part
    }

    fn push_part(&mut self, other: &Source, part: Range<usize>) {
        let first = other.pieces.partition_point(|piece| piece.range.end <= part.start);
        for Piece { range, origin } in &other.pieces[first..] {
            let shared = range.start.max(part.start)..range.end.min(part.end);
            if shared.is_empty() {
                break;
            }
            let start = self.text.len() + shared.start - part.start;
            let origin = origin.moved(shared.start - range.start);
            self.pieces.push(Piece { range: start..start + shared.len(), origin });
        }
        self.text += &other.text[part];
    }

    /// This text after `edits`. An edit inside another is lost with the text that it was for.
    pub fn edited(&self, Edits(mut edits): Edits) -> Source {
        // At one offset insertions come first, and then the widest replacement.
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut result = Source::default();
        let mut done = 0;
        for (range, replacement) in edits {
            if range.start >= done {
                result.push_part(self, done..range.start);
                result.push(replacement);
            }
            done = done.max(range.end);
        }
        result.push_part(self, done..self.text.len());
        result
    }

    /// `range` with its whole lines if it has them to itself, or else with the spaces after it.
    pub fn lines_of(&self, range: Range<usize>) -> Range<usize> {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..].trim_start_matches([' ', '\t']);
        let end = self.text.len() - after.len();
        if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            before.len()..end + 1
        } else {
            range.start..end
        }
    }
}

/// Changes to one source, each at its offsets in the unchanged text.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, Source)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, with: impl Into<Source>) {
        self.0.push((range, with.into()));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<Source>) {
        self.replace(offset..offset, text);
    }

    pub fn remove(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_its_line_and_column_through_edits() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "\u{feff}#!/bin/run\r\none\r\n  two\r\n가 three").unwrap();
        let source = Source::read(file.path()).unwrap();
        let mut edits = Edits::default();
        edits.remove(source.lines_of(7..10));
        edits.replace(8..9, "lost");
        edits.insert(1, "new\n");
        let edited = source.edited(edits);
        assert_eq!(edited.text, "\nnew\none\n가 three\n");
        let origin = |word| edited.origin(edited.text.find(word).unwrap()).unwrap();
        assert!(origin("one").to_string().ends_with(":2"));
        assert!(origin("three").to_string().ends_with(":4") && origin("three").column() == 3);
        assert!(!edited.holds(&source.origin(8).unwrap()));
    }
}
