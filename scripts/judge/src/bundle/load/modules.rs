//! Replaces each `mod name;` with `mod name { … }`, which holds the text of its file.

use crate::bundle::syntax::{comma_parts, range_of, starts_with, walk};
use crate::bundle::syntax::{Attribute, Cursor, Edits, ModuleItem, Source, Syntax, Token};
use crate::terminal::shown;
use crate::workspace::parent;
use anyhow::{bail, Result};
use std::path::{Path, PathBuf};

/// Loads a module's file, given also the folder of that module's children.
type Load<'a> = &'a dyn Fn(&Path, &Path) -> Result<Source>;

/// Where to look for the modules that are declared at some place.
#[derive(Clone)]
struct Folders {
    /// For `mod name;`, and for one with a `#[path]`.
    by_name: PathBuf,
    by_path: PathBuf,
    /// Under a condition that the judge decides, or in a macro's input, a file may be missing.
    optional: bool,
}

/// `syntax` is a file in the folder `here`, whose child modules are in `children`.
pub fn inline_modules(syntax: &Syntax, here: &Path, children: &Path, load: Load) -> Result<Source> {
    let mut edits = Edits::default();
    let top = Folders { by_name: children.into(), by_path: here.into(), optional: false };
    // The inline modules around the cursor, each with the offset at which it ends.
    let mut around: Vec<(usize, Folders)> = Vec::new();
    for keyword in walk(&syntax.tokens).filter(|keyword| !keyword.context.in_rules) {
        let Some(ModuleItem { name, body }) = keyword.module() else { continue };
        let Some(name) = name.name() else { continue };
        around.retain(|(end, _)| keyword.range.start < *end);
        let mut folders = around.last().map_or(&top, |(_, folders)| folders).clone();
        folders.optional |= keyword.context.in_call || keyword.marked("cfg").is_some();

        let mut path = None;
        if let Some(attribute) = keyword.marked("path") {
            path = attribute.says.last().and_then(Token::string);
            edits.remove(syntax.source.lines_of(attribute.range));
        }
        if body.is(";") {
            let declaration = Declaration { syntax, keyword, name, semicolon: body, folders, load };
            declaration.fill(path, &mut edits)?;
        } else {
            let inside = path.map_or(folders.by_name.join(name), |path| folders.by_path.join(path));
            let folders = Folders { by_name: inside.clone(), by_path: inside, ..folders };
            around.push((body.range.end, folders));
        }
    }
    Ok(syntax.source.edited(edits))
}

/// One `mod name;`.
struct Declaration<'a> {
    syntax: &'a Syntax,
    keyword: Cursor<'a>,
    name: &'a str,
    semicolon: &'a Token,
    folders: Folders,
    load: Load<'a>,
}

impl Declaration<'_> {
    /// Replaces the `;` with a body. Each `#[cfg_attr(unix, path = "…")]` becomes one more copy
    /// of the module, which holds if its condition is the first that does.
    fn fill(mut self, path: Option<String>, edits: &mut Edits) -> Result<()> {
        let attributes = self.keyword.attributes();
        let start = attributes.first().map_or(self.keyword.range.start, |first| first.range.start);
        let mut earlier = Vec::new();
        for (condition, path) in attributes.iter().filter_map(conditional_path) {
            self.folders.optional = true;
            let condition = self.syntax.text(range_of(condition));
            let none_earlier = format!("not(any({}))", earlier.join(", "));
            let mut copy = Source::from(format!("#[cfg(all({condition}, {none_earlier}))]\n"));
            copy.push(self.syntax.source.part(start..self.semicolon.range.start));
            copy.push(self.body(Some(path))?);
            copy.push("\n");
            edits.insert(start, copy);
            earlier.push(condition);
        }
        if !earlier.is_empty() {
            edits.insert(start, format!("#[cfg(not(any({})))]\n", earlier.join(", ")));
        }
        edits.replace(self.semicolon.range.clone(), self.body(path)?);
        Ok(())
    }

    fn body(&self, path: Option<String>) -> Result<Source> {
        let Declaration { name, folders, .. } = self;
        let own_folder = folders.by_name.join(name);
        let files = match &path {
            Some(path) => vec![folders.by_path.join(path)],
            None => vec![folders.by_name.join(format!("{name}.rs")), own_folder.join("mod.rs")],
        };
        let mut body = Source::from(" {\n");
        if let Some(file) = files.iter().find(|file| file.is_file()) {
            let children = if path.is_some() { parent(file) } else { &own_folder };
            body.push((self.load)(file, children)?);
        } else if folders.optional {
            body.push(format!("compile_error!(\"module `{name}` has no file\");\n"));
        } else {
            let place = self.syntax.source.place(self.keyword.range.start);
            bail!("{place}: module `{name}` has no file: expected {}", shown(&files[0]));
        }
        body.push("}");
        Ok(body)
    }
}

/// The condition and the path, if `attribute` is `cfg_attr(condition, path = "…")`.
fn conditional_path<'a>(attribute: &Attribute<'a>) -> Option<(&'a [Token], String)> {
    let [name, list] = attribute.says else { return None };
    if !name.is("cfg_attr") {
        return None;
    }
    let mut parts = comma_parts(&list.inner);
    Some((parts.next()?, parts.find(|part| starts_with(part, "path"))?.last()?.string()?))
}
