//! Arranges white space and comments, so that a bundle reads like one file and stays small.

use crate::bundle::load::drop_docs;
use crate::bundle::syntax::{is_notice, walk, Cursor, Edits, Kind, Source, Syntax};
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
/// It keeps the spaces that Rust needs, and the line breaks that are not just inside a bracket.
pub fn tightened(source: Source) -> Result<Source> {
    let syntax = Syntax::new(without_docs(source)?)?;
    let whole = &syntax.source.text;
    // A macro may turn its input into a string, spaces included.
    let inputs = walk(&syntax.tokens).filter_map(Cursor::call).map(|call| &call.input.range);
    let inputs = inputs.collect_vec();
    let mut edits = Edits::default();
    for gap in gaps(&syntax).into_iter().filter(|gap| !is_notice(&whole[gap.clone()])) {
        let (before, after) = (&whole[..gap.start], &whole[gap.end..]);
        let is_line_break = whole[gap.clone()].contains('\n');
        let is_needed = if is_line_break {
            !before.ends_with(['(', '[', '{']) && !after.starts_with([')', ']', '}'])
        } else {
            would_join(before, after)
        };
        if is_needed || inputs.iter().any(|input| input.contains(&gap.start)) {
            edits.replace(gap, if is_line_break { "\n" } else { " " });
        } else {
            edits.remove(gap);
        }
    }
    Ok(syntax.source.edited(edits))
}

/// Whether the last token of `before` and the first of `after` may need a space between them.
fn would_join(before: &str, after: &str) -> bool {
    let (Some(left), Some(right)) = (before.chars().next_back(), after.chars().next()) else {
        return false;
    };
    let stands_alone = |character| "()[]{},;".contains(character);
    if stands_alone(left) || stands_alone(right) {
        return false;
    }
    // A dot can join both a number and an operator, as in `1.5` and `..=`.
    if left == '.' || right == '.' {
        return true;
    }
    // An operator beside a word or a literal is safe. But `a b`, `b 'c'` and `- =` are not.
    let is_operator = |character| "+-*/%^&|!?=<>:@".contains(character);
    is_operator(left) == is_operator(right)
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

/// Adds a blank line after each module whose closing brace has a line to itself.
pub fn with_room_after_modules(source: Source) -> Result<Source> {
    let (syntax, mut edits) = (Syntax::new(source)?, Edits::default());
    for body in walk(&syntax.tokens).filter(|body| body.body_of_module().is_some()) {
        if syntax.source.text[body.range.end - 2..].starts_with("\n}\n") {
            edits.insert(body.range.end, "\n");
        }
    }
    Ok(syntax.source.edited(edits))
}

/// Removes the blank lines that pruning left: those in a row, and those at either end of a block.
pub fn without_holes(source: Source) -> Result<Source> {
    let (syntax, mut edits) = (Syntax::new(source)?, Edits::default());
    let whole = &syntax.source.text;
    // A string is a token, so no line of it is in a gap.
    for gap in gaps(&syntax) {
        let line_starts = whole[gap.clone()].match_indices('\n').map(|(at, _)| gap.start + at + 1);
        let top = if gap.start == 0 { Some(0) } else { None };
        for (start, end) in top.into_iter().chain(line_starts).tuple_windows() {
            let (above, below) = (whole[..start].trim_end(), whole[end..].trim_start());
            let is_blank = whole[start..end].trim().is_empty();
            let follows_blank = whole[above.len()..start].matches('\n').count() > 1;
            let is_at_edge = above.is_empty()
                || above.ends_with('{')
                || below.is_empty()
                || below.starts_with('}');
            if is_blank && (follows_blank || is_at_edge) {
                edits.remove(start..end);
            }
        }
    }
    Ok(syntax.source.edited(edits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_are_tidied_but_not_in_strings() {
        let before =
            "\nmod a {\n\nconst S: &str = \"\n\n\n x\";\n\n\nmod b {\n}\nfn f() {}\n\n}\n\n";
        let after = "mod a {\nconst S: &str = \"\n\n\n x\";\n\nmod b {\n}\n\nfn f() {}\n}\n";
        let spaced = with_room_after_modules(before.into()).unwrap();
        assert_eq!(without_holes(spaced).unwrap().text, after);
    }

    #[test]
    fn tightening_spares_strings_and_notices() {
        let before = "// Copyright A\nfn f() { // C\n\n    g(/* D */\"\n  // E\n\n\");\n}\n";
        let after = "// Copyright A\nfn f(){g(\"\n  // E\n\n\");}\n";
        assert_eq!(tightened(before.into()).unwrap().text, after);
    }

    #[test]
    fn tightening_keeps_the_spaces_that_matter() {
        for (before, after) in [
            ("fn f<'a>(a: &'a str, b: u8) -> u8 { 1 + b }", "fn f<'a>(a: &'a str,b:u8)->u8{1+b}"),
            ("a / *b < -c && & &d", "a/ *b< -c&& & &d"),
            ("let a: Vec<u8> = 1 .max(b) as u8", "let a:Vec<u8> =1 .max(b)as u8"),
            ("return \"a\" r #b 'c' 1. ..2 # \"d\"", "return \"a\" r #b 'c' 1. ..2 # \"d\""),
            ("match a { 5.. => b }", "match a{5.. =>b}"),
            ("f(stringify!(a + b), 1 + 2)", "f(stringify!(a + b),1+2)"),
        ] {
            assert_eq!(tightened(before.into()).unwrap().text, after);
        }
    }
}
