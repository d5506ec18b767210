//! Which types and traits an `impl` is about. Unless all are in use, nothing can reach it.

use super::mentions::path_root;
use crate::bundle::imports::Import;
use crate::bundle::syntax::{all_cursors, Token, STANDARD};
use std::collections::HashSet;

/// Names that a glob import may or may not have hidden.
const PRELUDE: [&str; 22] = [
    "AsMut",
    "AsRef",
    "Box",
    "Clone",
    "Default",
    "DoubleEndedIterator",
    "Drop",
    "Eq",
    "ExactSizeIterator",
    "Extend",
    "From",
    "FromIterator",
    "Into",
    "IntoIterator",
    "Iterator",
    "Option",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Result",
    "String",
    "Vec",
];

/// What the lone words of a module can mean.
#[derive(Default)]
pub struct Scope {
    pub types: HashSet<String>,
    pub imports: Vec<Import>,
}

impl Scope {
    /// Whether a glob imports from the standard library, or else from anywhere else.
    pub fn has_glob(&self, standard: bool) -> bool {
        self.imports
            .iter()
            .any(|import| import.binding.is_none() && import.is_standard() == standard)
    }

    /// Whether a path that starts with `root` is surely the standard library's.
    pub fn is_standard(&self, root: &str) -> bool {
        let mut imports =
            self.imports.iter().filter(|import| import.binding.as_deref() == Some(root)).peekable();
        if imports.peek().is_some() {
            imports.all(Import::is_standard)
        } else {
            STANDARD.contains(&root)
        }
    }

    /// False if a path that starts with `root` may be the standard library's.
    fn is_bundled(&self, root: &str, lone: bool) -> bool {
        match self.imports.iter().find(|import| import.binding.as_deref() == Some(root)) {
            Some(import) => !import.is_standard(),
            None if self.types.contains(root) => true,
            None if self.has_glob(true) || STANDARD.contains(&root) => false,
            None => !lone || self.has_glob(false) && !PRELUDE.contains(&root),
        }
    }

    /// The subjects of the `impl` whose `header` follows that keyword. Bounds are none.
    pub fn subjects(&self, header: &[Token]) -> Vec<String> {
        let mut depth = 0;
        let generics = header.iter().take_while(|token| {
            let inside = depth > 0 || token.is("<");
            depth += i32::from(token.is("<")) - i32::from(token.is(">"));
            inside && depth > 0
        });
        let generics = Some(generics.count())
            .filter(|&length| length > 0)
            .map_or(0, |length| header.len().min(length + 1));
        let (generics, rest) = header.split_at(generics);
        let parameters = all_cursors(generics)
            .into_iter()
            .filter(|word| ["<", ",", "const"].iter().any(|before| word.has(-1, before)));
        let parameters: Vec<_> = parameters.map(|word| word.token().text.clone()).collect();
        let trait_and_type = rest.split(|token| token.is("where")).next().unwrap_or_default();
        trait_and_type
            .splitn(2, |token| token.is("for"))
            .flat_map(|part| self.named_in(part, &parameters))
            .collect()
    }

    /// The bundled types and traits without which `tokens` name no type.
    pub fn named_in(&self, tokens: &[Token], parameters: &[String]) -> Vec<String> {
        let words = all_cursors(tokens);
        // A projection, a macro or a computed length may stand for a type that it does not name.
        if words.iter().any(|word| ["as", "!", "{"].iter().any(|text| word.has(0, text))) {
            return Vec::new();
        }
        let subjects = words.into_iter().filter_map(|word| {
            let root = path_root(word);
            let (name, root) =
                (word.token().name()?, root.name().or(root.is("$crate").then_some("crate"))?);
            let is_last = !word.has(1, "=") && (!word.has(1, "::") || word.has(2, "<"));
            let is_parameter = parameters.iter().any(|parameter| parameter == root);
            (is_last && !is_parameter && self.is_bundled(root, !word.has(-1, "::")))
                .then(|| name.to_string())
        });
        subjects.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::imports::flatten;
    use crate::bundle::syntax::Syntax;

    #[test]
    fn only_bundled_names_outside_bounds_are_subjects() {
        let imports = flatten(&syn::parse_str("{std::fmt, crate::Trait}").unwrap());
        let scope = Scope { types: ["Own", "Bound", "T"].map(String::from).into(), imports };
        let subjects = |header: &str| scope.subjects(&Syntax::new(&header.into()).unwrap().tokens);
        assert_eq!(
            subjects("<T: Fn() -> Bound> Trait for Own<T> where T: Bound"),
            ["Trait", "Own"]
        );
        assert_eq!(subjects("fmt::Display for Vec<other::Far>"), ["Far"]);
        assert!(subjects("Drop for <Own as Trait>::Out").is_empty());
    }
}
