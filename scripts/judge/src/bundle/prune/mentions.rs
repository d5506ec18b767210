//! The names that a piece of code uses, and how it uses each.

use super::header::Scope;
use crate::bundle::syntax::{all_cursors, cursors, starts_with, Cursor, Token};
use std::collections::HashSet;

/// Things of one name are told apart by how they are used, so that a call of `.zip()` keeps
/// no function `zip`, and a variable `map` keeps no module.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Usage {
    /// A type, trait, function or constant.
    Item,
    /// What stands before `::`: a module, or a type again.
    Module,
    /// A method, or an associated function or constant.
    Member,
    Macro,
}

const ANY_USAGE: [Usage; 4] = [Usage::Item, Usage::Module, Usage::Member, Usage::Macro];

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Mention {
    pub name: String,
    pub usage: Usage,
    /// A lone word can only mean what its own module declares or imports.
    pub lone: bool,
}

/// What `tokens`, in a module of this `scope`, mention. `macros` are those that the bundle
/// defines, whose input may be anything.
pub fn mentions(tokens: &[Token], scope: &Scope, macros: &HashSet<String>) -> HashSet<Mention> {
    let own_name = cursors(tokens)
        .find(|word| word.has(-1, "fn") || word.has(-1, "trait"))
        .map(|word| word.token().range.start);
    let mut reader = Reader { scope, macros, own_name, found: HashSet::new() };
    reader.walk(tokens, Place::Code);
    reader.found
}

/// Whether `tokens` hold a glob import, after which a lone word may come from anywhere.
pub fn has_glob(tokens: &[Token]) -> bool {
    let mut imports = all_cursors(tokens).into_iter().filter(|keyword| keyword.has(0, "use"));
    imports.any(|keyword| all_cursors(keyword.statement()).iter().any(|star| star.has(0, "*")))
}

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Place {
    Code,
    Attribute,
    /// Code in a macro's rules, or in the input of a standard macro.
    Macro,
    /// An import, or the input of a macro that may put a word to any use.
    Unknown,
}

struct Reader<'a> {
    scope: &'a Scope,
    /// Where the function or trait that is being read has its name, which is no use of it.
    own_name: Option<usize>,
    macros: &'a HashSet<String>,
    found: HashSet<Mention>,
}

impl Reader<'_> {
    fn walk(&mut self, tokens: &[Token], outer: Place) {
        let mut place = outer;
        for cursor in cursors(tokens) {
            let token = cursor.token();
            match &*token.text {
                "use" => place = Place::Unknown,
                ";" => place = outer,
                _ => {}
            }
            if let Some(name) = token.name().filter(|_| self.own_name != Some(token.range.start)) {
                self.word(name, cursor, place);
            } else if place >= Place::Macro && token.text.contains('{') {
                self.captures(&token.string().unwrap_or_default());
            }
            let inner = match cursor.get(-2).filter(|_| cursor.has(-1, "!")) {
                _ if cursor.has(-1, "#") && starts_with(&token.inner, "doc") => continue,
                _ if cursor.has(-1, "#") => Place::Attribute,
                Some(name) if name.text.starts_with('$') || self.macros.contains(&name.text) => {
                    Place::Unknown
                }
                Some(name) if name.name().is_some() => Place::Macro,
                _ if cursor.has(-3, "macro_rules") => Place::Macro,
                _ => place,
            };
            self.walk(
                &token.inner,
                if inner == Place::Attribute { inner } else { place.max(inner) },
            );
        }
    }

    fn word(&mut self, name: &str, cursor: Cursor, place: Place) {
        // These two call a method that they do not name.
        if name == "write" || name == "writeln" {
            self.found.insert(Mention {
                name: "write_fmt".into(),
                usage: Usage::Member,
                lone: false,
            });
        }
        let mut add = |usage, lone| self.found.extend([Mention { name: name.into(), usage, lone }]);
        if cursor.has(-1, ".") {
            // With no call after it, it is a field.
            if place >= Place::Macro || cursor.has(1, "(") || cursor.has(1, "::") {
                add(Usage::Member, false);
            }
        } else if cursor.has(-1, "fn") {
            // An override needs the method that it overrides.
            add(Usage::Member, false);
        } else if place == Place::Unknown {
            ANY_USAGE.into_iter().for_each(|usage| add(usage, false));
        } else if cursor.has(1, "!") {
            add(Usage::Macro, false);
        } else if !cursor.has(-2, "macro_rules") {
            let qualified = cursor.has(-1, "::");
            if qualified {
                add(Usage::Member, false);
            }
            if qualified && self.scope.is_standard(&path_root(cursor).text) {
                return;
            } else if cursor.has(1, "::") && !cursor.has(2, "<") {
                return add(Usage::Module, false);
            } else if place == Place::Attribute {
                add(Usage::Macro, false);
            }
            add(Usage::Item, !qualified);
        }
    }

    /// The names in a format string, as in `{value:width$}`.
    fn captures(&mut self, format: &str) {
        let fields = format.split('{').skip(1).filter_map(|rest| rest.split('}').next());
        for word in fields.flat_map(|field| {
            field.split(|next: char| next.is_ascii() && !next.is_alphanumeric() && next != '_')
        }) {
            let name = word.trim_start_matches('0').into();
            self.found.insert(Mention { name, usage: Usage::Item, lone: true });
        }
    }
}

/// The first word of the path that the word at `cursor` is in.
pub fn path_root(mut cursor: Cursor<'_>) -> &Token {
    while let Some(before) =
        cursor.at(-2).filter(|before| before.has(1, "::") && before.token().continues_path())
    {
        cursor = before;
    }
    cursor.token()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Syntax;

    fn usages(code: &str, name: &str) -> Vec<Usage> {
        let source = code.into();
        let found = mentions(
            &Syntax::new(&source).unwrap().tokens,
            &Scope::default(),
            &HashSet::from(["own".into()]),
        );
        let used = |usage: &Usage| {
            found.iter().any(|mention| mention.name == name && mention.usage == *usage)
        };
        ANY_USAGE.into_iter().filter(used).collect()
    }

    #[test]
    fn a_name_counts_by_how_it_is_used() {
        assert_eq!(usages("a.zip(b)", "zip"), [Usage::Member]);
        assert_eq!(usages("a.zip + 1", "zip"), []);
        assert_eq!(usages("0..zip(b)", "zip"), [Usage::Item]);
        assert_eq!(usages("zip != 1", "zip"), [Usage::Item]);
        assert_eq!(usages("zip!(b)", "zip"), [Usage::Macro]);
        assert_eq!(usages("zip::f()", "zip"), [Usage::Module]);
        assert_eq!(usages("std::iter::zip(a, b)", "zip"), [Usage::Member]);
        assert_eq!(usages("own!(zip)", "zip"), ANY_USAGE);
        assert_eq!(usages(r#"print!("{x:0zip$}")"#, "zip"), [Usage::Item]);
        assert_eq!(usages(r#"f("{zip}")"#, "zip"), []);
    }
}
