//! Converts `proc_macro2`'s token stream, for `syn` and into our own tokens.

use super::token::{Kind, Token};
use itertools::Itertools;
use proc_macro2::{Delimiter, Group, LineColumn, Spacing, TokenStream, TokenTree};

/// `stream` with an empty body for each function, of the same span.
pub fn without_bodies(stream: TokenStream) -> TokenStream {
    let mut after_fn = false;
    // From `fn name` to the braces or the `;`. The type `fn(u8)` has no name, and no body.
    let mut in_signature = false;
    let trees = stream.into_iter().map(|mut tree| {
        match &mut tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let inside =
                    if in_signature { TokenStream::new() } else { without_bodies(group.stream()) };
                let span = group.span();
                *group = Group::new(Delimiter::Brace, inside);
                group.set_span(span);
                in_signature = false;
            }
            TokenTree::Ident(_) if after_fn => in_signature = true,
            TokenTree::Punct(punct) if punct.as_char() == ';' => in_signature = false,
            _ => {}
        }
        after_fn = matches!(&tree, TokenTree::Ident(word) if word == "fn");
        tree
    });
    trees.collect()
}

/// The tokens of `stream`, which was made from `text`.
pub fn tokens(stream: TokenStream, text: &str) -> Vec<Token> {
    // `Span::byte_range` is simpler, but adds 0.15 s to each run of a program that uses itertools.
    // A column counts characters. So these tables lead from a line to a character, then to a byte.
    let after_breaks = text.chars().positions(|it| it == '\n').map(|position| position + 1);
    let line_starts = [0].into_iter().chain(after_breaks).collect_vec();
    let bytes = text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect_vec();
    convert(stream, &|LineColumn { line, column }| bytes[line_starts[line - 1] + column])
}

fn convert(stream: TokenStream, offset: &impl Fn(LineColumn) -> usize) -> Vec<Token> {
    let mut list = Vec::<Token>::new();
    // Whether the last token is punctuation with no space after it.
    let mut touches = false;
    for tree in stream {
        let (kind, text, inner) = match &tree {
            TokenTree::Ident(word) => (Kind::Word, word.to_string(), Vec::new()),
            TokenTree::Punct(punct) => (Kind::Other, punct.to_string(), Vec::new()),
            TokenTree::Literal(literal) => (Kind::Literal, literal.to_string(), Vec::new()),
            TokenTree::Group(group) => {
                let bracket = match group.delimiter() {
                    Delimiter::Brace => "{",
                    Delimiter::Bracket => "[",
                    Delimiter::Parenthesis | Delimiter::None => "(",
                };
                (Kind::Group, bracket.into(), convert(group.stream(), offset))
            }
        };
        let range = offset(tree.span().start())..offset(tree.span().end());
        let joins = |last: &Token| match (&*last.text, &*text) {
            ("$" | "'", _) => kind == Kind::Word,
            (":", ":") | (".", ".") | ("!", "=") | ("-" | "=", ">") => touches,
            _ => false,
        };
        match list.last_mut() {
            Some(last) if joins(last) => {
                last.kind = if last.is("$") { Kind::Variable } else { Kind::Other };
                last.text += &text;
                last.range.end = range.end;
            }
            _ => list.push(Token { kind, text, range, inner }),
        }
        touches = matches!(tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
    }
    list
}
