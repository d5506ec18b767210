//! A source together with its tokens.

use super::recognise::Attribute;
use super::source::{Edits, Source};
use super::stream;
use super::token::Token;
use anyhow::{anyhow, Result};
use proc_macro2::TokenStream;
use std::ops::Range;
use std::path::PathBuf;
use syn::spanned::Spanned;

pub fn span_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Whether these `comments` may say whose the code is. Such comments are never dropped.
pub fn is_notice(comments: &str) -> bool {
    let comments = comments.to_lowercase();
    ["copyright", "licen", "©"].iter().any(|word| comments.contains(word))
}

/// Marks an error as one of syntax, and tells in which file.
#[derive(Debug, thiserror::Error)]
#[error("{text}")]
pub struct SyntaxError {
    pub file: Option<PathBuf>,
    text: String,
}

fn syntax_error(source: &Source, offset: usize, cause: &str) -> anyhow::Error {
    let file = source.origin(offset).map(|origin| origin.file.path.clone());
    anyhow!(SyntaxError { file, text: format!("{}: syntax error: {cause}", source.place(offset)) })
}

#[derive(Default)]
pub struct Syntax {
    pub source: Source,
    pub tokens: Vec<Token>,
    stream: TokenStream,
}

impl Syntax {
    pub fn new(source: impl Into<Source>) -> Result<Syntax> {
        let source = source.into();
        let stream: TokenStream = source.text.parse().map_err(|error: proc_macro2::LexError| {
            let cause = "a bracket, string or comment is not closed, or a character is not allowed";
            syntax_error(&source, error.span().byte_range().start, cause)
        })?;
        Ok(Syntax { tokens: stream::tokens(stream.clone(), &source.text), source, stream })
    }

    pub fn edited(self, edits: Edits) -> Result<Syntax> {
        if edits.is_empty() {
            return Ok(self);
        }
        Syntax::new(self.source.edited(edits))
    }

    pub fn file(&self) -> Result<syn::File> {
        self.parse(self.stream.clone())
    }

    /// The file with every function's body left empty. So `syn` does not stop at old syntax in a
    /// function that will be pruned, such as a variable called `async`.
    pub fn items(&self) -> Result<syn::File> {
        self.parse(stream::without_bodies(self.stream.clone()))
    }

    fn parse(&self, stream: TokenStream) -> Result<syn::File> {
        syn::parse2(stream).map_err(|error| {
            let offset = match error.span().byte_range() {
                // An error at the end of the file has no span.
                Range { end: 0, .. } => self.source.text.trim_end().len(),
                Range { start, .. } => start,
            };
            syntax_error(&self.source, offset, &error.to_string())
        })
    }

    pub fn text(&self, range: Range<usize>) -> &str {
        &self.source.text[range]
    }

    /// Whether `attribute` is written as `///` or its kin, which tokens show as `#[doc = "…"]`.
    pub fn is_doc_comment(&self, attribute: &Attribute) -> bool {
        self.text(attribute.range.clone()).starts_with('/')
    }

    /// The tokens of a node that covers `range`.
    pub fn within(&self, range: &Range<usize>) -> &[Token] {
        let (_, rest) = self.split_at(range.start);
        &rest[..rest.partition_point(|token| token.range.end <= range.end)]
    }

    /// What to cut to remove the node at `range`: with it go its comma, its comments and its lines.
    pub fn removal(&self, range: &Range<usize>) -> Range<usize> {
        let text = &self.source.text;
        let (previous_end, rest) = self.split_at(range.start);
        let mut end = match rest.iter().find(|token| token.range.start >= range.end) {
            Some(comma) if comma.is(",") => comma.range.end,
            _ => range.end,
        };
        let trailing = text[end..].lines().next().unwrap_or_default();
        if trailing.trim_start().starts_with("// ") {
            end += trailing.len();
        }
        let lines = self.source.lines_of(range.start..end);
        if !text[..lines.end].ends_with('\n') || lines.start < previous_end {
            return lines;
        }
        // The first line of the gap is the end of the previous token's, if there is one.
        let gap = text[previous_end..lines.start].split_inclusive('\n');
        let above: Vec<_> = gap.skip(usize::from(previous_end > 0)).collect();
        let is_comment = |line: &&&str| line.trim_start().starts_with("//") && !line.contains("*/");
        let comments = above.iter().rev().take_while(is_comment);
        let start = lines.start - comments.map(|line| line.len()).sum::<usize>();
        if is_notice(&text[start..lines.start]) {
            lines
        } else {
            start..lines.end
        }
    }

    /// Where the code before `offset` ends, and the tokens from there to the end of their group.
    fn split_at(&self, offset: usize) -> (usize, &[Token]) {
        let mut list = &self.tokens[..];
        let mut opening_end = 0;
        loop {
            let (before, rest) = list.split_at(list.partition_point(|it| it.range.end <= offset));
            match rest.first() {
                Some(group) if group.range.start < offset => {
                    list = &group.inner;
                    opening_end = group.range.start + 1;
                }
                _ => return (before.last().map_or(opening_end, |token| token.range.end), rest),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_variables_and_lifetimes_are_single_tokens() {
        let tokens = Syntax::new("$crate::가 != a..b => &'static r#fn").unwrap().tokens;
        let texts: Vec<_> = tokens.into_iter().map(|token| token.text).collect();
        assert_eq!(
            texts,
            ["$crate", "::", "가", "!=", "a", "..", "b", "=>", "&", "'static", "r#fn"]
        );
    }

    #[test]
    fn a_removed_item_takes_its_comments_but_no_line_of_a_string() {
        let text = "const A: &str = \"\n// text\";\n// about b\nfn b() {} // too\n// free\n";
        let syntax = Syntax::new(text).unwrap();
        let removal = syntax.removal(&span_of(&syntax.file().unwrap().items[1]));
        assert_eq!(syntax.text(removal), "// about b\nfn b() {} // too\n");
    }
}
