//! Makes the name of another crate lead to its module.
//!
//! In code the name stays as written and its module imports it, since a macro may match on a
//! path or print it. Where no import would help, the path itself is rewritten.

use super::{Place, Rewriter};
use crate::bundle::rename::path_to;
use crate::bundle::syntax::{Cursor, Token, STANDARD};

impl Rewriter<'_> {
    pub(super) fn crate_name(&mut self, cursor: Cursor, place: Place) {
        let token = cursor.token();
        let Some(name) = token.name() else { return };
        let colons = cursor.get(-1).filter(|before| before.is("::"));
        if place.continued
            || cursor.has(-1, ".")
            || colons.is_some() && cursor.get(-2).is_some_and(Token::continues_path)
        {
            return;
        }
        let in_import = place.import.is_some() && !cursor.has(-1, "as");
        let is_path = in_import || cursor.has(1, "::") && !cursor.has(2, "<");
        // In edition 2015, imports and paths that start with `::` start at the crate's root.
        let from_root = self.edition == "2015" && is_path && (colons.is_some() || in_import);
        let is_hidden = || {
            let hides =
                |declared: &_| self.scopes.hides(declared, place.module, name, place.import);
            colons.is_none() && !from_root && self.in_scope(place, hides)
        };
        let is_rooted = STANDARD.contains(&name) || ["self", "super", "crate"].contains(&name);
        let mut path = match self.externs.get(name) {
            Some(path) if (is_path || place.in_call) && !is_hidden() => path.clone(),
            None if from_root && !is_rooted && !cursor.has(-2, ">") => {
                format!("{}::{}", path_to(self.module), token.text)
            }
            _ => return,
        };
        let in_place = place.module == 0 && path == format!("crate::{name}");
        if colons.is_none() && !place.in_rules && (in_place || !in_import) {
            self.unbound.extend((!in_place).then(|| (place.module, name.to_string())));
        } else if is_path {
            if in_import
                && !cursor.has(1, "::")
                && !cursor.has(1, "as")
                && !path.ends_with(&format!("::{}", token.text))
            {
                path += &format!(" as {}", token.text);
            }
            self.edits.replace(colons.unwrap_or(token).range.start..token.range.end, path);
        }
    }

    pub(super) fn import_unbound(&mut self) {
        for (module, name) in &self.unbound {
            let module = &self.scopes.modules[*module];
            // With `self`, the import leaves out any function of the same name.
            let import = match &self.externs[name] {
                _ if module.declared.links(name) => continue,
                path if path.contains("::") => format!("{path}::{{self as {name}}}"),
                path => format!("{path} as {name}"),
            };
            self.edits.insert(
                module.body.end - 1,
                format!("\n#[allow(unused_imports)]\nuse {import};\n"),
            );
        }
    }

    /// Turns `extern crate name as alias` into a `use`, unless it names a standard crate.
    pub(super) fn extern_crate(&mut self, keyword: Cursor, place: Place) {
        let statement = keyword.statement();
        let (Some(name), Some(alias)) = (statement.get(2), statement.last()) else {
            return;
        };
        let macro_use =
            keyword.marked("macro_use").map(|(range, _)| self.syntax.source.lines_of(range));
        macro_use.into_iter().for_each(|range| self.edits.remove(range));
        let own = Some(path_to(self.module)).filter(|_| name.is("self"));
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
