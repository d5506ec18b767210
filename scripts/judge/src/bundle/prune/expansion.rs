//! What a macro call among items may define, judged from its tokens and not by expanding it.

use crate::bundle::syntax::{all_cursors, cursors, Cursor, Kind, Token};
use std::collections::{HashMap, HashSet};

/// The rules of every macro in the bundle, by name.
pub type Macros<'a> = HashMap<String, Vec<&'a Token>>;

#[derive(Default)]
pub struct Expansion<'a> {
    /// What stands between `impl` and its body, for each one that is not about a type defined here.
    pub headers: Vec<&'a [Token]>,
    /// The names that it may define.
    pub names: HashSet<String>,
    /// The keywords of the other items that it may hold.
    pub keywords: HashSet<&'a str>,
    /// Every word in its input, and in the rules that it may go through.
    pub words: HashSet<String>,
    /// The keywords of the items to which a macro's variable gives a name.
    named_by_input: Vec<&'a str>,
    /// The structs and enums of the rule being read, as it spells them.
    own_types: Vec<&'a str>,
}

impl<'a> Expansion<'a> {
    pub fn of(name: &str, input: &'a [Token], macros: &Macros<'a>) -> Expansion<'a> {
        let mut expansion = Expansion::default();
        let (mut due, mut seen) = (vec![input], HashSet::new());
        let mut enter = |name: &str, due: &mut Vec<&'a [Token]>| {
            let rules =
                macros.get(name).filter(|_| seen.insert(name.to_string())).into_iter().flatten();
            let outputs =
                rules.flat_map(|rules| cursors(&rules.inner)).filter(|output| output.has(-1, "=>"));
            due.extend(outputs.map(|output| &output.token().inner[..]));
        };
        enter(name, &mut due);
        let mut inputs = vec![input];
        while let Some(tokens) = due.pop() {
            expansion.words.extend(words(tokens));
            let earlier = expansion.headers.len();
            for call in expansion.scan(tokens) {
                inputs.extend(call.call().map(|(_, input)| &input.inner[..]));
                enter(&call.token().text, &mut due);
            }
            let own = std::mem::take(&mut expansion.own_types);
            let is_own = |header: &[Token]| {
                header
                    .iter()
                    .take_while(|token| !token.is("where"))
                    .any(|token| own.contains(&&*token.text))
            };
            let found = expansion.headers.split_off(earlier);
            expansion.headers.extend(found.into_iter().filter(|header| !is_own(header)));
        }
        let may_name = |word: &String| {
            let is_type = |keyword: &&str| ["struct", "enum", "union", "trait"].contains(keyword);
            expansion
                .named_by_input
                .iter()
                .any(|keyword| !is_type(keyword) || word.starts_with(char::is_uppercase))
        };
        expansion.names.extend(inputs.into_iter().flat_map(words).filter(may_name));
        expansion
    }

    /// Notes the items in `tokens`, and returns the words among them that may call a macro.
    fn scan(&mut self, tokens: &'a [Token]) -> Vec<Cursor<'a>> {
        let (mut calls, mut skip_to) = (Vec::new(), 0);
        for cursor in cursors(tokens) {
            if cursor.index < skip_to {
                continue;
            }
            let (token, rest) = (cursor.token(), &cursor.rest()[1..]);
            let head =
                rest.split(|token| token.is("{") || token.is(";")).next().unwrap_or_default();
            match &*token.text {
                "impl" => self.headers.push(head),
                "const" if cursor.has(1, "fn") || cursor.has(1, "unsafe") => continue,
                "fn" | "struct" | "enum" | "union" | "type" | "const" | "static" | "trait"
                | "mod" | "use" | "macro_rules" => {
                    self.keywords.insert(&token.text);
                    let name = head.iter().find(|word| !word.is("mut") && !word.is("ref"));
                    self.named_by_input
                        .extend(name.filter(|name| name.kind != Kind::Word).map(|_| &*token.text));
                    self.names.extend(name.and_then(Token::name).map(String::from));
                    self.own_types.extend(
                        name.filter(|_| token.is("struct") || token.is("enum"))
                            .map(|name| &*name.text),
                    );
                    // These may hold an `impl` for some type outside them.
                    if token.is("mod") || cursor.has(1, "_") {
                        continue;
                    }
                }
                _ => {
                    calls.extend(token.name().map(|_| cursor));
                    calls.extend(self.scan(&token.inner));
                    continue;
                }
            }
            skip_to = cursor.index + head.len() + 2;
        }
        calls
    }
}

fn words(tokens: &[Token]) -> impl Iterator<Item = String> + '_ {
    all_cursors(tokens).into_iter().filter_map(|cursor| cursor.token().name().map(String::from))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Syntax;
    use itertools::Itertools;

    #[test]
    fn definitions_are_found_through_nested_macros() {
        let source = "{ ($n:ident) => { inner!($n); } } { ($n:ident) => { struct $n; impl Drop for $n { fn drop() {} } impl Far for u8 {} } } (Guard)".into();
        let tokens = Syntax::new(&source).unwrap().tokens;
        let macros =
            Macros::from([("outer".into(), vec![&tokens[0]]), ("inner".into(), vec![&tokens[1]])]);
        let expansion = Expansion::of("outer", &tokens[2].inner, &macros);
        assert_eq!(expansion.names, HashSet::from(["Guard".into()]));
        assert_eq!(
            expansion.headers.concat().iter().map(|token| &token.text).join(" "),
            "Far for u8"
        );
    }
}
