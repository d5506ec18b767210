//! Runs a compiler on one source file, and reports its errors.

use crate::terminal::{clipped, note};
use crate::toolchain::{Cache, EXECUTABLE};
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const LINES_SHOWN: usize = 40;

pub struct Compilation<'a> {
    pub name: &'a str,
    /// The source file, as a path from `home`.
    pub file: &'a Path,
    pub home: &'a Path,
    /// Where the compiler writes its files.
    pub folder: &'a Path,
    /// Only for a program that seldom changes and is not submitted, such as a checker.
    pub cache: Option<&'a Cache>,
}

/// A compiler has failed. The cause may be the code, or the machine.
#[derive(Debug, thiserror::Error)]
#[error("{tool} says\n{}", .errors.lines().take(LINES_SHOWN).map(clipped).join("\n"))]
pub struct Rejection {
    pub tool: String,
    pub errors: String,
}

impl Compilation<'_> {
    /// The folder for the files that the program needs when it runs.
    pub fn products(&self) -> PathBuf {
        self.folder.join("products")
    }

    pub fn executable(&self) -> PathBuf {
        self.products().join(EXECUTABLE)
    }

    /// Fills the folder of products from the cache, or else with `compile`.
    ///
    /// There is one key for each version of the language, and it holds all the code that this
    /// version would read. `compile` returns the index of the version that worked.
    pub fn cached(
        &self,
        keys: impl IntoIterator<Item = Result<impl Hash>>,
        compile: impl FnOnce() -> Result<usize>,
    ) -> Result<()> {
        let Some(cache) = self.cache else { return compile().map(drop) };
        let mut missed = Vec::new();
        for key in keys {
            let key = key?;
            if cache.restore(&key, &self.products()) {
                return Ok(());
            }
            missed.push(key);
        }
        note(format!("compiling {} (only the first time)", self.name));
        // If it cannot be stored, the next command only compiles it again.
        let _ = cache.store(&missed[compile()?], &self.products());
        Ok(())
    }

    /// Tries one command for each version of the language, and returns the index that compiled.
    pub fn try_in_turn(&self, compilers: impl IntoIterator<Item = Command>) -> Result<usize> {
        let mut rejections = Vec::new();
        for (index, mut compiler) in compilers.into_iter().enumerate() {
            let Some(rejection) = self.rejection(&mut compiler)? else { return Ok(index) };
            rejections.push(rejection);
        }
        // The version with the fewest errors is probably the one that the code was written for.
        // In a tie the newest wins, because an older one may reject valid new code.
        // A compiler that is too old for a version gives one error, which does not name the file.
        let file = self.file.file_name().unwrap_or_default().to_string_lossy();
        let rank = |errors: &str| (!errors.contains(&*file), errors.matches("error").count());
        let best = rejections.into_iter().rev().min_by_key(|rejection| rank(&rejection.errors));
        Err(best.context("there is no compiler to try")?.into())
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
