//! Finds the names that a piece of code uses, and how it uses each one.

use super::macros::MacroRules;
use super::scope::Scope;
use crate::bundle::syntax::{cursors, starts_with, walk, Cursor, Token};
use std::collections::HashSet;
use std::ops::Range;

/// Things of one name are told apart by how they are used, so that a call of `.zip()` keeps
/// no function `zip`, and a variable `map` keeps no module.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum UsedAs {
    /// A type, trait, function or constant.
    Item,
    /// What stands before `::`: a module, or a type again.
    Module,
    /// A method, or an associated function or constant.
    Member,
    Macro,
    /// What follows a `.` and is not called. Only `core` loses its unused fields.
    Field,
}

pub const ANY_USAGE: [UsedAs; 4] = [UsedAs::Item, UsedAs::Module, UsedAs::Member, UsedAs::Macro];

/// Where the thing that a name means may be.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Lookup {
    /// A lone word can only mean what its own module declares or imports.
    Here,
    /// In `qualifier::name`, it is in whatever the qualifier means.
    After(String),
    Anywhere,
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Mention {
    pub name: String,
    pub usage: UsedAs,
    pub lookup: Lookup,
}

impl Mention {
    pub fn anywhere(name: &str, usage: UsedAs) -> Mention {
        Mention { name: name.into(), usage, lookup: Lookup::Anywhere }
    }
}

/// What `tokens`, in a module of this `scope`, mention.
pub fn mentions(tokens: &[Token], scope: &Scope, macros: &MacroRules) -> HashSet<Mention> {
    mentions_outside(&[], tokens, scope, macros)
}

/// The same, without the tokens in the `holes`.
pub fn mentions_outside(
    holes: &[Range<usize>],
    tokens: &[Token],
    scope: &Scope,
    macros: &MacroRules,
) -> HashSet<Mention> {
    // The name of the function or trait that is being read is no use of it.
    let own_name = cursors(tokens).find_map(|keyword| keyword.declares(&["fn", "trait"]));
    let mut found = HashSet::new();
    // Where the input ends of a macro that may put a word to any use.
    let mut opaque_end = 0;
    for cursor in walk(tokens) {
        let context = cursor.context;
        let is_own_name = own_name.is_some_and(|name| name.range == cursor.range);
        let is_in_hole = holes.iter().any(|hole| hole.contains(&cursor.range.start));
        if is_own_name
            || is_in_hole
            || context.attribute.is_some_and(|says| starts_with(says, "doc"))
        {
            continue;
        }
        let is_opaque = cursor.range.start < opaque_end || context.import.is_some();
        if let Some(name) = cursor.name() {
            let is_opaque = is_opaque && context.attribute.is_none();
            for &usage in usages(cursor, is_opaque, scope) {
                let lookup = if is_opaque { Lookup::Anywhere } else { lookup(cursor, usage) };
                found.insert(Mention { name: name.into(), usage, lookup });
            }
            // These two call a method that they do not name.
            if name == "write" || name == "writeln" {
                found.insert(Mention::anywhere("write_fmt", UsedAs::Member));
            }
        } else if context.in_macro() && cursor.text.contains('{') {
            found.extend(captures(&cursor.string().unwrap_or_default()));
        }
        if let Some(call) = cursor.call().filter(|call| macros.is_opaque(call.name)) {
            opaque_end = opaque_end.max(call.input.range.end);
        }
    }
    found
}

/// The ways in which `word` may be used, going by its neighbours.
fn usages(word: Cursor, is_opaque: bool, scope: &Scope) -> &'static [UsedAs] {
    use UsedAs::{Field, Item, Macro, Member, Module};
    if word.follows(".") {
        // With no call after it, it is a field.
        let is_method = word.context.in_macro() || word.precedes("(") || word.precedes("::");
        return if is_method { &[Member] } else { &[Field] };
    }
    let is_qualified = word.follows("::");
    if word.follows("fn") {
        // An override needs the method that it overrides.
        &[Member]
    } else if is_opaque {
        &ANY_USAGE
    } else if word.precedes("!") {
        &[Macro]
    } else if word.is_name_of_definition() {
        &[]
    } else if is_qualified && scope.is_standard(word) {
        // A bundled trait may have added it to a standard type.
        &[Member]
    } else if word.is_qualifier() {
        if is_qualified {
            &[Member, Module]
        } else {
            &[Module]
        }
    } else if word.context.attribute.is_some() {
        // A derive is a macro with no `!`.
        &[Macro, Item]
    } else if is_qualified {
        &[Member, Item]
    } else {
        &[Item]
    }
}

fn lookup(word: Cursor, usage: UsedAs) -> Lookup {
    match (usage, word.qualifier()) {
        // How far `super::super` leads is not in the last of its words.
        (_, Some(qualifier)) if qualifier.is("super") && qualifier.follows("::") => {
            Lookup::Anywhere
        }
        (UsedAs::Item | UsedAs::Module, Some(qualifier)) => {
            qualifier.name().map_or(Lookup::Anywhere, |name| Lookup::After(name.into()))
        }
        (UsedAs::Item, None) if !word.follows("::") => Lookup::Here,
        _ => Lookup::Anywhere,
    }
}

/// The names in a format string, as in `{value:width$}`.
fn captures(format: &str) -> impl Iterator<Item = Mention> + '_ {
    let fields = format.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let parts_words = |next: char| next.is_ascii() && !next.is_alphanumeric() && next != '_';
    let names = fields.flat_map(move |field| field.split(parts_words));
    // A leading zero asks for padding.
    let names = names.map(|name| name.trim_start_matches('0').into());
    names.map(|name| Mention { name, usage: UsedAs::Item, lookup: Lookup::Here })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Syntax;

    fn usages(code: &str, name: &str) -> Vec<UsedAs> {
        let rules = Syntax::new("macro_rules! own {}").unwrap();
        let found = mentions(
            &Syntax::new(code).unwrap().tokens,
            &Scope::default(),
            &MacroRules::new(&[&rules]),
        );
        let used = |usage: &UsedAs| {
            found.iter().any(|mention| mention.name == name && mention.usage == *usage)
        };
        ANY_USAGE.into_iter().filter(used).collect()
    }

    #[test]
    fn a_name_counts_by_how_it_is_used() {
        assert_eq!(usages("a.zip(b)", "zip"), [UsedAs::Member]);
        assert_eq!(usages("a.zip + 1", "zip"), []);
        assert_eq!(usages("0..zip(b)", "zip"), [UsedAs::Item]);
        assert_eq!(usages("zip != 1", "zip"), [UsedAs::Item]);
        assert_eq!(usages("zip!(b)", "zip"), [UsedAs::Macro]);
        assert_eq!(usages("zip::f()", "zip"), [UsedAs::Module]);
        assert_eq!(usages("std::iter::zip(a, b)", "zip"), [UsedAs::Member]);
        assert_eq!(usages("own!(zip)", "zip"), ANY_USAGE);
        assert_eq!(usages(r#"print!("{x:0zip$}")"#, "zip"), [UsedAs::Item]);
        assert_eq!(usages(r#"f("{zip}")"#, "zip"), []);
    }
}
