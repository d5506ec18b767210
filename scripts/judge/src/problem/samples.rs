//! The samples in `samples/PROBLEM/`: each `NAME.in`, with its answer in `NAME.out` or `NAME.ans`.

use super::definition::Problem;
use crate::files;
use crate::terminal::{clipped, shown, warn};
use anyhow::{bail, ensure, Context, Result};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Sample {
    pub name: String,
    input: PathBuf,
    answer: Option<PathBuf>,
}

impl Sample {
    /// Any file as a sample. Its answer is the `.out` or `.ans` file beside it, if there is one.
    pub fn at(file: &Path) -> Sample {
        let mut answers = ["out", "ans"].map(|ending| file.with_extension(ending)).into_iter();
        let name = clipped(file.file_name().unwrap_or_default().as_encoded_bytes());
        Sample { name, input: file.into(), answer: answers.find(|it| it != file && it.is_file()) }
    }

    pub fn input(&self) -> Result<Vec<u8>> {
        files::read_data(&self.input)
    }

    pub fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    /// Where its answer is, or would go.
    pub fn answer_file(&self) -> PathBuf {
        self.answer.clone().unwrap_or(self.input.with_extension("out"))
    }

    pub fn answer(&self) -> Result<Option<Vec<u8>>> {
        self.answer.as_deref().map(files::read_data).transpose()
    }
}

/// Where the problem's samples are. Adding or removing another package can change a problem's name
/// between `BINARY` and `PACKAGE/BINARY`. Its samples are then still found under the other name.
pub fn folder(problem: &Problem) -> PathBuf {
    let (samples, binary) = (problem.workspace.samples(), &problem.target.name);
    let mut folders = [samples.join(binary), folder_in_package(problem)];
    if problem.is_shared {
        folders.reverse();
    }
    folders.into_iter().find(|it| it.exists()).unwrap_or(samples.join(&problem.name))
}

fn folder_in_package(problem: &Problem) -> PathBuf {
    problem.workspace.samples().join(problem.package.name.as_str()).join(&problem.target.name)
}

/// A remark, if the problem's samples are in a folder that other packages may use too.
fn sharing_remark(problem: &Problem) -> Option<String> {
    let (used, own) = (folder(problem), folder_in_package(problem));
    if !problem.is_shared || used == own {
        return None;
    }
    let (name, used, own) = (&problem.called, shown(&used), shown(&own));
    Some(format!("{name} uses {used}, which other packages may use too. Its own folder is {own}"))
}

/// The problem's samples, numbered ones first. It warns of files that were meant as samples.
pub fn list(problem: &Problem) -> Result<Vec<Sample>> {
    let folder = folder(problem);
    if !folder.exists() {
        return Ok(Vec::new());
    }
    if let Some(remark) = sharing_remark(problem) {
        warn(remark);
    }
    let unreadable = || format!("cannot read {}", shown(&folder));
    // Each file, under its name without the ending, and its ending.
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(&folder).with_context(unreadable)? {
        let file = entry.with_context(unreadable)?.path();
        let text = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
        let (stem, ending) = (text(file.file_stem()), text(file.extension()).to_lowercase());
        // macOS and Emacs leave such files beside the real ones.
        if !stem.starts_with("._") && !stem.starts_with(".#") {
            files.insert((stem, ending), file);
        }
    }

    let mut samples = Vec::new();
    for ((stem, ending), file) in &files {
        let sibling = |ending: &str| files.get(&(stem.clone(), ending.into())).cloned();
        let ignored = |why: &str| warn(format!("{} is ignored: {why}", clipped(shown(file))));
        match ending.as_str() {
            "in" => {
                let answer = sibling("out").or(sibling("ans"));
                samples.push(Sample { name: clipped(stem), input: file.clone(), answer });
            }
            "out" | "ans" if sibling("in").is_none() => {
                ignored("there is no .in file with the same name")
            }
            "out" | "ans" => {}
            _ if ending == "txt" || has_sample_ending(stem) => {
                ignored("a sample is NAME.in, with NAME.out or NAME.ans")
            }
            _ => {}
        }
    }
    samples.sort_by_key(|sample| sample.name.parse::<u64>().unwrap_or(u64::MAX));
    Ok(samples)
}

fn has_sample_ending(name: &str) -> bool {
    [".in", ".out", ".ans"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// The input's and the answer's file of a sample that does not exist yet.
pub fn unused(problem: &Problem, name: &str) -> Result<[PathBuf; 2]> {
    files::check_name(name)?;
    let folder = folder_to_write(problem)?;
    let [input, answer, other_answer] =
        ["in", "out", "ans"].map(|ending| folder.join(format!("{name}.{ending}")));
    for file in [&input, &answer, &other_answer] {
        ensure!(file.symlink_metadata().is_err(), "{} exists, and is not overwritten", shown(file));
    }
    Ok([input, answer])
}

/// The folder for a new sample. It is refused if it may hold another package's samples.
pub fn folder_to_write(problem: &Problem) -> Result<PathBuf> {
    if let Some(remark) = sharing_remark(problem) {
        bail!("{remark}. Create that folder, or move the samples there");
    }
    Ok(folder(problem))
}
