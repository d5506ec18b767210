//! What is made of `proc_macro2`'s token stream.

use super::{Kind, Token};
use proc_macro2::{Delimiter, Group, LineColumn, Spacing, TokenStream, TokenTree};
use std::mem::take;

/// `stream` with an empty body for each function, of the same span.
pub fn without_bodies(stream: TokenStream) -> TokenStream {
    let (mut after_fn, mut in_signature) = (false, false);
    let trees = stream.into_iter().map(|mut tree| {
        match &mut tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let inside = if take(&mut in_signature) {
                    TokenStream::new()
                } else {
                    without_bodies(group.stream())
                };
                let span = group.span();
                *group = Group::new(Delimiter::Brace, inside);
                group.set_span(span);
            }
            TokenTree::Ident(_) => in_signature |= after_fn,
            TokenTree::Punct(punct) => in_signature &= punct.as_char() != ';',
            _ => {}
        }
        after_fn = matches!(&tree, TokenTree::Ident(word) if word == "fn");
        tree
    });
    trees.collect()
}

/// Turns lines and columns into offsets, several times faster than `Span::byte_range`.
struct Lines<'a>(Vec<(usize, Option<&'a str>)>);

impl Lines<'_> {
    fn of(text: &str) -> Lines<'_> {
        let mut end = 0;
        let lines = text.split('\n').map(|line| {
            end += line.len() + 1;
            (end - line.len() - 1, Some(line).filter(|line| !line.is_ascii()))
        });
        Lines(lines.collect())
    }

    fn offset(&self, LineColumn { line, column }: LineColumn) -> usize {
        let (start, wide) = self.0[line - 1];
        start + wide.map_or(column, |line| line.chars().take(column).map(char::len_utf8).sum())
    }
}

/// The tokens of `stream`, which is that of `text`.
pub fn tokens(stream: TokenStream, text: &str) -> Vec<Token> {
    convert(stream, &Lines::of(text))
}

fn convert(stream: TokenStream, lines: &Lines) -> Vec<Token> {
    let (mut tokens, mut joint) = (Vec::<Token>::new(), false);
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
                (Kind::Group, bracket.into(), convert(group.stream(), lines))
            }
        };
        let range = lines.offset(tree.span().start())..lines.offset(tree.span().end());
        let joins = |last: &Token| match (&*last.text, &*text) {
            ("$" | "'", _) => kind == Kind::Word,
            (":", ":") | (".", ".") | ("!", "=") | ("-" | "=", ">") => joint,
            _ => false,
        };
        match tokens.last_mut() {
            Some(last) if joins(last) => {
                last.kind = if last.is("$") { Kind::Variable } else { Kind::Other };
                last.text += &text;
                last.range.end = range.end;
            }
            _ => tokens.push(Token { kind, text, range, inner }),
        }
        joint = matches!(tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
    }
    tokens
}
