//! Reads a problem's folder in the layout of testcase.ac. Nothing in it is run, or trusted.

use crate::files;
use crate::problem::metadata::{Metadata, METADATA};
use crate::program::is_source_file;
use crate::terminal::{clipped, shown};
use crate::workspace::parent;
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

const CHECKER: &str = "checker.cpp";
const VALIDATOR: &str = "validator.cpp";
const TESTLIB: &str = "testlib.h";
/// Where the repository keeps that header.
const TESTLIB_PATH: &str = "third_party/testlib/testlib.h";

/// A file's name, and its bytes.
pub type Named = (String, Vec<u8>);

/// A fixed input.
pub struct Fixed {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// The programs of one kind, in the order of their names.
#[derive(Default)]
pub struct Programs {
    pub runnable: Vec<Named>,
    /// For each of the others, why it cannot be run here.
    pub obstacles: Vec<String>,
}

pub struct Folder {
    pub metadata: Metadata,
    pub solutions: Programs,
    pub generators: Programs,
    pub single_generators: Programs,
    pub checkers: Programs,
    pub validators: Programs,
    pub samples: Vec<Fixed>,
    /// The header that the programs need, the licences, and the metadata, which names the authors.
    pub extras: Vec<Named>,
}

/// The files of a folder.
struct Listing {
    path: PathBuf,
    /// The repository around the folder, or else the folder itself.
    root: PathBuf,
    names: Vec<String>,
}

impl Folder {
    pub fn read(path: &Path) -> Result<Folder> {
        let listing = Listing::of(path)?;
        let extras = listing.extras()?;
        let has_testlib = extras.iter().any(|(name, _)| name == TESTLIB);
        let metadata = listing.metadata()?;
        let mut samples = listing.samples()?;
        if metadata.output_only && samples.is_empty() {
            samples.push(Fixed { name: "no-input".into(), input: Vec::new(), answer: None });
        }
        Ok(Folder {
            metadata,
            solutions: listing.programs("correct", has_testlib)?,
            generators: listing.programs("generator", has_testlib)?,
            single_generators: listing.programs("singlegen", has_testlib)?,
            checkers: listing.programs(CHECKER, has_testlib)?,
            // It gets our own header.
            validators: listing.programs(VALIDATOR, true)?,
            samples,
            extras,
        })
    }
}

impl Listing {
    fn of(typed: &Path) -> Result<Listing> {
        let unreadable = || format!("cannot read the folder {}", shown(typed));
        let path = typed.canonicalize().with_context(unreadable)?;
        let mut names = Vec::new();
        for entry in fs::read_dir(&path).with_context(unreadable)? {
            let entry = entry.with_context(unreadable)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            // macOS and editors leave hidden files beside the real ones.
            if entry.path().is_file() && !name.starts_with('.') {
                names.push(name);
            }
        }
        names.sort();
        ensure!(
            names.iter().any(|name| name == METADATA || is_program(name) || is_input(name)),
            "{} is not a problem's folder in testcase.ac's layout. It has no {METADATA}, \
             correct*, generator*, singlegen*, {CHECKER}, {VALIDATOR}, *.in or testcase* file",
            shown(typed)
        );
        let root = path.ancestors().find(|folder| folder.join(TESTLIB_PATH).is_file());
        Ok(Listing { root: root.unwrap_or(&path).into(), path, names })
    }

    /// The bytes of the file `name`. A link must not bring one of the user's private files along.
    fn bytes(&self, name: impl AsRef<Path>) -> Result<Vec<u8>> {
        let file = self.path.join(name);
        let is_inside = files::resolved(&file)?.starts_with(&self.root);
        ensure!(is_inside, "{} is a link to a file outside the repository", clipped(shown(&file)));
        files::read(&file)
    }

    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|other| other == name)
    }

    fn metadata(&self) -> Result<Metadata> {
        if !self.has(METADATA) {
            return Ok(Metadata::default());
        }
        Metadata::parse(&self.bytes(METADATA)?, &self.path)
    }

    fn extras(&self) -> Result<Vec<Named>> {
        let testlib = self.root.join(TESTLIB_PATH);
        let mut extras = Vec::new();
        for (name, file) in [
            (METADATA, self.path.join(METADATA)),
            (TESTLIB, self.path.join(TESTLIB)),
            (TESTLIB, testlib.clone()),
            ("LICENSE-testlib", parent(&testlib).join("LICENSE")),
        ] {
            if file.is_file() {
                extras.push((name.to_string(), self.bytes(file)?));
            }
        }
        let mut licences = self.path.ancestors().map(|folder| folder.join("LICENSE"));
        if let Some(licence) = licences.find(|file| file.is_file() && !file.is_symlink()) {
            extras.push(("LICENSE".into(), files::read(&licence)?));
        }
        Ok(extras.into_iter().unique_by(|(name, _)| name.clone()).collect())
    }

    fn programs(&self, start: &str, has_testlib: bool) -> Result<Programs> {
        let mut programs = Programs::default();
        for name in self.names.iter().filter(|name| name.starts_with(start) && !is_answer(name)) {
            let bytes = self.bytes(name)?;
            if !is_source_file(&self.path.join(name)) {
                programs.obstacles.push(format!("we cannot run the language of {}", clipped(name)));
            } else if !has_testlib && String::from_utf8_lossy(&bytes).contains(TESTLIB) {
                programs.obstacles.push(format!("{TESTLIB_PATH} is in no folder above it"));
            } else {
                programs.runnable.push((name.clone(), bytes));
            }
        }
        Ok(programs)
    }

    fn samples(&self) -> Result<Vec<Fixed>> {
        let mut samples = Vec::new();
        for file in self.names.iter().filter(|name| is_input(name)) {
            let answer_file = file.replacen(".in", ".out", 1);
            let has_answer = answer_file != *file && self.has(&answer_file);
            let answer = if has_answer { Some(self.bytes(answer_file)?) } else { None };
            let name = file.trim_end_matches(".txt").trim_end_matches(".in").to_string();
            samples.push(Fixed { name, input: self.bytes(file)?, answer });
        }
        Ok(samples)
    }
}

fn is_program(name: &str) -> bool {
    ["correct", "generator", "singlegen", CHECKER, VALIDATOR]
        .iter()
        .any(|start| name.starts_with(start))
}

/// As `sample_1.out`, `testcase_1.out.txt` and `singlegen_1.py.out` are.
fn is_answer(name: &str) -> bool {
    name.ends_with(".out") || name.contains(".out.")
}

fn is_input(name: &str) -> bool {
    let is_other = is_program(name) || is_answer(name) || name.starts_with("rejected");
    !is_other && (name.starts_with("testcase") || name.ends_with(".in") || name.contains(".in."))
}
