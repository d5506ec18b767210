//! Two views of a source: `syn`'s tree for items, and plain tokens, which also see into macros.

use super::source::Source;
use anyhow::{anyhow, Result};
use proc_macro2::{Delimiter, Group, LineColumn, Spacing, TokenStream, TokenTree};
use std::mem::take;
use std::ops::Range;
use syn::spanned::Spanned;

/// The crates that every compiler has.
pub const STANDARD: [&str; 3] = ["std", "core", "alloc"];

/// The keywords that may stand before `!(` or `::` without being part of a macro call or a path.
const KEYWORDS: [&str; 19] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "move",
    "mut", "pub", "return", "unsafe", "use", "where", "while",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// A macro's `$name`.
    Variable,
    Literal,
    Group,
    /// Punctuation or a lifetime.
    Other,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// As written. For a group, its opening bracket.
    pub text: String,
    pub range: Range<usize>,
    pub inner: Vec<Token>,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// The identifier, if this is one.
    pub fn name(&self) -> Option<&str> {
        let is_name = self.kind == Kind::Word && !KEYWORDS.contains(&&*self.text);
        is_name.then(|| self.text.trim_start_matches("r#"))
    }

    /// Whether a `::` after this goes on with a path, and does not start one.
    pub fn continues_path(&self) -> bool {
        self.name().is_some() || self.kind == Kind::Variable
    }

    /// The value, if this is a string literal.
    pub fn string(&self) -> Option<String> {
        let literal = Some(&self.text).filter(|_| self.kind == Kind::Literal)?;
        Some(syn::parse_str::<syn::LitStr>(literal).ok()?.value())
    }
}

/// A place in a list of tokens, from which to look around.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub list: &'a [Token],
    pub index: usize,
}

impl<'a> Cursor<'a> {
    pub fn token(self) -> &'a Token {
        &self.list[self.index]
    }

    pub fn at(self, step: isize) -> Option<Cursor<'a>> {
        let index = self.index.checked_add_signed(step).filter(|&index| index < self.list.len())?;
        Some(Cursor { index, ..self })
    }

    pub fn get(self, step: isize) -> Option<&'a Token> {
        self.at(step).map(Cursor::token)
    }

    pub fn has(self, step: isize, text: &str) -> bool {
        self.get(step).is_some_and(|token| token.is(text))
    }

    pub fn rest(self) -> &'a [Token] {
        &self.list[self.index..]
    }

    /// The tokens from here up to the next `;`, or to the end.
    pub fn statement(self) -> &'a [Token] {
        self.rest().split(|token| token.is(";")).next().unwrap_or_default()
    }

    /// The name and the bracketed arguments, if `name!(…)` starts here.
    pub fn call(self) -> Option<(&'a str, &'a Token)> {
        let arguments =
            self.get(2).filter(|group| group.kind == Kind::Group && self.has(1, "!"))?;
        Some((self.token().name()?, arguments))
    }

    /// The name and the bracketed rules, if `macro_rules! name {…}` starts here.
    pub fn definition(self) -> Option<(&'a str, &'a Token)> {
        let rules = self.get(3).filter(|_| self.has(0, "macro_rules") && self.has(1, "!"))?;
        Some((self.get(2)?.name().unwrap_or_default(), rules))
    }

    /// The name and the body, if `mod name {…}` starts here.
    pub fn module(self) -> Option<(&'a str, &'a Token)> {
        let body = self.get(2).filter(|body| self.has(0, "mod") && body.is("{"))?;
        Some((self.get(1)?.name()?, body))
    }

    /// The brackets, if `#[…]` or `#![…]` starts here.
    pub fn attribute(self) -> Option<&'a Token> {
        let brackets = self.get(if self.has(1, "!") { 2 } else { 1 })?;
        (self.has(0, "#") && brackets.is("[")).then_some(brackets)
    }

    /// Each `#[…]` in front of the item whose keyword is here: its range and what it says.
    pub fn attributes(self) -> Vec<(Range<usize>, &'a [Token])> {
        let skipped = if self.has(-2, "pub") { 2 } else { usize::from(self.has(-1, "pub")) };
        let pairs = self.list[..self.index - skipped].rchunks_exact(2);
        let attributes = pairs.take_while(|pair| pair[0].is("#") && pair[1].is("["));
        attributes.map(|pair| (range_of(pair), &pair[1].inner[..])).collect()
    }

    /// The `#[name…]` in front of the item whose keyword is here.
    pub fn marked(self, name: &str) -> Option<(Range<usize>, &'a [Token])> {
        self.attributes().into_iter().find(|(_, inner)| starts_with(inner, name))
    }
}

pub fn cursors(list: &[Token]) -> impl Iterator<Item = Cursor<'_>> {
    (0..list.len()).map(move |index| Cursor { list, index })
}

/// Every place in `list`, at any depth, in the order of the text.
pub fn all_cursors(list: &[Token]) -> Vec<Cursor<'_>> {
    fn visit<'a>(list: &'a [Token], all: &mut Vec<Cursor<'a>>) {
        for cursor in cursors(list) {
            all.push(cursor);
            visit(&cursor.token().inner, all);
        }
    }
    let mut all = Vec::new();
    visit(list, &mut all);
    all
}

pub fn starts_with(tokens: &[Token], text: &str) -> bool {
    tokens.first().is_some_and(|first| first.is(text))
}

pub fn range_of(tokens: &[Token]) -> Range<usize> {
    tokens
        .first()
        .zip(tokens.last())
        .map_or(0..0, |(first, last)| first.range.start..last.range.end)
}

/// The parts of a list that commas divide.
pub fn comma_parts(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.is(",")).filter(|part| !part.is_empty())
}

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
        Ok(Syntax { source, tokens: convert(stream.clone(), &Lines::of(&source.text)), stream })
    }

    pub fn file(&self) -> Result<syn::File> {
        self.parse(self.stream.clone())
    }

    /// The file with every function's body left empty, which is several times less to parse.
    pub fn items(&self) -> Result<syn::File> {
        self.parse(without_bodies(self.stream.clone()))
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

fn without_bodies(stream: TokenStream) -> TokenStream {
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
