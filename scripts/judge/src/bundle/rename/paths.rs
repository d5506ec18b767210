//! Rewrites the paths of one crate, now that it and the crates it names are modules.

use super::scopes::{Declared, Scopes};
use crate::bundle::source::Edits;
use crate::bundle::syntax::{
    all_cursors, cursors, range_of, Cursor, Kind, Syntax, Token, STANDARD,
};
use std::collections::{BTreeMap, HashMap, HashSet};

pub struct Rewriter<'a> {
    pub syntax: &'a Syntax<'a>,
    pub scopes: &'a Scopes,
    pub part: usize,
    /// This crate's module, unless it is the program.
    pub module: Option<&'a str>,
    pub edition: &'a str,
    /// The new path of each crate that this one can name.
    pub externs: BTreeMap<String, String>,
    /// The new paths of macros that were in scope everywhere, through `#[macro_use] extern crate`.
    pub prelude: HashMap<String, String>,
    /// This crate's exported macros, as the others of them may call them.
    pub helpers: HashSet<String>,
    /// Every name that some exported macro goes by.
    pub exported: &'a HashSet<String>,
    pub edits: Edits,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    module: usize,
    /// The blocks around, innermost first.
    block: Option<&'a Block<'a>>,
    /// Where the `use` that this is in starts, and whether its paths have begun further out.
    import: Option<usize>,
    continued: bool,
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
            in_rules: false,
            in_exported: false,
        };
        self.walk(&self.syntax.tokens, place);
        self.edits
    }

    fn walk(&mut self, tokens: &[Token], outer: Place) {
        let mut place = outer;
        for cursor in cursors(tokens) {
            let token = cursor.token();
            match &*token.text {
                "use" => place.import = Some(token.range.start),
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
                _ => self.first_segment(cursor, place),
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
        place.continued |= place.import.is_some() && cursor.has(-1, "::");
        if let Some(keyword) = cursor.at(-3).filter(|keyword| keyword.definition().is_some()) {
            place.in_rules = true;
            place.in_exported |= self.module.is_some() && keyword.marked("macro_export").is_some();
        }
        let is_body = |module: &super::scopes::Module| {
            module.part == self.part && module.start == group.range.start
        };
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

    fn first_segment(&mut self, cursor: Cursor, place: Place) {
        let token = cursor.token();
        let Some(name) = token.name() else { return };
        let colons = cursor.get(-1).filter(|before| before.is("::"));
        let is_path = cursor.has(1, "::") && !cursor.has(2, "<") && !cursor.has(-1, ".")
            || place.import.is_some() && !cursor.has(-1, "as");
        if !is_path
            || place.continued
            || colons.is_some() && cursor.get(-2).is_some_and(Token::continues_path)
        {
            return;
        }
        // In edition 2015, imports and paths that start with `::` start at the crate's root.
        let from_root = self.edition == "2015" && (colons.is_some() || place.import.is_some());
        let hidden = || {
            colons.is_none()
                && self.in_scope(place, |declared| {
                    self.scopes.hides(declared, place.module, name, place.import)
                })
        };
        let path = match self.externs.get(name) {
            Some(path) if from_root || !hidden() => path.clone(),
            None if from_root
                && !STANDARD.contains(&name)
                && !["self", "super", "crate"].contains(&name)
                && !cursor.has(-2, ">") =>
            {
                format!("{}::{}", super::path_to(self.module), token.text)
            }
            _ => return,
        };
        let whole_import = place.import.is_some() && !cursor.has(1, "::") && !cursor.has(1, "as");
        let path = if whole_import && !path.ends_with(&format!("::{}", token.text)) {
            format!("{path} as {}", token.text)
        } else {
            path
        };
        // At the program's root the modules are in scope already.
        if !(place.module == 0
            && !place.in_rules
            && colons.is_none()
            && path == format!("crate::{name}"))
        {
            self.edits.replace(colons.unwrap_or(token).range.start..token.range.end, path);
        }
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
        } else if let Some(path) = self
            .prelude
            .get(name)
            .filter(|_| !self.in_scope(place, |declared| declared.imports(name)))
        {
            self.edits.insert(start, format!("{path}::"));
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

    /// Turns `extern crate name as alias` into a `use`, unless it names a standard crate.
    fn extern_crate(&mut self, keyword: Cursor, place: Place) {
        let statement = keyword.statement();
        let (Some(name), Some(alias)) = (statement.get(2), statement.last()) else {
            return;
        };
        let macro_use =
            keyword.marked("macro_use").map(|(range, _)| self.syntax.source.lines_of(range));
        macro_use.into_iter().for_each(|range| self.edits.remove(range));
        let own = Some(super::path_to(self.module)).filter(|_| name.is("self"));
        let Some(path) =
            own.as_ref().or(self.externs.get(&name.text)).filter(|path| path.starts_with("crate"))
        else {
            return;
        };
        // Its own module is where the program's root would put it.
        let in_place =
            place.module == 0 && place.block.is_none() && *path == format!("crate::{}", alias.text);
        let start = keyword.get(-1).filter(|before| before.is("pub")).unwrap_or(keyword.token());
        let visibility = if start.is("pub") { "pub(crate) " } else { "" };
        let import = format!(
            "#[allow(unused_imports)] {visibility}use {path} as {}",
            if in_place { "_" } else { &alias.text }
        );
        self.edits.replace(start.range.start..alias.range.end, import);
    }
}
