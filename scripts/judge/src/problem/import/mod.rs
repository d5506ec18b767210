//! Makes a problem from a folder in the layout of testcase.ac, or adds that folder to a problem.
//!
//! `folder` reads the files. This module decides which of them are copied, and which keys name them.

mod folder;

use super::creation::{self, Draft, Limits};
use super::definition::{Method, Problem, CHECKER, IMPORT_FOLDER};
use super::installation::{install, NewFile};
use super::samples::Sample;
use super::settings::{Settings, USUAL_TESTS};
use super::{catalogue, samples};
use crate::files;
use crate::journal::all_or_nothing;
use crate::terminal::{clipped, shown};
use crate::workspace::{folder_of, Workspace};
use anyhow::{ensure, Context, Result};
use folder::{Fixed, Folder, Named, Programs};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, Table, Value};

/// The first is trusted, and the second confirms a failure.
const MOST_REFERENCES: usize = 2;
/// Where a copy of testcase-ac has the problems of Baekjoon.
const BAEKJOON: &str = "testcase/boj";

pub struct Imported {
    /// The files that were written.
    pub files: Vec<PathBuf>,
    /// What the folder lacks, and what cannot be checked because of that.
    pub caveats: Vec<String>,
}

/// What a folder adds to a problem.
struct Additions {
    /// The files for `IMPORT_FOLDER`.
    copies: Vec<Named>,
    keys: Vec<(&'static str, Value)>,
    caveat: Option<String>,
}

/// The folder of the problem `name`, if `root` is a whole copy of testcase-ac. It may not exist.
pub fn folder_in(root: &Path, name: &str) -> Option<PathBuf> {
    root.join(BAEKJOON).is_dir().then(|| root.join(BAEKJOON).join(name))
}

pub fn create(workspace: &Workspace, name: &str, path: &Path) -> Result<Imported> {
    let folder = Folder::read(path)?;
    let metadata = &folder.metadata;
    let limits = Limits::given(metadata.time_limit_ms, metadata.memory_limit_mb);
    let title = clipped(metadata.title.as_deref().unwrap_or(name));
    let main = creation::main_with(&creation::header(&title, metadata.external_link.as_deref()));
    let draft = Draft { main, limits, samples: Vec::new(), with_stress: false };
    let mut plan = creation::plan(workspace, name, draft)?;

    let Additions { copies, keys, caveat } = additions(&folder, |_| false);
    plan.files.extend(missing_copies(&plan.folder, copies));
    plan.files.extend(missing_samples(&workspace.samples().join(name), &[], &[], &folder.samples)?);
    let manifest = with_keys(&plan.manifest, keys)?;
    let files =
        install(workspace, name, &[], plan.files, (&plan.folder.join("Cargo.toml"), &manifest))?;
    let lack = lack_of_samples(&workspace.samples().join(name), &[], &folder);
    Ok(Imported {
        files,
        caveats: limits.caveats().into_iter().chain(caveat).chain(lack).collect(),
    })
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
    // A reference that an import has chosen alone gains the second one.
    let own = problem.settings()?;
    let first = folder.solutions.runnable.first().map(path_of);
    let gains_second = folder.solutions.runnable.len() > 1 && own.references() == first.as_slice();
    // The limits of an untouched template are no choice of the user's.
    let default = Settings::default();
    let is_template = creation::is_template(problem, Method::Solver) && !has_address(problem);
    let keeps = |key: &str| match key {
        "reference" if gains_second => false,
        "time-limit" if is_template && own.time_limit == default.time_limit => {
            limits.seconds == Some(own.time_limit)
        }
        "memory-limit" if is_template && own.memory_limit == default.memory_limit => {
            limits.megabytes == Some(own.memory_limit)
        }
        _ => has(key),
    };
    keys.retain(|(key, _)| !keeps(key));

    let krate = folder_of(problem.package);
    let place = samples::folder_to_write(problem)?;
    let removed = template_sample(problem, &place);
    let mut own_samples = samples::list(problem)?;
    own_samples.retain(|sample| removed.is_empty() || sample.name != "1");
    let mut files = missing_copies(krate, copies);
    files.extend(missing_samples(&place, &own_samples, &removed, &folder.samples)?);
    let mut caveats =
        Vec::from_iter(caveat.into_iter().chain(lack_of_samples(&place, &own_samples, &folder)));
    if let Some(seconds) = limits.seconds.filter(|&it| keeps("time-limit") && it != own.time_limit)
    {
        caveats.push(format!("keeps its own time-limit, but the folder says {seconds} s"));
    }
    let differs = |it: &u32| keeps("memory-limit") && *it != own.memory_limit;
    if let Some(megabytes) = limits.megabytes.filter(differs) {
        caveats.push(format!("keeps its own memory-limit, but the folder says {megabytes} MB"));
    }
    if files.is_empty() && keys.is_empty() && removed.is_empty() {
        return Ok(Imported { files: Vec::new(), caveats });
    }
    let file = krate.join("Cargo.toml");
    let manifest = with_keys(&fs::read_to_string(&file)?, keys)?;
    let files =
        install(problem.workspace, &problem.target.name, &removed, files, (&file, &manifest))?;
    Ok(Imported { files, caveats })
}

/// Adds those of the statement's `samples` that `problem` lacks. Returns the files that it wrote.
pub fn add_samples(problem: &Problem, samples: Vec<(String, String)>) -> Result<Vec<PathBuf>> {
    let samples = (1..).zip(samples).map(|(number, (input, answer)): (usize, _)| Fixed {
        name: number.to_string(),
        input: input.into(),
        answer: Some(answer.into()),
    });
    let (place, own) = (samples::folder_to_write(problem)?, samples::list(problem)?);
    let new_files = missing_samples(&place, &own, &[], &samples.collect_vec())?;
    all_or_nothing(|journal| {
        new_files.iter().try_for_each(|(file, bytes)| files::create(journal, file, bytes))
    })?;
    Ok(new_files.into_iter().map(|(file, _)| file).collect())
}

/// A problem with an address came with its own samples and limits, even if they are the template's.
fn has_address(problem: &Problem) -> bool {
    fs::read_to_string(&problem.target.src_path).is_ok_and(|main| main.contains("\n//! <"))
}

/// The files of the A + B sample that `new` wrote, if they are unchanged.
fn template_sample(problem: &Problem, place: &Path) -> Vec<PathBuf> {
    let files = ["1.in", "1.out"].map(|name| place.join(name));
    let has_text = |(file, text)| files::read_data(file).is_ok_and(|it| it == str::as_bytes(text));
    let is_untouched = files.iter().map(PathBuf::as_path).zip(creation::SAMPLE).all(has_text);
    if is_untouched && !has_address(problem) {
        return files.into();
    }
    Vec::new()
}

/// The caveat for a problem that has no sample with an answer, even with those of `folder`.
fn lack_of_samples(place: &Path, own: &[Sample], folder: &Folder) -> Option<String> {
    let has_answer =
        own.iter().any(Sample::has_answer) || folder.samples.iter().any(|it| it.answer.is_some());
    if has_answer || folder.metadata.output_only {
        return None;
    }
    let input = shown(&place.join("1.in"));
    Some(format!(
        "has no sample with an answer. Save the statement's input as {input}, and its answer as 1.out beside it"
    ))
}

/// What a key calls the copy of a program.
fn path_of((name, _): &Named) -> String {
    format!("{IMPORT_FOLDER}/{name}")
}

/// The copies and the keys for a problem that already `has` some keys.
fn additions(folder: &Folder, has: impl Fn(&str) -> bool) -> Additions {
    let (mut copies, mut keys) = (folder.extras.clone(), Vec::new());
    // Takes the first programs for `key`, and returns whether the problem then has that key.
    let mut take = |key, programs: &Programs, most: usize| {
        let taken = &programs.runnable[..programs.runnable.len().min(most)];
        match taken {
            [] => return has(key),
            [one] if most <= MOST_REFERENCES => keys.push((key, path_of(one).into())),
            _ => keys.push((key, taken.iter().map(path_of).collect())),
        }
        copies.extend_from_slice(taken);
        true
    };
    let lack = |what: &str, programs: &Programs| match programs.obstacles.first() {
        Some(obstacle) => format!("has no {what}, because {obstacle}"),
        None => format!("has no {what}"),
    };

    let has_generator = take("generator", &folder.generators, usize::MAX);
    let has_worst = take("worst", &folder.single_generators, usize::MAX);
    let has_validator = take("validator", &folder.validators, 1);
    let has_checker = take("checker", &folder.checkers, 1);
    let limits_only = "Beyond the samples with an answer, only limits and crashes are checked";
    let caveat = if folder.metadata.is_special_judge && !has_checker {
        let lack = lack("checker", &folder.checkers);
        Some(format!(
            "{lack}, but needs one: a right answer may differ from a sample's. {limits_only}"
        ))
    } else if !take("reference", &folder.solutions, MOST_REFERENCES) {
        Some(format!("{}. {limits_only}", lack("solution", &folder.solutions)))
    } else if has_generator || has_validator || folder.metadata.output_only {
        None
    } else {
        let checked = if has_worst { "fixed inputs" } else { "the samples" };
        Some(format!("{}. Only {checked} are checked", lack("generator", &folder.generators)))
    };
    if has_generator || has_worst || has_validator {
        keys.push(("generated-tests", (USUAL_TESTS as i64).into()));
    }
    Additions { copies, keys, caveat }
}

fn missing_copies(krate: &Path, copies: Vec<Named>) -> Vec<NewFile> {
    let files =
        copies.into_iter().map(|(name, bytes)| (krate.join(IMPORT_FOLDER).join(name), bytes));
    files.filter(|(file, _)| file.symlink_metadata().is_err()).collect()
}

/// The files for those `offered` samples whose inputs are not among the `own` ones, and for the
/// answers that those lack. They may take the names of the `removed` files.
fn missing_samples(
    place: &Path,
    own: &[Sample],
    removed: &[PathBuf],
    offered: &[Fixed],
) -> Result<Vec<NewFile>> {
    let words = |input: &[u8]| String::from_utf8_lossy(input).split_whitespace().join(" ");
    let known: Vec<_> = own.iter().map(|it| it.input().map(|input| words(&input))).try_collect()?;
    let mut files = Vec::<NewFile>::new();
    for sample in offered {
        let input = words(&sample.input);
        if let Some(twin) = known.iter().position(|known| *known == input).map(|index| &own[index])
        {
            let file = twin.answer_file();
            if !twin.has_answer() && files.iter().all(|(new, _)| *new != file) {
                files.extend(sample.answer.clone().map(|bytes| (file, bytes)));
            }
            continue;
        }
        let file = |name: &str, ending: &str| place.join(format!("{name}.{ending}"));
        let is_taken = |file: PathBuf| {
            let is_new = files.iter().any(|(new, _)| new.as_os_str().eq_ignore_ascii_case(&file));
            is_new || file.symlink_metadata().is_ok() && !removed.contains(&file)
        };
        // The user may have another sample of this name, and `a.in` and `a.in.txt` are two inputs.
        let mut name = sample.name.clone();
        while ["in", "out", "ans"].iter().any(|ending| is_taken(file(&name, ending))) {
            name += "-2";
        }
        let (input, answer) = (file(&name, "in"), file(&name, "out"));
        files.push((input, sample.input.clone()));
        files.extend(sample.answer.clone().map(|bytes| (answer, bytes)));
    }
    Ok(files)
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
    for (key, mut value) in keys {
        // The comments around a key that is replaced stay.
        match table.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => drop(table.insert(key, value.into())),
        }
    }
    Ok(document.to_string())
}
