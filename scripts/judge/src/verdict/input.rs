//! An input to judge: its bytes, where it came from, and perhaps its expected answer.

use crate::fingerprint::Fingerprint;
use crate::problem::samples::Sample;
use crate::problem::Built;
use crate::validator::Scale;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

pub struct Input {
    pub origin: Origin,
    pub bytes: Vec<u8>,
    pub answer: Option<Answer>,
    /// How it is built, if the validator made it.
    pub built: Option<Built>,
    /// The program that has failed on it before. That one cannot overrule its answer.
    pub refuted: Option<String>,
}

/// Where an input comes from. That decides only how far it is known to be valid.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Origin {
    /// A sample, or another file of the user's. It may be invalid.
    File,
    /// It was stored by an earlier command, and the problem may have changed since.
    LastFailure,
    /// A generator's author vouches for its inputs, so the trusted program must answer them.
    Generator { seed: u64, size: usize },
    /// The same goes for a worst case. `index` is its place in the list.
    Worst { index: usize, size: usize },
    /// It is valid, but the trusted program may never have been meant for such an input.
    Validator { seed: u64, scale: Scale },
    /// The same, but a search has changed its plan. So no seed makes it again.
    Searched,
}

pub struct Answer {
    pub bytes: Vec<u8>,
    /// The program that gave it. An answer from a file has none, and no program overrules it.
    pub author: Option<Author>,
}

/// A program, as it was when it gave an answer.
#[derive(Clone, Deserialize, Serialize)]
pub struct Author {
    pub name: String,
    files: Vec<(OsString, Fingerprint)>,
}

impl Input {
    pub fn new(origin: Origin, bytes: Vec<u8>) -> Input {
        Input { origin, bytes, answer: None, built: None, refuted: None }
    }

    pub fn of_sample(sample: &Sample) -> Result<Input> {
        let answer = sample.answer()?.map(|bytes| Answer { bytes, author: None });
        Ok(Input { answer, ..Input::new(Origin::File, sample.input()?) })
    }

    pub fn expected(&self) -> Option<&[u8]> {
        Some(&self.answer.as_ref()?.bytes)
    }

    pub fn author(&self) -> Option<&Author> {
        self.answer.as_ref()?.author.as_ref()
    }
}

impl Origin {
    /// Whether the validator is asked about it before a program is blamed.
    pub fn may_be_invalid(self) -> bool {
        matches!(self, Origin::File | Origin::LastFailure)
    }

    /// Whether it is dropped if the trusted program fails on it. Otherwise there is no verdict.
    pub fn may_be_dropped(self) -> bool {
        matches!(self, Origin::Validator { .. } | Origin::Searched | Origin::LastFailure)
    }

    /// The size that it was made with. An input at the validator's upper bounds has none.
    pub fn size(self) -> Option<usize> {
        match self {
            Origin::Generator { size, .. } | Origin::Worst { size, .. } => Some(size),
            Origin::Validator { scale: Scale::Narrow(reach), .. } => Some(reach as usize),
            _ => None,
        }
    }
}

impl Author {
    pub fn new(name: &str, files: &[PathBuf]) -> Author {
        let files = files.iter().flat_map(std::path::absolute).map(OsString::from);
        let files = files.map(|file| (file.clone(), fingerprint(&file))).collect();
        Author { name: name.into(), files }
    }

    pub fn has_changed(&self) -> bool {
        self.files.iter().any(|(file, before)| fingerprint(file) != *before)
    }
}

fn fingerprint(file: &OsString) -> Fingerprint {
    Fingerprint::of(&fs::read(file).ok())
}
