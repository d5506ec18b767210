//! From a binary target to one file that compiles alone.
//!
//! `plan` finds the crates. `load` makes one text of each, through `configure`, `inactive`,
//! `embed` and `modules`. `prune` drops what `main` does not reach, `callers` and `leftovers`
//! see to what still depends on the workspace, `rename` turns crates into modules, `print`
//! joins them, and `check` compiles the result. Every stage edits text by span, so comments
//! and line numbers survive.

mod build_script;
mod callers;
mod check;
mod configure;
mod embed;
mod environment;
mod imports;
mod inactive;
mod layout;
mod leftovers;
mod licence;
mod load;
mod modules;
mod old_syntax;
mod plan;
mod print;
mod prune;
mod rename;
mod source;
mod syntax;

use crate::toolchain::{Compiler, Executable, EXECUTABLE};
use crate::workspace::{folder_of, Workspace};
use anyhow::{bail, Context, Result};
use cargo_metadata::{Package, Target};
use check::Checker;
use itertools::Itertools;
use plan::{Crate, Plan, Role};
use prune::{Keep, Pruner};
use source::{Origin, Source};
use std::path::PathBuf;
use tempfile::TempDir;

/// The largest file that the judge takes.
const MOST_BYTES: usize = 512 * 1024;

#[derive(Default)]
#[allow(dead_code)]
pub struct Options {
    /// The crates that the judge provides.
    pub exclude: Vec<String>,
}

/// A bundle that has compiled.
#[allow(dead_code)]
pub struct Bundle {
    pub text: String,
    pub edition: &'static str,
    pub warnings: Vec<String>,
    pub executable: Executable,
    /// Every file that went into it.
    pub files: Vec<PathBuf>,
    /// Where `bundle` puts a copy of its executable.
    pub folder: TempDir,
    source: Source,
    compiler: Compiler,
}

#[allow(dead_code)]
impl Bundle {
    /// Where the person wrote what is at this `line` of the text, as in "src/main.rs:13".
    pub fn origin(&self, line: usize, _column: usize) -> Option<String> {
        let above = self.text.split_inclusive('\n').take(line.checked_sub(1)?);
        Some(self.source.origin(above.map(str::len).sum())?.to_string())
    }

    /// The same program, made to panic at an overflow.
    pub fn with_overflow_checks(&self) -> Result<Executable> {
        let flags = [format!("--edition={}", self.edition), "-Coverflow-checks".into()];
        self.compiler.program_with(&self.text, &flags)
    }
}

/// What compiled: its text, edition, warnings and executable.
struct Checked {
    source: Source,
    edition: &'static str,
    warnings: Vec<String>,
    executable: Option<Executable>,
}

pub fn bundle(workspace: &Workspace, package: &Package, program: &Target) -> Result<Bundle> {
    let bundle = build(workspace, package, program, &Options::default())?;
    std::fs::copy(bundle.executable.path(), bundle.folder.path().join(EXECUTABLE))?;
    Ok(bundle)
}

/// A crate that the program reaches.
struct Part {
    /// Its place in the plan.
    index: usize,
    /// The module that it becomes, unless it is the program.
    module: Option<String>,
    source: Source,
}

/// Bundles `program`, a binary or an example of `package`.
pub fn build(
    workspace: &Workspace,
    package: &Package,
    program: &Target,
    _: &Options,
) -> Result<Bundle> {
    let compiler = Compiler::new(workspace.root(), &workspace.metadata.target_directory);
    let plan = Plan::new(workspace, package, program)?;
    let sources = load::load(&plan);
    let bundler = Bundler {
        compiler: &compiler,
        plan: &plan,
        sources: &sources,
        pruner: Pruner::new(&plan, &sources),
    };
    let reached = bundler.assemble(Keep::Reached)?;
    // Cargo would not run a program with an error in code that it never calls, either.
    // That code is type-checked on the side, while the bundle compiles.
    let own = bundler
        .assemble(Keep::OwnPackage)
        .ok()
        .filter(|own| own.source.text != reached.source.text);
    let side_check = own.as_ref().map(|own| {
        check::in_background(compiler.clone(), own.source.text.clone(), own.editions[0])
    });
    // Pruning by name can cut too much. The compiler then says so, and more is kept.
    let outcome = bundler.first_to_compile(reached, &[Keep::OwnPackage, Keep::Everything], true);
    let is_sound = side_check.is_none_or(|thread| thread.join().unwrap_or(false));
    let bundle = outcome?.or_else(|Rejected { report, .. }| bail!(report))?;
    if let Some(own) = own.filter(|_| !is_sound) {
        if let Err(Rejected { report, in_own_code: true }) =
            bundler.first_to_compile(own, &[Keep::Everything], false)?
        {
            bail!(report);
        }
    }
    let Checked { source, edition, warnings, executable } = bundle;
    let files = sources.iter().flatten().flat_map(Source::files).unique().collect();
    let executable = executable.context("rustc made no executable")?;
    let (text, folder) = (source.text.clone(), tempfile::tempdir()?);
    Ok(Bundle { text, edition, warnings, executable, files, folder, source, compiler })
}

/// A bundle that has yet to compile.
struct Draft {
    source: Source,
    /// The editions to try.
    editions: Vec<&'static str>,
}

/// What the compiler has against a bundle.
struct Rejected {
    report: String,
    in_own_code: bool,
}

struct Bundler<'a> {
    compiler: &'a Compiler,
    plan: &'a Plan<'a>,
    sources: &'a [Result<Source>],
    pruner: Pruner<'a>,
}

impl Bundler<'_> {
    /// `first` if it compiles, or the first of `fallbacks` that does, or else the best errors.
    fn first_to_compile(
        &self,
        first: Draft,
        fallbacks: &[Keep],
        link: bool,
    ) -> Result<Result<Checked, Rejected>> {
        let mut rejected = match self.compile(first, link)? {
            Err(rejected) => rejected,
            compiled => return Ok(compiled),
        };
        // An attempt that keeps more may reach something to refuse, which is then beside the point.
        for draft in fallbacks.iter().map_while(|&keep| self.assemble(keep).ok()) {
            match self.compile(draft, link)? {
                Ok(mut bundle) => {
                    bundle.warnings.push(format!(
                        "it keeps more code than it needs, because pruned it failed {}",
                        rejected.report
                    ));
                    return Ok(Ok(bundle));
                }
                Err(later) if later.in_own_code => rejected = later,
                Err(_) => {}
            }
        }
        Ok(Err(rejected))
    }

    fn assemble(&self, keep: Keep) -> Result<Draft> {
        let plan = self.plan;
        let mut parts = rename::name_modules(plan, self.pruner.prune(keep)?)?;
        let program_is_pruned =
            self.sources[0].as_ref().is_ok_and(|whole| whole.text != parts[0].source.text);
        let replace = |sources: Vec<Source>, parts: &mut [Part]| {
            parts.iter_mut().zip(sources).for_each(|(part, source)| part.source = source)
        };
        replace(callers::settle_exported(plan, &parts)?, &mut parts);
        leftovers::refuse_leftovers(plan, &parts)?;
        replace(rename::rename(plan, &parts)?, &mut parts);
        let bundle = print::print(plan, &parts, program_is_pruned)?;
        if bundle.text.len() > MOST_BYTES {
            let largest =
                parts.iter().max_by_key(|part| part.source.text.len()).unwrap_or(&parts[0]);
            let (size, most) = (bundle.text.len().div_ceil(1024), MOST_BYTES / 1024);
            return Err(plan.crates[largest.index].refusal(format!(
                "it is the largest part of a {size} KB file, and the judge takes {most} KB"
            )));
        }
        // The program's edition, or the judge's oldest. Then a newer one, if a library has it.
        let editions = parts.iter().map(|part| plan.crates[part.index].edition().max("2021"));
        let oldest = plan.crates[0].edition();
        Ok(Draft {
            source: bundle,
            editions: editions.filter(|&edition| edition >= oldest).unique().collect(),
        })
    }

    fn compile(&self, draft: Draft, link: bool) -> Result<Result<Checked, Rejected>> {
        let mut first_errors = Vec::new();
        for &edition in &draft.editions {
            let may_mend = |origin: &Origin| {
                self.owner(origin).is_some_and(|owner| {
                    owner.role == Role::ThirdParty || owner.edition() != edition
                })
            };
            let mut source = draft.source.clone();
            let (executable, errors) =
                Checker { compiler: self.compiler, link, may_mend: &may_mend }
                    .check(&mut source, edition)?;
            if errors.is_empty() {
                let newer = draft.editions.iter().find(|&&other| other > edition);
                let warnings = Vec::from_iter(newer.map(|newer| format!("a library of edition {newer} is compiled as edition {edition}, in which temporaries live longer")));
                return Ok(Ok(Checked { source, edition, warnings, executable }));
            } else if first_errors.is_empty() {
                first_errors = errors;
            }
        }
        let owner = first_errors
            .iter()
            .find_map(|(origin, _)| self.owner(origin.as_ref()?))
            .unwrap_or(&self.plan.crates[0]);
        let report = owner.refusal(format!(
            "it does not compile\n{}",
            first_errors.iter().map(|(_, text)| text).join("\n")
        ));
        Ok(Err(Rejected { report: report.to_string(), in_own_code: owner.role == Role::Own }))
    }

    /// The crate whose package is the nearest around `origin`.
    fn owner(&self, origin: &Origin) -> Option<&Crate<'_>> {
        let around = self
            .plan
            .crates
            .iter()
            .filter(|owner| origin.file.starts_with(folder_of(owner.package)));
        around.max_by_key(|owner| folder_of(owner.package).as_os_str().len())
    }
}
