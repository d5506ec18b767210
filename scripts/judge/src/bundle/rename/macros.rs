//! Which exported macros a crate could call by their bare names, and now must call by a path.

use super::exports::export;
use super::scopes::Scopes;
use crate::bundle::source::Edits;
use crate::bundle::syntax::{all_cursors, cursors, Syntax};
use itertools::Itertools;
use std::collections::HashSet;

pub struct Macros<'a> {
    syntaxes: &'a [Syntax<'a>],
    /// What each part exports.
    exported: Vec<Vec<String>>,
    /// Every name that an exported macro goes by.
    pub names: HashSet<String>,
}

impl<'a> Macros<'a> {
    /// Has each library export its macros from its module, by adding to its `edits`.
    pub fn export(syntaxes: &'a [Syntax<'a>], edits: &mut [Edits]) -> Macros<'a> {
        // The program's own macros can stay exported: its root is still the root.
        let libraries =
            syntaxes.iter().zip(edits).skip(1).map(|(syntax, edits)| export(syntax, edits));
        let exported = [Vec::new()].into_iter().chain(libraries).collect_vec();
        let mut names: HashSet<String> = exported.iter().flatten().cloned().collect();
        for word in syntaxes.iter().rev().flat_map(|syntax| all_cursors(&syntax.tokens)) {
            if word.has(-1, "as")
                && word.get(-2).is_some_and(|original| names.contains(&original.text))
            {
                names.insert(word.token().text.clone());
            }
        }
        Macros { syntaxes, exported, names }
    }

    /// What `#[macro_use] extern crate` gives to `part`: each macro, the part that it comes
    /// from, and the offset from which `part` has its own.
    pub fn prelude(
        &self,
        part: usize,
        scopes: &Scopes,
        part_of: impl Fn(&str) -> Option<usize>,
    ) -> Vec<(String, usize, usize)> {
        let mut prelude = Vec::new();
        for keyword in
            cursors(&self.syntaxes[part].tokens).filter(|keyword| keyword.has(0, "extern"))
        {
            let from = keyword.get(2).and_then(|name| part_of(&name.text));
            let Some(((_, says), from)) = keyword.marked("macro_use").zip(from) else { continue };
            let root = &scopes.modules[from].declared;
            for name in &self.names {
                let offered =
                    self.exported[from].contains(name) || root.imports(name) || root.has_glob();
                if offered
                    && says.get(1).is_none_or(|list| list.inner.iter().any(|word| word.is(name)))
                {
                    prelude.push((
                        name.clone(),
                        from,
                        self.defined_at(part, name).unwrap_or(usize::MAX),
                    ));
                }
            }
        }
        prelude
    }

    /// The macros of `part` that its other macros mean by their bare names. A caller's macro
    /// of the same name wins, unless the library has asked otherwise.
    pub fn helpers(&self, part: usize) -> HashSet<String> {
        let always = self.syntaxes[part].source.text.contains("local_inner_macros");
        let is_unique = |name: &str| {
            (0..self.syntaxes.len())
                .all(|other| other == part || self.defined_at(other, name).is_none())
        };
        self.exported[part].iter().filter(|name| always || is_unique(name)).cloned().collect()
    }

    fn defined_at(&self, part: usize, name: &str) -> Option<usize> {
        let mut definitions = all_cursors(&self.syntaxes[part].tokens)
            .into_iter()
            .filter_map(|keyword| keyword.definition());
        definitions.find(|(own, _)| *own == name).map(|(_, rules)| rules.range.start)
    }
}
