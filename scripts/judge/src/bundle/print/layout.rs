//! Arranges white space and comments, so that a bundle reads like one file and stays small.

use crate::bundle::load::drop_docs;
use crate::bundle::syntax::{is_notice, walk, Edits, Kind, Source, Syntax};
use anyhow::Result;
use itertools::Itertools;
use std::ops::Range;

/// Drops the lines that are only a comment, unless they say whose the code is.
pub fn without_comments(source: Source) -> Result<Source> {
    let syntax = Syntax::new(source)?;
    let mut edits = Edits::default();
    for gap in gaps(&syntax) {
        let text = syntax.text(gap.clone());
        if !text.contains("//") || text.contains("/*") || is_notice(text) {
            continue;
        }
        // A comment on the line of the token before it stays.
        let first = if gap.start == 0 { Some(0) } else { text.find('\n') };
        if let (Some(first), Some(last)) = (first, text.rfind('\n')) {
            edits.remove(gap.start + first..gap.start + last);
        }
    }
    Ok(syntax.source.edited(edits))
}

pub fn without_docs(source: Source) -> Result<Source> {
    let (syntax, mut edits) = (Syntax::new(source)?, Edits::default());
    drop_docs(&syntax, &mut edits);
    Ok(syntax.source.edited(edits))
}

/// Drops all indentation, blank lines and comments, except those that say whose the code is.
pub fn tightened(source: Source) -> Result<Source> {
    let syntax = Syntax::new(without_docs(source)?)?;
    let mut edits = Edits::default();
    for gap in gaps(&syntax) {
        let text = syntax.text(gap.clone());
        if text != " " && !is_notice(text) {
            edits.replace(gap, if text.contains('\n') { "\n" } else { " " });
        }
    }
    Ok(syntax.source.edited(edits))
}

/// The stretches around tokens, which hold only white space and comments.
fn gaps(syntax: &Syntax) -> Vec<Range<usize>> {
    let mut code = Vec::new();
    for token in walk(&syntax.tokens) {
        let Range { start, end } = token.range;
        if token.kind == Kind::Group {
            code.extend([start..start + 1, end - 1..end]);
        } else {
            code.push(start..end);
        }
    }
    code.sort_by_key(|range| range.start);
    let mut gaps = Vec::new();
    // The tokens of a doc comment overlap.
    let mut covered = 0;
    for range in code {
        gaps.push(covered..range.start);
        covered = covered.max(range.end);
    }
    gaps.push(covered..syntax.source.text.len());
    gaps.retain(|gap| !gap.is_empty());
    gaps
}

struct Line<'a> {
    start: usize,
    text: &'a str,
    /// It starts inside a string, which keeps every byte.
    in_string: bool,
    /// The spaces to put before it.
    added: usize,
    closes_module: bool,
}

impl Line<'_> {
    fn depth(&self) -> usize {
        self.added + self.text.len() - self.text.trim_start().len()
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Indents the modules that were files by `indent`, and closes the gaps that pruning left.
pub fn lay_out(source: Source, indent: usize) -> Result<Source> {
    let syntax = Syntax::new(source)?;
    let lines = indented_lines(&syntax, indent);
    let mut edits = Edits::default();
    let mut above = "{";
    for (number, line) in lines.iter().enumerate() {
        if line.is_blank() && !line.in_string {
            let below = lines[number..].iter().find(|line| !line.is_blank());
            let ends_block = below.is_none_or(|below| below.text.trim_start().starts_with('}'));
            if above.is_empty() || above.ends_with('{') || ends_block {
                let end = line.start + line.text.len() + 1;
                edits.remove(line.start..end.min(syntax.source.text.len()));
                continue;
            }
        }
        // Modules that were files get a blank line after them.
        let follows_module = number > 0 && lines[number - 1].closes_module;
        if follows_module && indent > 0 && !line.is_blank() && !line.text.trim().starts_with('}') {
            edits.insert(line.start, "\n");
        }
        if line.added > 0 && !line.text.is_empty() && !line.in_string {
            edits.insert(line.start, " ".repeat(line.added));
        }
        above = line.text.trim();
    }
    Ok(syntax.source.edited(edits))
}

fn indented_lines(syntax: &Syntax, indent: usize) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for text in syntax.source.text.split('\n') {
        lines.push(Line { start, text, in_string: false, added: 0, closes_module: false });
        start += text.len() + 1;
    }
    let starts = lines.iter().map(|line| line.start).collect_vec();
    let line_of = |offset: usize| starts.partition_point(|&start| start <= offset) - 1;
    for token in walk(&syntax.tokens) {
        if token.kind != Kind::Literal && token.body_of_module().is_none() {
            continue;
        }
        let (first, last) = (line_of(token.range.start), line_of(token.range.end));
        if token.kind == Kind::Literal {
            lines[first + 1..last + 1].iter_mut().for_each(|line| line.in_string = true);
        } else if first < last {
            // The module moves as a whole, by as much as its first item is short of its depth.
            let outer = lines[first].depth();
            let item = token.inner.first().map_or(first, |item| line_of(item.range.start));
            if item > first {
                let missing = (outer + indent).saturating_sub(lines[item].depth());
                lines[first + 1..last].iter_mut().for_each(|line| line.added += missing);
            }
            lines[last].closes_module = lines[last].text.trim() == "}";
            lines[last].added += outer.saturating_sub(lines[last].depth());
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_are_indented_but_strings_are_not() {
        let before =
            "\nmod a {\n\nmod b {\nconst S: &str = \"\n\n\n x\";\n\n\nfn f() {}\n\n}\n}\n\n";
        let after = "mod a {\n    mod b {\n        const S: &str = \"\n\n\n x\";\n\n        fn f() {}\n    }\n}\n";
        assert_eq!(lay_out(before.into(), 4).unwrap().text, after);
    }

    #[test]
    fn tightening_spares_strings_and_notices() {
        let before = "// Copyright A\nfn f() { // C\n\n    g(/* D */\"\n  // E\n\n\");\n}\n";
        let after = "// Copyright A\nfn f() {\ng( \"\n  // E\n\n\");\n}\n";
        assert_eq!(tightened(before.into()).unwrap().text, after);
    }
}
