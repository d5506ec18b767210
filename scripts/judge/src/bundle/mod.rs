//! Turns a binary target and its libraries into one file that compiles alone.
//!
//! Each folder is a stage. It imports only `syntax` and the stages before it:
//!
//! - `plan` finds the crates, their names and their features;
//! - `load` joins the files of each crate into one text;
//! - `prune` removes the code that `main` does not reach;
//! - `migrate` keeps the meaning of code from older editions;
//! - `rename` turns the crates into modules;
//! - `print` joins them into a *draft* of the file;
//! - `check` compiles the draft, and asks for another one if pruning removed too much.
//!
//! Every stage edits the text itself, so comments survive. The file and position that each byte
//! came from are recorded, so errors can point at the user's own files.

mod check;
mod load;
mod migrate;
mod plan;
mod print;
mod prune;
mod rename;
mod syntax;
#[cfg(test)]
mod testing;

use crate::toolchain::{Compiler, Executable, Product};
use crate::workspace::Workspace;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use std::path::PathBuf;

#[derive(Default)]
pub struct Options {
    /// The crates that the judge provides.
    pub exclude: Vec<String>,
}

/// Bundles `program`, a binary or an example of `package`.
pub fn build(
    workspace: &Workspace,
    package: &Package,
    program: &Target,
    options: &Options,
) -> Result<Bundle> {
    let compiler = Compiler::new(workspace.root(), &workspace.metadata.target_directory);
    let plan = plan::plan(&workspace.metadata, &compiler, package, program, &options.exclude)?;
    let sources = load::Sources::new(&plan);
    let draft = |keep: &prune::Keep| {
        let parts = prune::prune(&plan, &sources, keep)?;
        let parts = migrate::migrate(&plan, parts)?;
        let parts = rename::rename(&plan, &sources, parts)?;
        print::print(&plan, parts)
    };
    let (accepted, warnings) = check::check(&plan, &sources, &draft)?;

    let check::Accepted { draft: print::BundleDraft { source, .. }, edition, flags, .. } = accepted;
    let executable = compiler.make(&source.text, &flags, Product::Executable)?;
    let rustc_warnings = check::own_warnings(&plan, &executable.warnings, &source);
    let (text, files) = (source.text.replace(load::UNSET, ""), sources.files());
    Ok(Bundle {
        text,
        edition,
        warnings,
        executable,
        files,
        rustc_warnings,
        source,
        flags,
        compiler,
    })
}

/// A bundle that has compiled.
pub struct Bundle {
    pub text: String,
    pub edition: &'static str,
    pub warnings: Vec<String>,
    pub executable: Executable,
    /// Every file that was read to make it.
    pub files: Vec<PathBuf>,
    rustc_warnings: Option<String>,
    /// The text as it was compiled.
    source: syntax::Source,
    flags: Vec<String>,
    compiler: Compiler,
}

impl Bundle {
    /// What rustc warned of in the user's own package, shown at the user's own files.
    pub fn rustc_warnings(&self) -> Option<String> {
        self.rustc_warnings.clone()
    }

    /// Where the user wrote what is at this place in the text, as in "src/main.rs:13:5".
    /// Lines and columns count from 1, as a panic's do.
    pub fn origin(&self, line: usize, column: usize) -> Option<String> {
        let text = &self.source.text;
        let above = text.split_inclusive('\n').take(line.checked_sub(1)?);
        let line_start: usize = above.map(str::len).sum();
        let (within, _) = text[line_start..].char_indices().nth(column.saturating_sub(1))?;
        let origin = self.source.origin(line_start + within)?;
        Some(format!("{origin}:{}", origin.column()))
    }

    /// Builds the same program, made to panic at an overflow and to give a backtrace.
    /// Another thread may do that work.
    pub fn overflow_build(&self) -> impl Fn() -> Result<Executable> + Send + '_ {
        let (compiler, text, flags) = (&self.compiler, &self.source.text, &self.flags);
        move || compiler.make(text, flags, Product::OverflowChecked)
    }
}
