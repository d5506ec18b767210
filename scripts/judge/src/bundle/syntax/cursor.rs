//! A position in a list of tokens, with access to the tokens before and after it.

use super::token::Token;
use std::ops::Deref;

/// What a token is inside, at any depth. Only `walk` fills this in.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The input of a macro.
    pub in_call: bool,
    pub in_stringify: bool,
    /// The rules of a `macro_rules!`, and of one with `#[macro_export]`.
    pub in_rules: bool,
    pub in_exported: bool,
    /// What the attribute says.
    pub attribute: Option<&'a [Token]>,
    /// Where the `use` starts.
    pub import: Option<usize>,
    /// The braces of `use a::{…}`, in which paths go on and do not start.
    pub in_import_list: bool,
}

impl Context<'_> {
    pub fn in_macro(self) -> bool {
        self.in_call || self.in_rules
    }
}

/// It stands for its token too, so `cursor.is("fn")` asks that.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub(super) list: &'a [Token],
    pub(super) index: usize,
    pub context: Context<'a>,
}

impl Deref for Cursor<'_> {
    type Target = Token;

    fn deref(&self) -> &Token {
        self.token()
    }
}

impl<'a> Cursor<'a> {
    pub fn token(self) -> &'a Token {
        &self.list[self.index]
    }

    /// The tokens of the same group before this one.
    pub fn before(self) -> &'a [Token] {
        &self.list[..self.index]
    }

    /// This token and those after it.
    pub fn rest(self) -> &'a [Token] {
        &self.list[self.index..]
    }

    pub fn after(self) -> &'a [Token] {
        &self.list[self.index + 1..]
    }

    pub fn previous(self) -> Option<Cursor<'a>> {
        Some(Cursor { index: self.index.checked_sub(1)?, ..self })
    }

    /// Whether this token is one of `list` itself, and not inside a group of it.
    pub fn is_among(self, list: &[Token]) -> bool {
        std::ptr::eq(self.list, list)
    }

    pub fn follows(self, text: &str) -> bool {
        self.before().last().is_some_and(|token| token.is(text))
    }

    pub fn precedes(self, text: &str) -> bool {
        self.after().first().is_some_and(|token| token.is(text))
    }

    /// The tokens from here up to the next `;`, or to the end.
    pub fn statement(self) -> &'a [Token] {
        self.rest().split(|token| token.is(";")).next().unwrap_or_default()
    }
}

/// A cursor at each token of `list`, but at none inside its groups.
pub fn cursors(list: &[Token]) -> impl Iterator<Item = Cursor<'_>> {
    (0..list.len()).map(move |index| Cursor { list, index, context: Context::default() })
}
