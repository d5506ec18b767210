//! The cases in `samples/PROBLEM/`: each `NAME.in`, with its answer in `NAME.out`.

use crate::problem::Problem;
use crate::program::Program;
use crate::terminal::{clipped, shown};
use crate::verdict::{judge, Judged};
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// As much as a solver takes locally.
pub const MOST_INPUT_BYTES: u64 = 256 << 20;

pub struct Sample {
    pub name: String,
    input: PathBuf,
    answer: Option<PathBuf>,
}

impl Sample {
    pub fn run(&self, program: &Program, problem: &Problem) -> Result<Judged> {
        let expected = self.answer.as_deref().map(read_text).transpose()?;
        let limits = problem.limits()?;
        let run = program.run(&read_text(&self.input)?, limits.time_limit)?;
        Ok(judge(run, expected.as_deref(), program, limits))
    }
}

pub fn folder(problem: &Problem) -> PathBuf {
    problem.workspace.samples().join(problem.name)
}

/// The problem's samples, numbered ones first. It may have none.
pub fn list(problem: &Problem) -> Result<Vec<Sample>> {
    let folder = folder(problem);
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let entries =
        fs::read_dir(&folder).with_context(|| format!("cannot read {}", shown(&folder)))?;
    let files: Vec<_> = entries.map_ok(|entry| entry.path()).try_collect()?;
    let ending = |wanted: &'static str| {
        files.iter().filter(move |file| {
            file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
        })
    };
    let samples = ending("in").map(|input| Sample {
        name: clipped(&input.file_stem().unwrap_or_default().to_string_lossy()),
        input: input.clone(),
        answer: ending("out").find(|answer| answer.file_stem() == input.file_stem()).cloned(),
    });
    Ok(samples
        .sorted_by_key(|sample| {
            (sample.name.parse::<u64>().unwrap_or(u64::MAX), sample.name.clone())
        })
        .collect())
}

/// A file's text, in UTF-8 or as PowerShell saves it.
pub fn read_text(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(file)
        .and_then(|opened| opened.take(MOST_INPUT_BYTES + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", shown(file)))?;
    ensure!(
        bytes.len() as u64 <= MOST_INPUT_BYTES,
        "{} is over {} MB",
        shown(file),
        MOST_INPUT_BYTES >> 20
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Refuses a name that would not make the same file or folder on every system.
pub fn check_name(name: &str) -> Result<()> {
    let plain = name.starts_with(|first: char| first.is_alphanumeric())
        && name.chars().all(|character| character.is_alphanumeric() || "-_".contains(character))
        && name.len() <= 64;
    ensure!(plain, "'{}' is not a plain name: up to 64 letters, digits, - and _, starting with a letter or digit", clipped(name));
    let device = name.to_lowercase();
    let numbered =
        device.len() == 4 && ["com", "lpt"].contains(&device.trim_end_matches(char::is_numeric));
    ensure!(
        !numbered && !["con", "prn", "aux", "nul"].contains(&&*device),
        "Windows keeps the name '{name}' for a device"
    );
    Ok(())
}

/// The two files of a sample that does not exist yet.
pub fn unused(problem: &Problem, name: &str) -> Result<[PathBuf; 2]> {
    check_name(name)?;
    let files = ["in", "out"].map(|ending| folder(problem).join(format!("{name}.{ending}")));
    for file in &files {
        ensure!(file.symlink_metadata().is_err(), "{} exists, and is not overwritten", shown(file));
    }
    Ok(files)
}

/// Writes a file that must not exist yet, and any folder that it needs.
pub fn create(file: &Path, text: &str) -> Result<()> {
    let created =
        fs::create_dir_all(crate::workspace::parent(file)).and_then(|()| File::create_new(file));
    created
        .and_then(|mut created| created.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", shown(file)))
}
