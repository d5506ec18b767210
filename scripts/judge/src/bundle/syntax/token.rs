//! Our own tokens. Unlike in `proc_macro2`, each of `::`, `=>`, `$name` and `'life` is one token.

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
    /// A pair of brackets, with what is between them.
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

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    /// The identifier, if this is one.
    pub fn name(&self) -> Option<&str> {
        let is_name = self.kind == Kind::Word && !self.is_any(&KEYWORDS);
        is_name.then(|| self.text.trim_start_matches("r#"))
    }

    /// Whether this is an identifier, or a macro's variable that may stand for one.
    pub fn may_be_name(&self) -> bool {
        self.name().is_some() || self.kind == Kind::Variable
    }

    /// Whether this may end an expression, so that a `&` after it is an operator.
    pub fn may_be_value(&self) -> bool {
        self.may_be_name() || matches!(self.kind, Kind::Literal | Kind::Group)
    }

    pub fn is_lifetime(&self) -> bool {
        self.kind == Kind::Other && self.text.starts_with('\'')
    }

    /// The value, if this is a string literal.
    pub fn string(&self) -> Option<String> {
        if self.kind != Kind::Literal {
            return None;
        }
        Some(syn::parse_str::<syn::LitStr>(&self.text).ok()?.value())
    }
}

pub fn name_of(identifier: &syn::Ident) -> String {
    syn::ext::IdentExt::unraw(identifier).to_string()
}

pub fn starts_with(tokens: &[Token], text: &str) -> bool {
    tokens.first().is_some_and(|first| first.is(text))
}

pub fn range_of(tokens: &[Token]) -> Range<usize> {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.range.start..last.range.end,
        _ => 0..0,
    }
}

/// The parts of a list that commas divide.
pub fn comma_parts(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.is(",")).filter(|part| !part.is_empty())
}
