//! Finds the exported macros that a crate called by name alone, and that now need a path.

use super::exports::export;
use super::names::path_to;
use super::scopes::Scopes;
use crate::bundle::prune::Part;
use crate::bundle::syntax::{cursors, walk, Cursor, Edits, Kind};
use std::collections::{BTreeMap, HashMap, HashSet};

pub struct ExportedMacros<'a> {
    parts: &'a [Part],
    /// What each part exports.
    exported: Vec<Vec<String>>,
    /// For each part, the offset at which it first defines a macro of each name.
    defined: Vec<HashMap<&'a str, usize>>,
    /// Every name that an exported macro goes by.
    pub names: HashSet<String>,
    /// Whether some macro imports what it is given, as in `pub use $name::{self, *}`.
    pub import_their_input: bool,
}

impl<'a> ExportedMacros<'a> {
    /// Has each library export its macros from its module, by adding to its `edits`.
    pub fn export(parts: &'a [Part], edits: &mut [Edits]) -> ExportedMacros<'a> {
        let mut exported = Vec::new();
        let mut defined = Vec::new();
        for (part, edits) in parts.iter().zip(edits) {
            // The program's own macros can stay exported: its root is still the root.
            exported.push(if part.module.is_some() { export(&part.syntax, edits) } else { vec![] });
            let mut offsets = HashMap::new();
            for definition in walk(&part.syntax.tokens).filter_map(Cursor::definition) {
                offsets.entry(definition.name).or_insert(definition.rules.range.start);
            }
            defined.push(offsets);
        }
        let mut names: HashSet<String> = exported.iter().flatten().cloned().collect();
        for word in parts.iter().rev().flat_map(|part| walk(&part.syntax.tokens)) {
            match word.renamed_to() {
                Some(new) if names.contains(&word.text) => names.extend([new.text.clone()]),
                _ => {}
            }
        }
        let mut everywhere = parts.iter().flat_map(|part| walk(&part.syntax.tokens));
        let import_their_input =
            everywhere.any(|it| it.kind == Kind::Variable && !it.is("$crate") && it.follows("use"));
        ExportedMacros { parts, exported, defined, names, import_their_input }
    }

    /// The macros that `#[macro_use] extern crate` gives to `part`, each with its crate's new path.
    pub fn prelude(
        &self,
        part: usize,
        scopes: &Scopes,
        externs: &BTreeMap<String, String>,
    ) -> HashMap<String, String> {
        let mut prelude = HashMap::new();
        for keyword in cursors(&self.parts[part].syntax.tokens) {
            let Some(linked) = keyword.extern_crate() else { continue };
            let Some(macro_use) = keyword.marked("macro_use") else { continue };
            let Some(path) = externs.get(&linked.name.text) else { continue };
            let Some(from) = self.parts.iter().position(|it| path_to(it) == *path) else {
                continue;
            };
            let root = &scopes.modules[from].declared;
            for name in &self.names {
                let is_offered =
                    self.exported[from].contains(name) || root.imports(name) || root.has_glob();
                let is_wanted = match macro_use.says {
                    [_, list] => list.inner.iter().any(|word| word.is(name)),
                    _ => true,
                };
                if is_offered && is_wanted {
                    prelude.insert(name.clone(), path.clone());
                }
            }
        }
        prelude
    }

    /// Whether `part` defines a macro `name` of its own above `offset`.
    pub fn is_defined_above(&self, part: usize, name: &str, offset: usize) -> bool {
        self.defined[part].get(name).is_some_and(|&start| start <= offset)
    }

    /// The macros of `part` that its other macros mean by their bare names. A caller's macro
    /// of the same name wins, unless the library has asked otherwise.
    pub fn helpers(&self, part: usize) -> HashSet<&str> {
        let always = self.parts[part].syntax.source.text.contains("local_inner_macros");
        let is_unique = |name: &str| {
            let mut others = (0..self.parts.len()).filter(|&other| other != part);
            others.all(|other| !self.defined[other].contains_key(name))
        };
        let exported = self.exported[part].iter().map(String::as_str);
        exported.filter(|name| always || is_unique(name)).collect()
    }
}
