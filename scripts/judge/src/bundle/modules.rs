//! Gives each `mod name;` the text of its file.

use super::source::{Edits, Source};
use super::syntax::{comma_parts, cursors, range_of, starts_with, Cursor, Syntax, Token};
use crate::workspace::parent;
use anyhow::{bail, Result};
use itertools::Itertools;
use std::path::Path;

/// Loads a module's file, given also the folder of that module's children.
type Load<'a> = &'a dyn Fn(&Path, &Path) -> Result<Source>;

/// `source` is a file in the folder `here`, whose child modules are in `children`.
pub fn inline_modules(source: &Source, here: &Path, children: &Path, load: Load) -> Result<Source> {
    // Most files declare none, and need not be read again.
    if !source.text.split(|next: char| !next.is_alphanumeric()).contains("mod") {
        return Ok(source.clone());
    }
    let syntax = Syntax::new(source)?;
    let mut inliner = Inliner { syntax: &syntax, load, edits: Edits::default() };
    inliner.walk(&syntax.tokens, Folders { by_name: children, by_path: here, optional: false })?;
    Ok(source.edited(inliner.edits))
}

/// Where to look for the modules that are declared at some place.
#[derive(Clone, Copy)]
struct Folders<'a> {
    by_name: &'a Path,
    by_path: &'a Path,
    /// Under a condition that the judge decides, or in a macro's input, a file may be missing.
    optional: bool,
}

struct Inliner<'a> {
    syntax: &'a Syntax<'a>,
    load: Load<'a>,
    edits: Edits,
}

impl Inliner<'_> {
    fn walk(&mut self, tokens: &[Token], outer: Folders) -> Result<()> {
        for cursor in cursors(tokens) {
            let keyword = cursor.at(-2).filter(|keyword| keyword.has(0, "mod"));
            let Some((keyword, name)) = keyword.zip(cursor.get(-1).and_then(Token::name)) else {
                let optional = outer.optional || cursor.at(-2).and_then(Cursor::call).is_some();
                if cursor.defined_by().is_none() {
                    self.walk(&cursor.token().inner, Folders { optional, ..outer })?;
                }
                continue;
            };
            let path = keyword.marked("path").and_then(|(range, says)| {
                self.edits.remove(self.syntax.source.lines_of(range));
                says.last()?.string()
            });
            let folders =
                Folders { optional: outer.optional || keyword.marked("cfg").is_some(), ..outer };
            if cursor.has(0, ";") {
                self.fill(keyword, name, path, folders)?;
            } else {
                let inside =
                    path.map_or(folders.by_name.join(name), |path| folders.by_path.join(path));
                self.walk(
                    &cursor.token().inner,
                    Folders { by_name: &inside, by_path: &inside, ..folders },
                )?;
            }
        }
        Ok(())
    }

    /// Replaces the `;` of the declaration at `keyword` with a body.
    fn fill(
        &mut self,
        keyword: Cursor,
        name: &str,
        path: Option<String>,
        mut folders: Folders,
    ) -> Result<()> {
        // `#[cfg_attr(unix, path = "…")]` becomes one more copy of the module, under that condition.
        let attributes = keyword.attributes();
        let start = attributes.last().map_or(keyword.token().range.start, |(range, _)| range.start);
        let semicolon = range_of(&keyword.rest()[2..3]);
        let mut others = Vec::new();
        for (condition, path) in
            attributes.iter().rev().filter_map(|(_, says)| conditional_path(says))
        {
            let condition = self.syntax.text(range_of(condition));
            folders.optional = true;
            let mut copy = Source::from(format!(
                "#[cfg(all({condition}, not(any({}))))]\n",
                others.iter().join(", ")
            ));
            copy.push(self.syntax.source.part(start..semicolon.start));
            copy.push(self.body(keyword, name, Some(path), folders)?);
            copy.push("\n");
            self.edits.insert(start, copy);
            others.push(condition);
        }
        if !others.is_empty() {
            self.edits.insert(start, format!("#[cfg(not(any({})))]\n", others.join(", ")));
        }
        let body = self.body(keyword, name, path, folders)?;
        self.edits.replace(semicolon, body);
        Ok(())
    }

    fn body(
        &self,
        keyword: Cursor,
        name: &str,
        path: Option<String>,
        folders: Folders,
    ) -> Result<Source> {
        let own_folder = folders.by_name.join(name);
        let files = match &path {
            Some(path) => vec![folders.by_path.join(path)],
            None => vec![folders.by_name.join(format!("{name}.rs")), own_folder.join("mod.rs")],
        };
        let mut body = Source::from(" {\n");
        match files.iter().find(|file| file.is_file()) {
            Some(file) => body
                .push((self.load)(file, if path.is_some() { parent(file) } else { &own_folder })?),
            None if folders.optional => {
                body.push(format!("compile_error!(\"module `{name}` has no file\");\n"))
            }
            None => {
                let place = self.syntax.source.place(keyword.token().range.start);
                bail!(
                    "{place}: module `{name}` has no file: expected {}",
                    crate::terminal::shown(&files[0])
                );
            }
        }
        body.push("}");
        Ok(body)
    }
}

/// The condition and the path, if the attribute says `cfg_attr(condition, path = "…")`.
fn conditional_path(says: &[Token]) -> Option<(&[Token], String)> {
    let mut parts = comma_parts(&says.get(1).filter(|_| starts_with(says, "cfg_attr"))?.inner);
    Some((parts.next()?, parts.find(|part| starts_with(part, "path"))?.last()?.string()?))
}
