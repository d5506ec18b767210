//! Two views of a source: `syn`'s tree for items, and plain tokens, which also see into macros.

mod stream;
mod token;

pub use token::{all_cursors, comma_parts, cursors, range_of, starts_with, Cursor, Kind, Token};

use super::source::Source;
use anyhow::{anyhow, Result};
use proc_macro2::TokenStream;
use std::ops::Range;
use syn::spanned::Spanned;

/// The crates that every compiler has.
pub const STANDARD: [&str; 3] = ["std", "core", "alloc"];

pub fn span_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

pub fn name_of(identifier: &syn::Ident) -> String {
    syn::ext::IdentExt::unraw(identifier).to_string()
}

/// A source and its tokens.
pub struct Syntax<'a> {
    pub source: &'a Source,
    pub tokens: Vec<Token>,
    stream: TokenStream,
}

impl<'a> Syntax<'a> {
    pub fn new(source: &'a Source) -> Result<Syntax<'a>> {
        let stream: TokenStream = source.text.parse().map_err(|error: proc_macro2::LexError| {
            let place = source.place(error.span().byte_range().start);
            anyhow!("{place}: syntax error: a bracket, string or comment has no match, or a character is stray")
        })?;
        Ok(Syntax { source, tokens: stream::tokens(stream.clone(), &source.text), stream })
    }

    pub fn file(&self) -> Result<syn::File> {
        self.parse(self.stream.clone())
    }

    /// The file with every function's body left empty, which is several times less to parse.
    pub fn items(&self) -> Result<syn::File> {
        self.parse(stream::without_bodies(self.stream.clone()))
    }

    fn parse(&self, stream: TokenStream) -> Result<syn::File> {
        syn::parse2(stream).map_err(|error| {
            // An error at the end of the file has no span.
            let offset = Some(error.span().byte_range()).filter(|range| range.end > 0);
            let offset = offset.map_or(self.source.text.trim_end().len(), |range| range.start);
            anyhow!("{}: syntax error: {error}", self.source.place(offset))
        })
    }

    pub fn text(&self, range: Range<usize>) -> &'a str {
        &self.source.text[range]
    }

    /// The tokens of a node that covers `range`.
    pub fn within(&self, range: &Range<usize>) -> &[Token] {
        let (_, first) = self.find(range.start);
        &first.rest()[..first.rest().partition_point(|token| token.range.end <= range.end)]
    }

    /// What to cut to remove the node at `range`: with it go its comma, its comments and its lines.
    pub fn removal(&self, range: &Range<usize>) -> Range<usize> {
        let (text, (previous_end, first)) = (&self.source.text, self.find(range.start));
        let next = first.rest().iter().find(|token| token.range.start >= range.end);
        let mut end = next.filter(|next| next.is(",")).map_or(range.end, |comma| comma.range.end);
        let trailing = text[end..].lines().next().unwrap_or_default();
        if trailing.trim_start().starts_with("// ") {
            end += trailing.len();
        }
        let Range { mut start, end } = self.source.lines_of(range.start..end);
        while let Some(above) =
            text[..start].strip_suffix('\n').filter(|_| text[..end].ends_with('\n'))
        {
            let line = above.rfind('\n').map_or(0, |end| end + 1);
            let comment =
                above[line..].trim_start().starts_with("//") && !above[line..].contains("*/");
            if line < previous_end || !comment {
                break;
            }
            start = line;
        }
        start..end
    }

    /// The token that starts at `offset`, and where the text before it ends.
    fn find(&self, offset: usize) -> (usize, Cursor<'_>) {
        let (mut list, mut previous_end) = (&self.tokens[..], 0);
        loop {
            let index = list.partition_point(|token| token.range.end <= offset);
            match list.get(index) {
                Some(group) if group.range.start < offset => {
                    (list, previous_end) = (&group.inner, group.range.start + 1);
                }
                _ => {
                    let previous = list[..index].last().map(|token| token.range.end);
                    return (previous.unwrap_or(previous_end), Cursor { list, index });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_variables_and_lifetimes_are_single_tokens() {
        let source = Source::from("$crate::가 != a..b => &'static r#fn");
        let texts: Vec<_> =
            Syntax::new(&source).unwrap().tokens.into_iter().map(|token| token.text).collect();
        assert_eq!(
            texts,
            ["$crate", "::", "가", "!=", "a", "..", "b", "=>", "&", "'static", "r#fn"]
        );
    }

    #[test]
    fn a_removed_item_takes_its_comments_but_no_line_of_a_string() {
        let source =
            Source::from("const A: &str = \"\n// text\";\n// about b\nfn b() {} // too\n// free\n");
        let syntax = Syntax::new(&source).unwrap();
        let removal = syntax.removal(&span_of(&syntax.file().unwrap().items[1]));
        assert_eq!(syntax.text(removal), "// about b\nfn b() {} // too\n");
    }
}
