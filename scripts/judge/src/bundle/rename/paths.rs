//! Rewrites the paths of one crate, because it and its dependencies are now modules.
//!
//! In ordinary code, another crate's name stays as written, and the module gets an import of it.
//! That is because a macro may match a path or print it. If an import cannot help, the path is
//! rewritten.

use super::macros::ExportedMacros;
use super::names::{externs, path_to};
use super::scopes::Scopes;
use crate::bundle::plan::{Plan, PROGRAM};
use crate::bundle::prune::Part;
use crate::bundle::syntax::{range_of, walk, Cursor, Edits, ExternCrate, Visibility, STANDARD};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The words that say by themselves where a path starts.
const ROOTS: [&str; 3] = ["self", "super", "crate"];

/// Adds to `edits` what the paths of `parts[position]` need.
pub fn rewrite(
    plan: &Plan,
    parts: &[Part],
    position: usize,
    scopes: &Scopes,
    macros: &ExportedMacros,
    edits: &mut Edits,
) {
    let part = &parts[position];
    let externs = externs(plan, parts, part);
    let mut rewriter = Rewriter {
        part,
        position,
        edition: plan.crates[part.index].edition(),
        scopes,
        macros,
        prelude: macros.prelude(position, scopes, &externs),
        helpers: macros.helpers(position),
        externs,
        unbound: BTreeMap::new(),
        edits,
    };
    for cursor in walk(&part.syntax.tokens).filter(|cursor| !cursor.context.in_stringify) {
        rewriter.visit(cursor);
    }
    rewriter.import_unbound();
}

struct Rewriter<'a> {
    part: &'a Part,
    /// Its place among the parts.
    position: usize,
    edition: &'a str,
    scopes: &'a Scopes,
    macros: &'a ExportedMacros<'a>,
    /// The new path of each crate that this one can name.
    externs: BTreeMap<String, String>,
    /// The macros that were in scope everywhere, each with its crate's new path.
    prelude: HashMap<String, String>,
    /// This crate's exported macros, as the others of them may call them.
    helpers: HashSet<&'a str>,
    /// The modules that need a crate's name imported, and those names. With each, whether a macro
    /// may import the same name there.
    unbound: BTreeMap<(usize, &'a str), bool>,
    edits: &'a mut Edits,
}

impl<'a> Rewriter<'a> {
    fn visit(&mut self, cursor: Cursor<'a>) {
        if let Some(linked) = cursor.extern_crate() {
            self.extern_crate(cursor, linked);
        } else if cursor.is("pub") {
            self.visibility(cursor);
        } else if self.is_own_root(cursor) {
            if let Some(module) = &self.part.module {
                self.edits.insert(cursor.range.end, format!("::{module}"));
            }
        } else if let (Some(call), false) = (cursor.call(), cursor.follows("::")) {
            self.macro_call(cursor, call.name);
        } else if let Some(name) = cursor.token().name() {
            self.crate_name(cursor, name);
        }
    }

    /// Whether `cursor` is in a macro that other crates may call.
    fn is_exported(&self, cursor: Cursor) -> bool {
        self.part.module.is_some() && cursor.context.in_exported
    }

    /// In an exported macro a plain `crate` is the caller's root, and already settled.
    fn is_own_root(&self, word: Cursor) -> bool {
        let is_path = word.is("crate") && (word.precedes("::") || word.precedes("as"));
        word.is("$crate") || is_path && !self.is_exported(word)
    }

    fn crate_name(&mut self, word: Cursor<'a>, name: &'a str) {
        if word.context.in_import_list || word.follows(".") || word.qualifier().is_some() {
            return;
        }
        let is_imported = word.context.import.is_some() && !word.follows("as");
        let is_path = is_imported || word.is_qualifier();
        let colons = word.previous().filter(|before| before.is("::"));
        let Some(mut path) = self.new_path(word, name, is_path, is_imported) else { return };

        let module = self.scopes.module_at(self.position, word.range.start);
        // At the program's root, the module of that name is in scope anyway.
        let is_in_place = module == PROGRAM && path == format!("crate::{name}");
        // An import here serves neither `::name` nor a macro that is called from elsewhere.
        let is_looked_up_here = colons.is_none() && !word.context.in_rules;
        if is_looked_up_here && is_in_place {
            return;
        }
        if is_looked_up_here && !is_imported {
            let may_be_imported = !is_path && self.macros.import_their_input;
            *self.unbound.entry((module, name)).or_default() |= may_be_imported;
        } else if is_path || colons.is_some() {
            let gives_name = is_imported && !word.precedes("::") && !word.precedes("as");
            if gives_name && !path.ends_with(&format!("::{}", word.text)) {
                path += &format!(" as {}", word.text);
            }
            self.edits.replace(colons.unwrap_or(word).range.start..word.range.end, path);
        }
    }

    /// Where the first `word` of a path must lead, if that has changed.
    fn new_path(
        &self,
        word: Cursor,
        name: &str,
        is_path: bool,
        is_imported: bool,
    ) -> Option<String> {
        // In edition 2015, imports and paths that start with `::` start at the crate's root.
        let from_root = self.edition == "2015" && (word.follows_leading_colons() || is_imported);
        // A lone `::name` is an item at the root, even if a crate has that name too.
        let is_root_item = from_root && !is_path;
        if let (Some(path), false) = (self.externs.get(name), is_root_item) {
            // A macro may make a path of any word that it is given.
            if !is_path && !word.context.in_call {
                return None;
            }
            let may_be_hidden = !word.follows("::") && !from_root;
            if may_be_hidden && self.scopes.is_hidden(self.position, word, name) {
                return None;
            }
            return Some(path.clone());
        }
        let is_rooted = word.is_any(&STANDARD) || word.is_any(&ROOTS);
        if from_root && !is_rooted {
            return Some(format!("{}::{}", path_to(self.part), word.text));
        }
        None
    }

    fn import_unbound(&mut self) {
        for (&(module, name), &may_be_imported) in &self.unbound {
            let module = &self.scopes.modules[module];
            if module.declared.linked.iter().any(|linked| linked == name) {
                continue;
            }
            // With `self`, the import leaves out any function of the same name.
            let import = match &self.externs[name] {
                path if path.starts_with("crate::") => format!("{path}::{{self as {name}}}"),
                path => format!("{path} as {name}"),
            };
            let items = if may_be_imported {
                // What comes by a glob gives way to the macro's import, and does not clash with it.
                format!("pub use self::__{name}::*;\nmod __{name} {{ pub use {import}; }}")
            } else {
                format!("use {import};")
            };
            self.edits
                .insert(module.body.end - 1, format!("\n#[allow(unused_imports)]\n{items}\n"));
        }
    }

    /// Turns `extern crate name as alias` into a `use`, unless it names a standard crate.
    fn extern_crate(&mut self, keyword: Cursor, ExternCrate { name, alias }: ExternCrate) {
        if let Some(macro_use) = keyword.marked("macro_use") {
            self.edits.remove(self.part.syntax.source.lines_of(macro_use.range));
        }
        let path = match self.externs.get(&name.text) {
            _ if name.is("self") => path_to(self.part),
            Some(path) if !name.is_any(&STANDARD) => path.clone(),
            _ => return,
        };
        let is_at_root = self.position == PROGRAM && keyword.is_among(&self.part.syntax.tokens);
        // There the module itself has that name.
        let is_in_place = is_at_root && path == format!("crate::{}", alias.text);
        let binding = if is_in_place { "_" } else { &alias.text };
        let (start, visibility) = match (keyword.visibility(), keyword.previous()) {
            (Visibility::Public, Some(public)) => (public, "pub(crate) "),
            _ => (keyword, ""),
        };
        let import = format!("#[allow(unused_imports)] {visibility}use {path} as {binding}");
        self.edits.replace(start.range.start..alias.range.end, import);
    }

    fn macro_call(&mut self, word: Cursor, name: &str) {
        let start = word.range.start;
        if self.is_exported(word) && self.helpers.contains(name) {
            self.edits.insert(start, format!("${}::", path_to(self.part)));
        } else if let Some(path) = self.prelude.get(name) {
            let is_own = self.macros.is_defined_above(self.position, name, start)
                || self.scopes.around(self.position, word).any(|declared| declared.imports(name));
            if !is_own {
                self.edits.insert(start, format!("{path}::"));
            }
        }
    }

    fn visibility(&mut self, public: Cursor) {
        match public.after() {
            // What was private to a crate must not join the other crates' globs and method calls.
            [scope, ..] if scope.is("(") => {
                let is_crate_wide = scope.inner.last().is_some_and(|last| last.is("crate"));
                if is_crate_wide && self.part.module.is_some() && !self.is_exported(public) {
                    self.edits
                        .replace(range_of(&scope.inner), format!("in {}", path_to(self.part)));
                } else if let [keyword, first, ..] = &scope.inner[..] {
                    // Only edition 2015 allows `pub(in module)`, which starts at the root.
                    if keyword.is("in") && first.name().is_some() && !first.is_any(&ROOTS) {
                        self.edits.insert(first.range.start, path_to(self.part) + "::");
                    }
                }
            }
            // A macro that is no longer exported cannot be re-exported as public.
            [keyword, ..] if keyword.is("use") => {
                let mut names = walk(public.statement()).filter_map(|word| word.token().name());
                if names.any(|name| self.macros.names.contains(name)) {
                    self.edits.insert(public.range.end, "(crate)");
                }
            }
            _ => {}
        }
    }
}
