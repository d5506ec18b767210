//! Keeps the last failure in `target/failed/`, so that the next `test` runs it again.
//!
//! `PROBLEM.in` is the input, `PROBLEM.expected` is its answer, and `PROBLEM.origin` is a `Record`.

use crate::files;
use crate::fingerprint::Fingerprint;
use crate::problem::{protect, Built, Problem};
use crate::terminal::{note, shown};
use crate::verdict::{Answer, Author, Input, Origin};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

/// What is known about the input. The hashes tie it to the other files, which anybody may change.
#[derive(Deserialize, Serialize)]
struct Record {
    input: Fingerprint,
    source: Source,
    built: Option<Built>,
    answer: Option<(Fingerprint, Author)>,
    /// The program that has failed.
    refuted: String,
}

/// What made the input.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub enum Source {
    /// A program of the problem.
    Problem(Origin),
    /// The program of `--generator`, which a later command does not know.
    Flag(Origin),
    Unknown,
}

fn record_file(problem: &Problem) -> PathBuf {
    problem.failed_file().with_extension("origin")
}

fn answer_file(problem: &Problem) -> PathBuf {
    problem.failed_file().with_extension("expected")
}

/// Makes `input` the last failure, of the program `tested`. Returns the words that say where it is.
pub fn keep(problem: &Problem, input: &Input, source: Source, tested: &str) -> String {
    let answer = input.expected().map(Fingerprint::of).zip(input.author().cloned());
    let record = Record {
        input: Fingerprint::of(&input.bytes),
        source,
        built: input.built.clone(),
        answer,
        refuted: tested.into(),
    };
    let write_all = || {
        write(problem, &problem.failed_file(), &input.bytes)?;
        write(problem, &record_file(problem), &serde_json::to_vec(&record)?)?;
        write(problem, &answer_file(problem), input.expected().unwrap_or_default())
    };
    place(&problem.failed_file(), write_all())
}

/// Writes an input that must not replace it to `PROBLEM.KIND.in`. Returns the words that say where it is.
pub fn set_aside(problem: &Problem, kind: &str, input: &[u8]) -> String {
    let file = problem.failed_file().with_extension(format!("{kind}.in"));
    place(&file, write(problem, &file, input))
}

fn write(problem: &Problem, file: &Path, bytes: &[u8]) -> Result<()> {
    protect(problem.workspace, file, &[])?;
    files::replace(file, bytes)
}

fn place(file: &Path, written: Result<()>) -> String {
    match written {
        Ok(()) => format!("the input is in {}", shown(file)),
        Err(error) => format!("the input is not kept: {error:#}"),
    }
}

/// Adds what is known about `input`, if it is that of the last failure. It must have no answer yet.
pub fn recall(problem: &Problem, input: &mut Input) -> Source {
    let written = fs::read(record_file(problem)).unwrap_or_default();
    let record = serde_json::from_slice::<Record>(&written).ok();
    let Some(record) = record.filter(|it| it.input == Fingerprint::of(&input.bytes)) else {
        return Source::Unknown;
    };
    (input.built, input.refuted) = (record.built, Some(record.refuted));
    if let (Some((hash, author)), Ok(bytes)) = (record.answer, fs::read(answer_file(problem))) {
        if author.has_changed() {
            note(format!("the stored answer is discarded, because {} has changed", author.name));
            discard_answer(problem);
        } else if Fingerprint::of(&bytes) == hash {
            input.answer = Some(Answer { bytes, author: Some(author) });
        }
    }
    record.source
}

pub fn discard_answer(problem: &Problem) {
    let _ = fs::remove_file(answer_file(problem));
}
