//! White space and comments: a bundle should read like one file, and stay small.

use crate::bundle::syntax::{walk, Edits, Kind, Source, Syntax};
use anyhow::Result;
use itertools::Itertools;
use std::ops::Range;

/// Drops the lines that are only a comment, unless they say whose the code is.
pub fn without_comments(source: Source) -> Result<Source> {
    let syntax = Syntax::new(source)?;
    let mut edits = Edits::default();
    for gap in gaps(&syntax) {
        let text = syntax.text(gap.clone());
        let is_notice = ["copyright", "licen"].iter().any(|it| text.to_lowercase().contains(it));
        if !text.contains("//") || text.contains("/*") || is_notice {
            continue;
        }
        if let (Some(first), Some(last)) = (text.find('\n'), text.rfind('\n')) {
            edits.remove(gap.start + first..gap.start + last);
        }
    }
    Ok(syntax.source.edited(edits))
}

/// The stretches between tokens, which hold only white space and comments.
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
    let gaps = code.into_iter().tuple_windows().map(|(before, after)| before.end..after.start);
    gaps.filter(|gap| !gap.is_empty()).collect()
}

struct Line<'a> {
    start: usize,
    text: &'a str,
    /// It starts inside a string, which keeps every byte.
    in_string: bool,
    /// The spaces to put before it.
    added: usize,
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
        lines.push(Line { start, text, in_string: false, added: 0 });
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
}
