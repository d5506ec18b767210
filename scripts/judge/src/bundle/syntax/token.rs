//! Tokens, and the small patterns that the stages look for among them.

use std::ops::Range;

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

    /// The `macro_rules` keyword, if the brackets here hold a macro's rules.
    pub fn defined_by(self) -> Option<Cursor<'a>> {
        self.at(-3).filter(|keyword| keyword.definition().is_some())
    }

    /// Whether the macro whose keyword is here has `#[macro_export]`.
    pub fn is_exported(self) -> bool {
        self.marked("macro_export").is_some()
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
