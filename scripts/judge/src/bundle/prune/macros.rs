//! Estimates which items a macro call may define. It reads the macro's tokens, and expands nothing.

use crate::bundle::syntax::{cursors, rule_outputs, walk, Call, Cursor, Kind, Syntax, Token};
use std::collections::{HashMap, HashSet};

const TYPE_KEYWORDS: [&str; 4] = ["struct", "enum", "union", "trait"];
const OTHER_KEYWORDS: [&str; 7] = ["fn", "type", "const", "static", "mod", "use", "macro_rules"];

/// The standard macros that take nothing but ordinary code, or no code at all.
const STANDARD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
    include include_bytes include_str is_x86_feature_detected line matches module_path option_env \
    panic print println stringify thread_local todo unimplemented unreachable vec write writeln";

/// The rules of every macro in the bundle, under each name that it goes by.
pub struct MacroRules<'a>(HashMap<&'a str, Vec<&'a Token>>);

#[derive(Default)]
pub struct Expansion<'a> {
    /// What stands between `impl` and its body, for each one that is not about a type defined here.
    pub headers: Vec<&'a [Token]>,
    /// The names that it may define.
    pub names: HashSet<&'a str>,
    /// The keywords of the other items that it may hold.
    pub keywords: HashSet<&'a str>,
    /// Every word in its input, and in the rules that it may go through.
    pub words: HashSet<&'a str>,
    /// The macro's rules are not known, since another macro makes it or the judge provides it.
    pub is_unknown: bool,
}

impl<'a> MacroRules<'a> {
    pub fn new(crates: &[&'a Syntax]) -> MacroRules<'a> {
        let mut rules = HashMap::<_, Vec<_>>::new();
        let mut renamings = Vec::new();
        for cursor in crates.iter().flat_map(|syntax| walk(&syntax.tokens)) {
            if let Some(definition) = cursor.definition() {
                rules.entry(definition.name).or_default().push(definition.rules);
            } else if let Some(new) = cursor.renamed_to() {
                renamings.push((cursor.token(), new));
            }
        }
        for (old, new) in renamings {
            if let Some(same) = rules.get(&*old.text).cloned() {
                rules.entry(&new.text).or_default().extend(same);
            }
        }
        MacroRules(rules)
    }

    /// Whether this macro may put a word of its input to any use.
    pub fn is_opaque(&self, name: &str) -> bool {
        self.0.contains_key(name) || !STANDARD_MACROS.split(' ').any(|standard| standard == name)
    }

    /// Adds to `found` each `impl` at any depth of `body`, and of the macros that it calls.
    pub fn find_hidden_impls(&self, body: &'a [Token], found: &mut Expansion<'a>) {
        let earlier = found.headers.len();
        let mut entered = HashSet::new();
        let mut all = vec![body];
        let mut done = 0;
        while let Some(&tokens) = all.get(done) {
            done += 1;
            // Nothing outside can use an `impl` of a type or trait that is declared beside it.
            let is_local = |word: &Token| {
                let mut types = walk(tokens).filter_map(|it| it.declares(&TYPE_KEYWORDS));
                types.any(|name| name.is(&word.text))
            };
            for cursor in walk(tokens) {
                found.headers.extend(cursor.impl_header().filter(|it| !it.iter().any(is_local)));
                let may_call = cursor.precedes("!") || cursor.context.in_call;
                if may_call
                    && self.0.contains_key(&*cursor.text)
                    && entered.insert(&cursor.token().text)
                {
                    all.extend(self.outputs(&cursor.text));
                }
            }
        }
        if found.headers.len() > earlier {
            found.words.extend(all.into_iter().flat_map(words));
        }
    }

    /// Takes in the input of `call`, and the output of every rule of every macro that is named on
    /// the way, since which rule matches is not known.
    pub fn expand(&self, call: Call<'a>) -> Expansion<'a> {
        let is_unknown = !self.0.contains_key(call.name) && self.is_opaque(call.name);
        let mut expansion = Expansion { is_unknown, ..Expansion::default() };
        let mut entered = HashSet::from([call.name]);
        let mut due = vec![&call.input.inner[..]];
        due.extend(self.outputs(call.name));
        let mut inputs = vec![call.input];
        // The keywords of the items that a variable names, as in `struct $name`.
        let mut named_by_input = Vec::new();
        while let Some(tokens) = due.pop() {
            let mut scan = Scan::default();
            scan.read(tokens);
            expansion.words.extend(words(tokens));
            expansion.headers.extend(scan.headers_of_outer_types());
            for body in scan.bodies {
                self.find_hidden_impls(&body.inner, &mut expansion);
            }
            for (keyword, name) in scan.items {
                expansion.keywords.insert(keyword);
                match name {
                    Some(name) if name.kind == Kind::Word => expansion.names.extend(name.name()),
                    Some(_) => named_by_input.push(keyword),
                    None => {}
                }
            }
            for word in scan.loose_words {
                inputs.extend(word.call().map(|call| call.input));
                if entered.insert(&word.token().text) {
                    due.extend(self.outputs(&word.text));
                }
            }
        }
        let may_be_named = |word: &&str| {
            let suits = |keyword| !TYPE_KEYWORDS.contains(keyword) || is_capitalised(word);
            named_by_input.iter().any(suits)
        };
        let given = inputs.into_iter().flat_map(|input| words(&input.inner));
        expansion.names.extend(given.filter(may_be_named));
        expansion
    }

    fn outputs(&self, name: &str) -> Vec<&'a [Token]> {
        self.0.get(name).into_iter().flatten().flat_map(|rules| rule_outputs(rules)).collect()
    }
}

/// The items in one macro's input, or in one rule's output.
#[derive(Default)]
struct Scan<'a> {
    headers: Vec<&'a [Token]>,
    /// The keyword and the name of each item that is no `impl`.
    items: Vec<(&'a str, Option<&'a Token>)>,
    bodies: Vec<&'a Token>,
    /// The words outside any item, each of which may call a macro.
    loose_words: Vec<Cursor<'a>>,
}

impl<'a> Scan<'a> {
    fn read(&mut self, tokens: &'a [Token]) {
        let mut remaining = cursors(tokens);
        while let Some(cursor) = remaining.next() {
            let token = cursor.token();
            let head = || cursor.after().split(|it| it.is_any(&["{", ";"])).next().unwrap_or(&[]);
            if token.is("impl") {
                self.headers.push(head());
            } else if token.is("const") && (cursor.precedes("fn") || cursor.precedes("unsafe")) {
                continue;
            } else if token.is_any(&TYPE_KEYWORDS) || token.is_any(&OTHER_KEYWORDS) {
                let name = head().iter().find(|word| !word.is_any(&["mut", "ref"]));
                self.items.push((&token.text, name));
                // These may hold an `impl` for some type outside them.
                if token.is("mod") || cursor.precedes("_") {
                    continue;
                }
            } else {
                self.loose_words.extend(token.name().and(Some(cursor)));
                self.read(&token.inner);
                continue;
            }
            // On to the end of this item's body.
            self.bodies.extend(remaining.nth(head().len()).map(Cursor::token));
        }
    }

    /// An `impl` for a type that is defined beside it stays or goes with that type.
    fn headers_of_outer_types(&self) -> impl Iterator<Item = &'a [Token]> + '_ {
        let is_own = |word: &Token| {
            let mut types = self.items.iter().filter(|(it, _)| ["struct", "enum"].contains(it));
            types.any(|(_, name)| name.is_some_and(|name| name.is(&word.text)))
        };
        let headers = self.headers.iter().copied();
        headers.filter(move |header| !header.iter().take_while(|it| !it.is("where")).any(is_own))
    }
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

fn words(tokens: &[Token]) -> impl Iterator<Item = &str> {
    walk(tokens).filter_map(|cursor| cursor.token().name())
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn definitions_are_found_through_nested_macros() {
        let text = "outer!(Guard);
            macro_rules! outer { ($n:ident) => { inner!($n); } }
            macro_rules! inner { ($n:ident) => {
                struct $n; impl Drop for $n { fn drop() {} } impl Far for u8 {}
            } }";
        let syntax = Syntax::new(text).unwrap();
        let call = cursors(&syntax.tokens).find_map(Cursor::call).unwrap();
        let Expansion { names, headers, .. } = MacroRules::new(&[&syntax]).expand(call);
        assert_eq!(names, HashSet::from(["Guard"]));
        assert_eq!(headers.concat().iter().map(|token| &token.text).join(" "), "Far for u8");
    }
}
