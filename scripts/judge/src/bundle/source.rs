//! Text that remembers the file and line of each piece, through any number of edits.

use anyhow::{Context, Result};
use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub file: Rc<Path>,
    pub line: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", crate::terminal::shown(&self.file), self.line)
    }
}

#[derive(Clone, Default)]
pub struct Source {
    pub text: String,
    /// Where the text from each offset on came from. Inserted text counts as its neighbour's.
    marks: Vec<(usize, Origin)>,
}

impl<T: Into<String>> From<T> for Source {
    fn from(text: T) -> Source {
        Source { text: text.into(), marks: Vec::new() }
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
        let file = Rc::<Path>::from(path);
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1));
        let marks = starts
            .zip(1..)
            .map(|(start, line)| (start, Origin { file: file.clone(), line }))
            .collect();
        Ok(Source { text, marks })
    }

    pub fn origin(&self, offset: usize) -> Option<&Origin> {
        let after = self.marks.partition_point(|(start, _)| *start <= offset);
        Some(&self.marks[after.checked_sub(1)?].1)
    }

    pub fn files(&self) -> impl Iterator<Item = std::path::PathBuf> + '_ {
        self.marks.iter().map(|(_, origin)| origin.file.to_path_buf())
    }

    /// As in "src/main.rs:3".
    pub fn place(&self, offset: usize) -> String {
        self.origin(offset).map_or("the bundle".into(), Origin::to_string)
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

    fn push_part(&mut self, other: &Source, range: Range<usize>) {
        let first =
            other.marks.partition_point(|(start, _)| *start <= range.start).saturating_sub(1);
        let marks = other.marks[first..].iter().take_while(|(start, _)| *start < range.end);
        let moved = |start: usize| self.text.len() + start.saturating_sub(range.start);
        self.marks.extend(marks.map(|(start, origin)| (moved(*start), origin.clone())));
        self.text += &other.text[range];
    }

    /// This text after `edits`. An edit inside another is lost with the text that it was for.
    pub fn edited(&self, Edits(mut edits): Edits) -> Source {
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let (mut result, mut done) = (Source::default(), 0);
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
        match (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            true => before.len()..end + 1,
            false => range.start..end,
        }
    }
}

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
    fn lines_keep_their_numbers_through_edits() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "\u{feff}#!/bin/run\r\none\r\n  two\r\nthree").unwrap();
        let source = Source::read(file.path()).unwrap();
        let mut edits = Edits::default();
        edits.remove(source.lines_of(7..10));
        edits.replace(8..9, "lost");
        edits.insert(1, "new\n");
        let edited = source.edited(edits);
        assert_eq!(edited.text, "\nnew\none\nthree\n");
        let line = |word| edited.origin(edited.text.find(word).unwrap()).unwrap().line;
        assert_eq!((line("one"), line("three")), (2, 4));
    }
}
