//! Makes a problem from a folder in the layout of testcase.ac, or adds that folder to a problem.
//!
//! `folder` reads the files. This module decides which of them are copied, and which keys name them.

mod folder;

use super::creation::{self, Draft, Limits};
use super::definition::{Problem, CHECKER};
use super::installation::{install, NewFile};
use super::{catalogue, samples};
use crate::terminal::clipped;
use crate::workspace::{folder_of, Workspace};
use anyhow::{ensure, Context, Result};
use folder::{Folder, Named, Programs};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, Table, Value};

/// The copies have a folder of their own, so that nobody opens the solution by accident.
const SUBFOLDER: &str = "testcase-ac";
const GENERATED_TESTS: i64 = 100;

pub struct Imported {
    /// The files that were written.
    pub files: Vec<PathBuf>,
    /// What the folder lacks, and what cannot be checked because of that.
    pub caveats: Vec<String>,
}

/// What a folder adds to a problem.
struct Additions {
    /// The files for `SUBFOLDER`.
    copies: Vec<Named>,
    keys: Vec<(&'static str, Value)>,
    caveat: Option<String>,
}

pub fn create(workspace: &Workspace, name: &str, path: &Path) -> Result<Imported> {
    let folder = Folder::read(path)?;
    let metadata = &folder.metadata;
    let limits = Limits::given(metadata.time_limit_ms, metadata.memory_limit_mb);
    let title = clipped(metadata.title.as_deref().unwrap_or(name));
    let main = creation::main_with(&creation::header(&title, metadata.external_link.as_deref()));
    // These generators ignore SIZE. With only one size, reports do not mention it.
    let draft = Draft { main, limits, max_size: 1, samples: Vec::new(), with_stress: false };
    let mut plan = creation::plan(workspace, name, draft)?;

    let Additions { copies, keys, caveat } = additions(&folder, |_| false);
    plan.files.extend(missing_copies(&plan.folder, copies));
    plan.files.extend(missing_samples(&workspace.samples().join(name), &[], &folder));
    let manifest = with_keys(&plan.manifest, keys)?;
    let files = install(workspace, name, plan.files, (&plan.folder.join("Cargo.toml"), &manifest))?;
    Ok(Imported { files, caveats: limits.caveats().into_iter().chain(caveat).collect() })
}

/// Adds the files and the keys that `problem` lacks.
pub fn complete(problem: &Problem, path: &Path) -> Result<Imported> {
    let folder = Folder::read(path)?;
    let in_package =
        catalogue::all(problem.workspace).into_iter().filter(|it| it.package == problem.package);
    ensure!(
        in_package.count() == 1,
        "{} has several problems, which would all get these keys. Choose a new name",
        problem.package.name
    );
    let has = |key: &str| problem.has_key(key) || key == "checker" && problem.has(CHECKER);
    let Additions { copies, mut keys, caveat } = additions(&folder, has);
    let limits = Limits::given(folder.metadata.time_limit_ms, folder.metadata.memory_limit_mb);
    keys.extend(limits.seconds.map(|seconds| ("time-limit", seconds.into())));
    keys.extend(limits.megabytes.map(|megabytes| ("memory-limit", i64::from(megabytes).into())));
    keys.retain(|(key, _)| !has(key));

    let krate = folder_of(problem.package);
    let inputs: Vec<_> = samples::list(problem)?.iter().map(|it| it.input()).try_collect()?;
    let mut files = missing_copies(krate, copies);
    files.extend(missing_samples(&samples::folder_to_write(problem)?, &inputs, &folder));
    let mut caveats = Vec::from_iter(caveat);
    let own = problem.settings()?;
    if let Some(seconds) = limits.seconds.filter(|&it| has("time-limit") && it != own.time_limit) {
        caveats.push(format!("keeps its own time-limit, but the folder says {seconds} s"));
    }
    let differs = |it: &u32| has("memory-limit") && *it != own.memory_limit;
    if let Some(megabytes) = limits.megabytes.filter(differs) {
        caveats.push(format!("keeps its own memory-limit, but the folder says {megabytes} MB"));
    }
    if files.is_empty() && keys.is_empty() {
        return Ok(Imported { files: Vec::new(), caveats });
    }
    let file = krate.join("Cargo.toml");
    let manifest = with_keys(&fs::read_to_string(&file)?, keys)?;
    let files = install(problem.workspace, &problem.target.name, files, (&file, &manifest))?;
    Ok(Imported { files, caveats })
}

/// The copies and the keys for a problem that already `has` some keys.
fn additions(folder: &Folder, has: impl Fn(&str) -> bool) -> Additions {
    let path = |(name, _): &Named| Value::from(format!("{SUBFOLDER}/{name}"));
    let (mut copies, mut keys) = (folder.extras.clone(), Vec::new());
    for (key, programs) in [("generator", &folder.generators), ("worst", &folder.single_generators)]
    {
        if !programs.runnable.is_empty() {
            keys.push((key, programs.runnable.iter().map(path).collect()));
            copies.extend_from_slice(&programs.runnable);
        }
    }
    let has_inputs = !keys.is_empty() || has("generator") || has("worst");
    let mut take_first = |key, programs: &Programs| {
        if let Some(first) = programs.runnable.first() {
            keys.push((key, path(first)));
            copies.push(first.clone());
        }
        !programs.runnable.is_empty() || has(key)
    };
    let lack = |what: &str, programs: &Programs| match programs.obstacles.first() {
        Some(obstacle) => format!("has no {what}, because {obstacle}"),
        None => format!("has no {what}"),
    };

    let has_checker = take_first("checker", &folder.checkers);
    let caveat = if folder.metadata.is_special_judge && !has_checker {
        let lack = lack("checker", &folder.checkers);
        Some(format!("{lack}, but needs one. Only the samples are checked, and a right answer may differ from theirs"))
    } else if !take_first("reference", &folder.solutions) {
        Some(format!(
            "{}. Only the samples with an answer are checked",
            lack("solution", &folder.solutions)
        ))
    } else if has_inputs {
        keys.push(("generated-tests", GENERATED_TESTS.into()));
        let is_lacking = folder.generators.runnable.is_empty() && !has("generator");
        is_lacking.then(|| {
            format!("{}. Only fixed inputs are checked", lack("generator", &folder.generators))
        })
    } else if folder.metadata.output_only {
        None
    } else {
        Some(format!("{}. Only the samples are checked", lack("generator", &folder.generators)))
    };
    Additions { copies, keys, caveat }
}

fn missing_copies(krate: &Path, copies: Vec<Named>) -> Vec<NewFile> {
    let files = copies.into_iter().map(|(name, bytes)| (krate.join(SUBFOLDER).join(name), bytes));
    files.filter(|(file, _)| file.symlink_metadata().is_err()).collect()
}

/// The files for those samples of `folder` that are not among the `known_inputs`.
fn missing_samples(place: &Path, known_inputs: &[Vec<u8>], folder: &Folder) -> Vec<NewFile> {
    let words = |input: &[u8]| String::from_utf8_lossy(input).split_whitespace().join(" ");
    let known = known_inputs.iter().map(|input| words(input)).collect_vec();
    let mut files = Vec::new();
    for sample in folder.samples.iter().filter(|sample| !known.contains(&words(&sample.input))) {
        // If the user has a sample of this name, it stays as it is.
        let Ok([input, answer]) = samples::free_files(place, &sample.name) else { continue };
        files.push((input, sample.input.clone()));
        files.extend(sample.answer.clone().map(|bytes| (answer, bytes)));
    }
    files
}

/// The `manifest` with these `keys` added to `[package.metadata.judge]`. Its comments stay.
fn with_keys(manifest: &str, keys: Vec<(&str, Value)>) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let mut item = document.as_item_mut();
    for name in ["package", "metadata", "judge"] {
        let mut new = Table::new();
        new.set_implicit(true);
        // A table in braces can only contain values.
        let new = if item.is_inline_table() {
            toml_edit::value(new.into_inline_table())
        } else {
            Item::Table(new)
        };
        item = item
            .as_table_like_mut()
            .context("`package.metadata` is not a table")?
            .entry(name)
            .or_insert(new);
    }
    let table = item.as_table_like_mut().context("`package.metadata.judge` is not a table")?;
    for (key, value) in keys {
        table.insert(key, value.into());
    }
    Ok(document.to_string())
}
