//! Runs a compiler on one source file, and reports its errors.

use super::role::Role;
use crate::fingerprint::Fingerprint;
use crate::terminal::{clipped, note};
use crate::toolchain::{Cache, Entry, Report};
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use std::ffi::OsString;
use std::fs;
use std::hash::Hash;
use std::path::Path;
use std::process::{Command, Output};

const LINES_SHOWN: usize = 40;

#[derive(Clone, Copy)]
pub struct Compilation<'a> {
    pub name: &'a str,
    pub role: Role,
    /// The source file, as a path from `home`.
    pub file: &'a Path,
    pub home: &'a Path,
    /// A place for temporary files.
    pub folder: &'a Path,
    pub cache: &'a Cache,
    /// Stands for all the files that it can include, if those are known.
    pub all_files: Option<Fingerprint>,
}

/// The command that runs a program, and the compiled files that it needs.
pub type Built = (Vec<OsString>, Option<Entry>);

/// A compiler has failed. The cause may be the code, or the machine.
#[derive(Debug, thiserror::Error)]
#[error("{tool} says\n{}", .errors.lines().take(LINES_SHOWN).map(clipped).join("\n"))]
pub struct Rejection {
    pub tool: String,
    pub errors: String,
}

impl Compilation<'_> {
    pub fn source(&self) -> Result<Vec<u8>> {
        fs::read(self.home.join(self.file)).with_context(|| format!("cannot read {}", self.name))
    }

    /// The compiled files for the first of the `versions` of the language that compiles.
    ///
    /// `key_of` gives all that a version's files depend on, beside the source file. Unless the
    /// cache has them, `compile` writes them in a folder and gives their report.
    pub fn cached<K: Hash>(
        &self,
        versions: &[&str],
        key_of: impl Fn(&str) -> Result<K>,
        compile: impl Fn(&str, &Path) -> Result<String>,
    ) -> Result<Entry> {
        // A key includes the earlier ones, because a change there may make an earlier version work.
        let (mut key, mut keys) = (Fingerprint::of(&self.source()?), Vec::new());
        for version in versions {
            key = Fingerprint::of(&(key, version, key_of(version)?));
            if let Some(entry) = self.cache.find(&key) {
                return Ok(entry);
            }
            keys.push(key);
        }
        if self.role != Role::Tested {
            note(format!("compiling {} (only the first time)", self.name));
        }
        let mut rejections = Vec::new();
        for (version, key) in versions.iter().zip(keys) {
            let fill = |products: &Path| compile(version, products).map(Report::Lasting);
            match self.cache.find_or_fill(&key, fill) {
                Ok(entry) => return Ok(entry),
                Err(error) => rejections.push(error.downcast()?),
            }
        }
        Err(self.most_telling(rejections).context("there is no version to try")?.into())
    }

    /// Runs `compiler`. If it fails, the error is a `Rejection`.
    pub fn run(&self, compiler: &mut Command) -> Result<()> {
        self.rejection(compiler)?.map_or(Ok(()), |rejection| Err(rejection.into()))
    }

    fn most_telling(&self, rejections: Vec<Rejection>) -> Option<Rejection> {
        // The version with the fewest errors is probably the one that the code was written for.
        // In a tie the last wins, because an older one may reject valid new code.
        // A compiler that is too old for a version gives one error, which does not name the file.
        // If no error names it, as with a linker's, the first version is the one to report.
        let file = self.file.file_name().unwrap_or_default().to_string_lossy();
        let (about_file, others): (Vec<_>, Vec<_>) =
            rejections.into_iter().partition(|rejection| rejection.errors.contains(&*file));
        let error_count = |rejection: &Rejection| rejection.errors.matches("error").count();
        let best = about_file.into_iter().rev().min_by_key(error_count);
        best.or(others.into_iter().next())
    }

    /// What `compiler` says, if it fails.
    pub fn rejection(&self, compiler: &mut Command) -> Result<Option<Rejection>> {
        let Output { status, stdout, stderr } = self.output_of(compiler)?;
        if status.success() {
            return Ok(None);
        }
        let tool = compiler.get_program().display().to_string();
        ensure!(status.code().is_some(), "{tool} cannot work on this machine ({status})");
        // Java explains on standard output why it cannot start.
        let errors = String::from_utf8_lossy(&[stderr, stdout].concat()).trim_end().into();
        Ok(Some(Rejection { tool, errors }))
    }

    pub fn output_of(&self, compiler: &mut Command) -> Result<Output> {
        // Its temporary files are then removed with the folder, even if it is killed.
        compiler.current_dir(self.home).env("TMPDIR", self.folder).env("LC_MESSAGES", "C");
        let tool = compiler.get_program().display().to_string();
        compiler
            .output()
            .with_context(|| format!("{} needs {tool}, which cannot be run", self.name))
    }
}
