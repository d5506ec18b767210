//! Rewrites the paths of one crate, now that it and the crates it names are modules.

mod crate_names;

use super::scopes::{Declared, Scopes};
use crate::bundle::source::Edits;
use crate::bundle::syntax::{all_cursors, cursors, range_of, Cursor, Kind, Syntax, Token};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

pub struct Rewriter<'a> {
    pub syntax: &'a Syntax<'a>,
    pub scopes: &'a Scopes,
    pub part: usize,
    /// This crate's module, unless it is the program.
    pub module: Option<&'a str>,
    pub edition: &'a str,
    /// The new path of each crate that this one can name.
    pub externs: BTreeMap<String, String>,
    /// The new paths of macros that were in scope everywhere, through `#[macro_use] extern crate`,
    /// and the offset at which a macro of this crate's takes over the name.
    pub prelude: HashMap<String, (String, usize)>,
    /// This crate's exported macros, as the others of them may call them.
    pub helpers: HashSet<String>,
    /// Every name that some exported macro goes by.
    pub exported: &'a HashSet<String>,
    pub edits: Edits,
    /// The modules that need a crate's name imported, and those names.
    pub unbound: BTreeSet<(usize, String)>,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    module: usize,
    /// The blocks around, innermost first.
    block: Option<&'a Block<'a>>,
    /// Where the `use` that this is in starts, and whether its paths have begun further out.
    import: Option<usize>,
    continued: bool,
    in_call: bool,
    in_rules: bool,
    in_exported: bool,
}

struct Block<'a> {
    declared: Declared,
    outer: Option<&'a Block<'a>>,
}

impl Rewriter<'_> {
    pub fn rewrite(mut self) -> Edits {
        let place = Place {
            module: self.part,
            block: None,
            import: None,
            continued: false,
            in_call: false,
            in_rules: false,
            in_exported: false,
        };
        self.walk(&self.syntax.tokens, place);
        self.import_unbound();
        self.edits
    }

    fn walk(&mut self, tokens: &[Token], outer: Place) {
        let mut place = outer;
        for cursor in cursors(tokens) {
            let token = cursor.token();
            match &*token.text {
                "use" if !cursor.has(1, "<") => place.import = Some(token.range.start),
                ";" => place.import = outer.import,
                "pub" => self.visibility(cursor, place),
                "extern" if cursor.has(1, "crate") => self.extern_crate(cursor, place),
                "$crate" => self.own_root(token),
                // In an exported macro it is the caller's root, and already settled.
                "crate"
                    if (cursor.has(1, "::") || cursor.has(1, "as"))
                        && !cursor.has(-1, "extern")
                        && !place.in_exported =>
                {
                    self.own_root(token)
                }
                "gen" if self.edition < "2024" => self.edits.insert(token.range.start, "r#"),
                _ if token.kind == Kind::Group => self.group(cursor, place),
                _ if cursor.call().is_some() => self.macro_call(cursor, place),
                _ => self.crate_name(cursor, place),
            }
        }
    }

    fn group(&mut self, cursor: Cursor, outer: Place) {
        let block;
        let mut place = outer;
        let group = cursor.token();
        if cursor.has(-2, "stringify") && cursor.has(-1, "!") {
            return;
        }
        place.in_call |= cursor.at(-2).and_then(Cursor::call).is_some();
        place.continued |= place.import.is_some() && cursor.has(-1, "::");
        if let Some(keyword) = cursor.defined_by() {
            place.in_rules = true;
            place.in_exported |= self.module.is_some() && keyword.is_exported();
        }
        let is_body =
            |module: &super::scopes::Module| module.part == self.part && module.body == group.range;
        if let Some(module) = cursor
            .at(-2)
            .and_then(Cursor::module)
            .and_then(|_| self.scopes.modules.iter().position(is_body))
        {
            (place.module, place.block) = (module, None);
        } else if group.is("{") && place.import.is_none() {
            block = Block { declared: Declared::by(&group.inner, self.syntax), outer: place.block };
            place.block = Some(&block);
        }
        self.walk(&group.inner, place);
    }

    fn own_root(&mut self, token: &Token) {
        if let Some(module) = self.module {
            self.edits.insert(token.range.end, format!("::{module}"));
        }
    }

    /// Whether any block or the module around `place` passes `test`.
    fn in_scope(&self, place: Place, test: impl Fn(&Declared) -> bool) -> bool {
        let blocks =
            std::iter::successors(place.block, |block| block.outer).map(|block| &block.declared);
        blocks.chain([&self.scopes.modules[place.module].declared]).any(test)
    }

    fn macro_call(&mut self, cursor: Cursor, place: Place) {
        let Some(name) = cursor.token().name().filter(|_| !cursor.has(-1, "::")) else {
            return;
        };
        let start = cursor.token().range.start;
        if let Some(module) =
            self.module.filter(|_| place.in_exported && self.helpers.contains(name))
        {
            self.edits.insert(start, format!("$crate::{module}::"));
        } else if let Some((path, until)) = self.prelude.get(name) {
            if start < *until && !self.in_scope(place, |declared| declared.imports(name)) {
                self.edits.insert(start, format!("{path}::"));
            }
        }
    }

    fn visibility(&mut self, cursor: Cursor, place: Place) {
        let restriction = cursor.get(1).filter(|group| group.is("(")).map(|group| &group.inner[..]);
        let is_macro =
            |word: &Cursor| word.token().name().is_some_and(|name| self.exported.contains(name));
        let names_macro = || all_cursors(cursor.statement()).iter().any(is_macro);
        match (restriction, self.module) {
            // What was private to a crate must not join the other crates' globs and method calls.
            (Some([.., root]), Some(module)) if root.is("crate") && !place.in_exported => {
                self.edits.replace(
                    range_of(restriction.unwrap_or_default()),
                    format!("in crate::{module}"),
                );
            }
            // A macro that is no longer exported cannot be re-exported as public.
            (None, _) if cursor.has(1, "use") && names_macro() => {
                self.edits.insert(cursor.token().range.end, "(crate)")
            }
            _ => {}
        }
    }
}
