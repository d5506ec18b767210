//! Works out what the names in a module can mean, and which types an `impl` is about.
//!
//! The *subjects* of `impl Trait for Type<Other>` are those of its three names that the bundle
//! defines. Code can use the `impl` only if all its subjects are kept, so it stays exactly then.
//! This rule keeps what is used without being named: operators, `Drop`, `From`, `Display`.

use crate::bundle::syntax::{flatten, name_of, starts_with, walk, Cursor, Import, Token, STANDARD};
use std::collections::HashSet;
use syn::Item;

/// Names that a glob import may or may not have hidden.
const PRELUDE: &str = "AsMut AsRef Box Clone Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend From FromIterator Into IntoIterator Iterator Option Ord PartialEq \
    PartialOrd Result String Vec";

#[derive(Default)]
pub struct Scope {
    /// The types, traits and modules that it declares.
    types: HashSet<String>,
    imports: Vec<Import>,
}

impl Scope {
    pub fn of(items: &[Item]) -> Scope {
        let mut scope = Scope::default();
        for item in items {
            match item {
                Item::Use(item) => scope.imports.extend(flatten(&item.tree)),
                Item::Mod(item) => scope.types.extend([name_of(&item.ident)]),
                _ => scope.types.extend(type_name(item)),
            }
        }
        scope
    }

    pub fn has_bundled_glob(&self) -> bool {
        self.imports.iter().any(|import| import.is_glob() && !import.is_standard())
    }

    fn has_standard_glob(&self) -> bool {
        self.imports.iter().any(|import| import.is_glob() && import.is_standard())
    }

    /// Whether the path that `word` is in is surely the standard library's.
    pub fn is_standard(&self, word: Cursor) -> bool {
        let root = word.path_root();
        // After a leading `::` comes a crate, whatever this module imports.
        if root.follows("::") {
            root.is_any(&STANDARD)
        } else {
            self.is_standard_root(&root.text)
        }
    }

    pub fn is_standard_root(&self, root: &str) -> bool {
        let mut imports = self.imports.iter().filter(|import| import.binds(root)).peekable();
        if imports.peek().is_none() {
            return STANDARD.contains(&root);
        }
        imports.all(Import::is_standard)
    }

    /// False if the path from `root` to `word` may be the standard library's.
    fn is_bundled(&self, root: &str, word: Cursor) -> bool {
        match self.imports.iter().find(|import| import.binds(root)) {
            Some(import) => !import.is_standard() && !self.is_standard_root(import.root()),
            None if self.types.contains(root) => true,
            None if self.has_standard_glob() || STANDARD.contains(&root) => false,
            None if word.follows("::") => true,
            None => self.has_bundled_glob() && !PRELUDE.split(' ').any(|name| name == root),
        }
    }

    /// The subjects of the `impl` whose `header` follows that keyword. Bounds are none.
    pub fn subjects(&self, header: &[Token]) -> Vec<String> {
        let (generics, rest) = header.split_at(generics_length(header));
        let is_parameter = |word: &Cursor| ["<", ",", "const"].iter().any(|it| word.follows(it));
        let parameters: Vec<_> =
            walk(generics).filter(is_parameter).map(|word| word.text.clone()).collect();
        let trait_and_type = rest.split(|token| token.is("where")).next().unwrap_or_default();
        let parts = trait_and_type.splitn(2, |token| token.is("for"));
        parts.flat_map(|part| self.named_in(part, &parameters)).collect()
    }

    /// The bundled types and traits without which `tokens` name no type.
    pub fn named_in(&self, tokens: &[Token], parameters: &[String]) -> Vec<String> {
        // A projection, a macro or a computed length may stand for a type that it does not name.
        if walk(tokens).any(|token| token.is_any(&["as", "!", "{"])) {
            return Vec::new();
        }
        let mut names = Vec::new();
        // In `a::B<Item = C>`, neither `a` nor `Item` is a type.
        for word in walk(tokens).filter(|word| !word.is_qualifier() && !word.precedes("=")) {
            let root = word.path_root().token();
            let root = if root.is("$crate") { Some("crate") } else { root.name() };
            let (Some(name), Some(root)) = (word.name(), root) else { continue };
            if !parameters.iter().any(|parameter| parameter == root) && self.is_bundled(root, word)
            {
                names.push(name.into());
            }
        }
        names
    }
}

/// How many tokens the `<…>` at the start of `header` has, if there is one.
fn generics_length(header: &[Token]) -> usize {
    if !starts_with(header, "<") {
        return 0;
    }
    let mut depth = 0;
    let last = header.iter().position(|token| {
        depth += i32::from(token.is("<")) - i32::from(token.is(">"));
        depth == 0
    });
    last.map_or(header.len(), |last| last + 1)
}

pub fn type_name(item: &Item) -> Option<String> {
    match item {
        Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Union(syn::ItemUnion { ident, .. })
        | Item::Type(syn::ItemType { ident, .. })
        | Item::Trait(syn::ItemTrait { ident, .. }) => Some(name_of(ident)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Syntax;

    #[test]
    fn only_bundled_names_outside_bounds_are_subjects() {
        let module = "use {std::fmt, crate::Trait}; struct Own; trait Bound {} struct T;";
        let scope = Scope::of(&syn::parse_file(module).unwrap().items);
        let subjects = |header: &str| scope.subjects(&Syntax::new(header).unwrap().tokens);
        assert_eq!(
            subjects("<T: Fn() -> Bound> Trait for Own<T> where T: Bound"),
            ["Trait", "Own"]
        );
        assert_eq!(subjects("fmt::Display for Vec<other::Far>"), ["Far"]);
        assert!(subjects("Drop for <Own as Trait>::Out").is_empty());
    }
}
