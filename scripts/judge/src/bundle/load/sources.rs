//! Holds the text of each crate in a plan. A crate is read only when it is first needed.

use super::comments::{drop_docs, drop_examples};
use super::configure::{configure, Exported};
use super::embed::Embedder;
use super::environment::Environment;
use super::inactive::drop_inactive;
use super::modules::inline_modules;
use super::old_syntax::modernise;
use crate::bundle::plan::{licence_files, Plan, Role, PROGRAM};
use crate::bundle::syntax::{cursors, Cursor, Edits, Source, Syntax, SyntaxError, Token};
use crate::terminal::shown;
use crate::toolchain::{MachineFault, Product, SOURCE};
use crate::workspace::parent;
use anyhow::{anyhow, bail, Result};
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Deeper than any real crate, and a quick end to files that include each other.
const MOST_DEPTH: usize = 64;

/// A whole crate.
pub struct Loaded {
    pub syntax: Syntax,
    /// With no function bodies.
    pub items: Vec<syn::Item>,
}

pub struct Sources<'a> {
    plan: &'a Plan<'a>,
    crates: Vec<OnceCell<Result<Loaded>>>,
    /// The files that have been read.
    files: RefCell<BTreeSet<PathBuf>>,
}

impl<'a> Sources<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Sources<'a> {
        let crates = plan.crates.iter().map(|_| OnceCell::new()).collect();
        Sources { plan, crates, files: RefCell::default() }
    }

    /// The crate `index`, or why it cannot be read.
    pub fn get(&self, index: usize) -> Result<&Loaded> {
        let error = match self.crates[index].get_or_init(|| self.load(index)) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => error,
        };
        if error.is::<MachineFault>() {
            return Err(anyhow!(MachineFault(format!("{error:#}"))));
        }
        let more = error.downcast_ref().and_then(|error| self.explain(index, error));
        Err(self.plan.refusal(index, format!("{error:#}\n{}", more.unwrap_or_default()).trim_end()))
    }

    /// The compiler tells a syntax error better than `syn`, and often knows the fix.
    fn explain(&self, index: usize, error: &SyntaxError) -> Option<String> {
        let edition = self.plan.crates[index].edition();
        if edition == "2015" {
            return Some("The bundler cannot read some syntax of edition 2015.".into());
        }
        let file = error.file.as_ref()?;
        let (text, flags) = (Source::read(file).ok()?.text, [format!("--edition={edition}")]);
        let errors = self.plan.compiler.errors(&text, &flags, Product::Errors).ok()?;
        // Any later error may come of compiling this one file alone.
        Some(errors.first()?.rendered.as_ref()?.replace(SOURCE, &shown(file)))
    }

    /// The crate `index`, if it can be read.
    pub fn loaded(&self, index: usize) -> Option<&Loaded> {
        self.crates[index].get_or_init(|| self.load(index)).as_ref().ok()
    }

    /// The crates whose names are in the text of the crate `index`.
    pub fn named_by(&self, index: usize) -> Vec<usize> {
        let text = self.loaded(index).map_or("", |loaded| &loaded.syntax.source.text);
        let externs = self.plan.crates[index].externs.iter();
        externs.filter(|(name, _)| text.contains(*name)).map(|(_, &other)| other).collect()
    }

    /// An exported macro's `definition`, with the options and variables of the crate `caller`.
    pub fn as_called_from(&self, caller: usize, definition: Source) -> Result<Syntax> {
        let (environment, exported) = (self.environment(caller), Exported::Settle);
        let syntax = Syntax::new(definition)?;
        let mut edits = Edits::default();
        configure(&syntax, &|option| environment.has(option), exported, &mut edits)?;
        let load = |file: &Path| bail!("an exported macro includes {}", file.display());
        Embedder { environment, exported, folder: Path::new(""), load: &load }
            .embed(syntax.edited(edits)?)
    }

    /// The manifests, the build scripts, the licences, and every file that has been read.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.files.borrow().clone();
        for owner in &self.plan.crates {
            let scripts = owner.package.targets.iter().filter(|target| target.is_custom_build());
            files.extend(scripts.map(|script| script.src_path.clone().into()));
            files.extend(licence_files(owner, self.plan.root));
            files.insert(owner.package.manifest_path.clone().into());
        }
        files.into_iter().collect()
    }

    fn environment(&self, index: usize) -> Environment<'_> {
        Environment { plan: self.plan, owner: &self.plan.crates[index], files: &self.files }
    }

    fn load(&self, index: usize) -> Result<Loaded> {
        let target = self.plan.crates[index].target;
        let root = target.src_path.as_std_path();
        let source = if target.is_proc_macro() {
            stand_ins(&self.read(root)?)
        } else {
            self.file(index, root, parent(root), 0)?
        };
        let syntax = Syntax::new(source)?;
        Ok(Loaded { items: syntax.items()?.items, syntax })
    }

    /// The file at `path` of the crate `index`, whose child modules are in the folder `children`.
    fn file(&self, index: usize, path: &Path, children: &Path, depth: usize) -> Result<Source> {
        if depth > MOST_DEPTH {
            bail!("{} includes itself", path.display());
        }
        let environment = self.environment(index);
        let exported = if index == PROGRAM { Exported::Settle } else { Exported::Wait };
        let syntax = self.read(path)?;

        let mut edits = Edits::default();
        configure(&syntax, &|option| environment.has(option), exported, &mut edits)?;
        match environment.owner.role {
            Role::Own => {}
            Role::Workspace => drop_examples(&syntax, &mut edits),
            Role::Core | Role::ThirdParty | Role::Provided => drop_docs(&syntax, &mut edits),
        }
        if environment.owner.edition() == "2015" {
            modernise(&syntax, &mut edits);
        }
        let syntax = drop_inactive(syntax.edited(edits)?)?;

        let folder = parent(path);
        let load = |file: &Path| self.file(index, file, parent(file), depth + 1);
        let syntax = Embedder { environment, exported, folder, load: &load }.embed(syntax)?;
        let load = |file: &Path, children: &Path| self.file(index, file, children, depth + 1);
        inline_modules(&syntax, folder, children, &load)
    }

    fn read(&self, path: &Path) -> Result<Syntax> {
        self.files.borrow_mut().insert(path.into());
        Syntax::new(Source::read(path)?)
    }
}

/// An empty macro for each procedural one, so that pruning finds out whether it is reached.
fn stand_ins(root: &Syntax) -> Source {
    let mut source = Source::default();
    for name in cursors(&root.tokens).filter_map(procedural_macro) {
        source.push(format!("#[macro_export] macro_rules! {} {{ () => {{}} }}\n", name.text));
    }
    source
}

/// The name of the macro that the function at `keyword` is, if it is one.
fn procedural_macro(keyword: Cursor<'_>) -> Option<&Token> {
    let function = keyword.declares(&["fn"])?;
    if let Some(derive) = keyword.marked("proc_macro_derive") {
        return derive.says.last()?.inner.first();
    }
    keyword.marked("proc_macro").or(keyword.marked("proc_macro_attribute")).and(Some(function))
}
