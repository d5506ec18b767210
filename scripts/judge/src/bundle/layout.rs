//! White space and comments: a bundle should read like one file, and stay small.

use super::source::{Edits, Source};
use super::syntax::{all_cursors, cursors, Cursor, Kind, Syntax, Token};
use anyhow::Result;
use itertools::Itertools;

/// Drops the lines that are only a comment, unless they say whose the code is.
pub fn without_comments(source: &Source) -> Result<Source> {
    let (syntax, mut edits) = (Syntax::new(source)?, Edits::default());
    let edges = |token: &Token| match token.kind {
        Kind::Group => {
            vec![token.range.start..token.range.start + 1, token.range.end - 1..token.range.end]
        }
        _ => vec![token.range.clone()],
    };
    let code = all_cursors(&syntax.tokens)
        .into_iter()
        .flat_map(|cursor| edges(cursor.token()))
        .sorted_by_key(|edge| edge.start);
    for (before, after) in code.tuple_windows().filter(|(before, after)| before.end < after.start) {
        let gap = syntax.text(before.end..after.start);
        let lines = gap
            .find('\n')
            .zip(gap.rfind('\n'))
            .filter(|_| gap.contains("//") && !gap.contains("/*"));
        if let Some((first, last)) = lines.filter(|_| {
            !["copyright", "licen"].iter().any(|word| gap.to_lowercase().contains(word))
        }) {
            edits.remove(before.end + first..before.end + last);
        }
    }
    Ok(source.edited(edits))
}

/// Indents the modules that were files by `indent`, and closes the gaps that pruning left.
pub fn lay_out(bundle: &Source, indent: usize) -> Result<Source> {
    let (syntax, text) = (Syntax::new(bundle)?, &bundle.text);
    let starts =
        [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect_vec();
    let line_of = |offset: usize| starts.partition_point(|&start| start <= offset) - 1;
    let lines = text.split('\n').collect_vec();
    // The spaces to add to each line, or `None` inside a string, which keeps every byte.
    let mut added = vec![Some(0); lines.len()];
    let depth = |added: &[Option<usize>], line: usize| {
        added[line].unwrap_or(0) + lines[line].len() - lines[line].trim_start().len()
    };
    for cursor in all_cursors(&syntax.tokens) {
        let token = cursor.token();
        let (first, last) = (line_of(token.range.start), line_of(token.range.end));
        if token.kind == Kind::Literal {
            added[first + 1..last + 1].fill(None);
        } else if cursor.at(-2).and_then(Cursor::module).is_some() && first < last {
            let outer = depth(&added, first);
            let inner = cursors(&token.inner)
                .next()
                .map(|item| line_of(item.token().range.start))
                .filter(|&line| line > first);
            let missing =
                inner.map_or(0, |line| (outer + indent).saturating_sub(depth(&added, line)));
            added[first + 1..last].iter_mut().flatten().for_each(|spaces| *spaces += missing);
            added[last] =
                added[last].map(|spaces| spaces + outer.saturating_sub(depth(&added, last)));
        }
    }

    let (mut edits, mut above) = (Edits::default(), "{");
    for (number, line) in lines.iter().enumerate() {
        let below = lines[number + 1..]
            .iter()
            .map(|line| line.trim())
            .find(|line| !line.is_empty())
            .unwrap_or("}");
        match added[number] {
            Some(_)
                if line.trim().is_empty()
                    && (above.is_empty() || above.ends_with('{') || below.starts_with('}')) =>
            {
                edits.remove(starts[number]..text.len().min(starts[number] + line.len() + 1));
                continue;
            }
            Some(spaces) if !line.is_empty() => edits.insert(starts[number], " ".repeat(spaces)),
            _ => {}
        }
        above = line.trim();
    }
    Ok(bundle.edited(edits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_are_indented_but_strings_are_not() {
        let before =
            "\nmod a {\n\nmod b {\nconst S: &str = \"\n\n\n x\";\n\n\nfn f() {}\n\n}\n}\n\n";
        let after = "mod a {\n    mod b {\n        const S: &str = \"\n\n\n x\";\n\n        fn f() {}\n    }\n}\n";
        assert_eq!(lay_out(&before.into(), 4).unwrap().text, after);
    }
}
