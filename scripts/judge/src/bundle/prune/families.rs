//! Guesses which standard types a program reads or prints with `core`.
//!
//! `core` implements `Value` and `Printable` for many types, and names cannot show which of those
//! `impl`s a call uses. So they are sorted into *families*, and a family stays only if the user's
//! code has a sign of it, such as `f64` or `0.5`. The integers always stay, because they decide
//! which type a plain `1` gets.
//!
//! A wrong guess costs only time: rustc misses an `impl`, and `check` asks for all the families.
//! The guess is generous, so that this is rare. It is not safe for other libraries. If they lose
//! an `impl`, a method call may find another one with no error.

use crate::bundle::syntax::{cursors, walk, Cursor, Kind, Token};
use std::collections::HashSet;
use Family::*;

/// The traits of `core` whose `impl`s have families.
pub const TRAITS_WITH_FAMILIES: [&str; 2] = ["Value", "Printable"];

/// Names that give text with no literal, and names that give tuples with no brackets.
const TEXT_SOURCES: [&str; 5] = ["str", "to_string", "word", "line", "lines"];
const TUPLE_SOURCES: [&str; 4] = ["edges", "weighted_edges", "enumerate", "zip"];

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Family {
    Float,
    Character,
    Array,
    /// Reading a `String` takes much more code than printing one, so they are told apart.
    ReadText,
    PrintedText,
    ReadTuple,
    PrintedTuple,
}

/// The family of the `impl` with this `header`, if it has one.
pub fn family_of(header: &[Token]) -> Option<Family> {
    let name =
        cursors(header).find(|name| name.is_any(&TRAITS_WITH_FAMILIES) && name.precedes("for"))?;
    match &*name.after().get(1)?.text {
        "f32" | "f64" => Some(Float),
        "char" => Some(Character),
        "String" if name.is("Value") => Some(ReadText),
        "String" | "str" => Some(PrintedText),
        "[" => Some(Array),
        "(" if name.is("Value") => Some(ReadTuple),
        "(" => Some(PrintedTuple),
        _ => None,
    }
}

/// The families that `tokens` have a sign of.
pub fn signs(tokens: &[Token]) -> HashSet<Family> {
    let code = walk(tokens).filter(|token| token.context.attribute.is_none());
    code.flat_map(signs_at).copied().collect()
}

fn signs_at(token: Cursor) -> &'static [Family] {
    let text = token.text.as_str();
    let follows_name = token.previous().is_some_and(|previous| previous.may_be_name());
    // These start the input of a macro, or an attribute.
    let follows_mark = token.follows("!") || token.follows("#");
    match token.kind {
        Kind::Word if text.contains("f32") || text.contains("f64") => &[Float],
        Kind::Word if text.contains("char") => &[Character],
        Kind::Word if text == "String" => &[ReadText, PrintedText],
        Kind::Word if TEXT_SOURCES.contains(&text) => &[PrintedText],
        Kind::Word if TUPLE_SOURCES.contains(&text) => &[PrintedTuple],
        Kind::Literal => match syn::parse_str(text) {
            Ok(syn::Lit::Float(_)) => &[Float],
            Ok(syn::Lit::Int(number)) if number.suffix().starts_with('f') => &[Float],
            Ok(syn::Lit::Char(_)) => &[Character],
            Ok(syn::Lit::Str(_)) => &[PrintedText],
            _ => &[],
        },
        Kind::Group if follows_name || follows_mark => &[],
        Kind::Group if text == "[" && !token.follows("[") => &[Array],
        Kind::Group if text != "(" || !token.inner.iter().any(|it| it.is(",")) => &[],
        Kind::Group if is_taken_apart(token) => &[ReadTuple],
        Kind::Group => &[ReadTuple, PrintedTuple],
        _ => &[],
    }
}

/// Whether `tuple` is the pattern or the type in `let (a, b): (A, B)`. No variable holds that tuple.
fn is_taken_apart(tuple: Cursor) -> bool {
    match tuple.before() {
        [.., keyword, pattern, colon] if colon.is(":") => keyword.is("let") && pattern.is("("),
        _ => tuple.follows("let"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Syntax;

    #[test]
    fn a_type_shows_in_its_name_its_literals_and_its_brackets() {
        for (code, expected) in [
            ("/// A.\nfn f(a: u8, b: u8) { g(v[1][2], vec![0xf; 2], (a), b'c', b\"d\") }", &[][..]),
            ("n as f32", &[Float]),
            ("1e9", &[Float]),
            ("2f64", &[Float]),
            ("s.chars()", &[Character]),
            ("'a'", &[Character]),
            ("Vec<String>", &[ReadText, PrintedText]),
            ("format!(\"{n}\")", &[PrintedText]),
            ("input.word()", &[PrintedText]),
            ("let [a, b] = c", &[Array]),
            ("f((a, b))", &[ReadTuple, PrintedTuple]),
            ("let (a, b): (u8, u8) = c", &[ReadTuple]),
        ] {
            let found = signs(&Syntax::new(code).unwrap().tokens);
            assert_eq!(found, HashSet::from_iter(expected.iter().copied()), "{code}");
        }
    }
}
