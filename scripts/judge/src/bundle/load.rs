//! Reads a crate's files into one configured text.

use super::configure::{configure, Configuration};
use super::embed::Embedder;
use super::environment::Environment;
use super::inactive::drop_inactive;
use super::modules::inline_modules;
use super::old_syntax::modernise;
use super::plan::{Plan, Role};
use super::source::Source;
use super::syntax::{cursors, Syntax};
use crate::workspace::parent;
use anyhow::{bail, Result};
use itertools::Itertools;
use std::path::Path;

/// Deeper than any real crate, and a quick end to files that include each other.
const MOST_DEPTH: usize = 64;

/// The text of each crate of the plan. One that nothing names is left empty, and one that
/// cannot be read is an error only if the program turns out to reach it.
pub fn load(plan: &Plan) -> Vec<Result<Source>> {
    let mut sources = plan.crates.iter().map(|_| None).collect_vec();
    let mut due = vec![0];
    while let Some(index) = due.pop() {
        let owner = &plan.crates[index];
        sources[index].get_or_insert_with(|| {
            let (loader, root) = (
                Loader { environment: Environment { plan, owner }, is_library: index > 0 },
                owner.target.src_path.as_std_path(),
            );
            let source = match owner.target.is_proc_macro() {
                true => stand_ins(root),
                false => loader.file(root, parent(root), 0),
            };
            let named = |name: &str| source.as_ref().is_ok_and(|source| source.text.contains(name));
            due.extend(
                owner.externs.iter().filter(|(name, _)| named(name)).map(|(_, &index)| index),
            );
            source
        });
    }
    sources.into_iter().map(|source| source.unwrap_or(Ok(Source::default()))).collect()
}

/// An empty macro for each procedural one, so that pruning finds out whether it is reached.
fn stand_ins(root: &Path) -> Result<Source> {
    let source = Source::read(root)?;
    let syntax = Syntax::new(&source)?;
    let names =
        cursors(&syntax.tokens).filter(|cursor| cursor.has(0, "fn")).filter_map(|function| {
            match function.marked("proc_macro_derive") {
                Some((_, derive)) => derive.get(1)?.inner.first(),
                None => function
                    .marked("proc_macro")
                    .or(function.marked("proc_macro_attribute"))
                    .and(function.get(1)),
            }
        });
    let stand_ins = names
        .map(|name| format!("#[macro_export] macro_rules! {} {{ () => {{}} }}\n", name.text))
        .join("");
    Ok(stand_ins.into())
}

struct Loader<'a> {
    environment: Environment<'a>,
    is_library: bool,
}

impl Loader<'_> {
    /// The file at `path`, whose child modules are in the folder `children`.
    fn file(&self, path: &Path, children: &Path, depth: usize) -> Result<Source> {
        if depth > MOST_DEPTH {
            bail!("{} includes itself", path.display());
        }
        let (environment, defer_exported) = (self.environment, self.is_library);
        let keep_docs = environment.owner.role == Role::Own;
        let has = |option: &str| environment.has(option);
        let source = configure(
            &Source::read(path)?,
            &Configuration { has: &has, keep_docs, defer_exported },
        )?;
        let source =
            if environment.owner.edition() == "2015" { modernise(source)? } else { source };
        let source = drop_inactive(source)?;

        let here = parent(path);
        let load = |included: &Path| self.file(included, parent(included), depth + 1);
        let embedder = Embedder { environment, folder: here, load: &load, defer_exported };
        let load = |module: &Path, children: &Path| self.file(module, children, depth + 1);
        inline_modules(&embedder.embed(source)?, here, children, &load)
    }
}
