//! Runs a compiler on one source file, and reports its errors.

use crate::status::Failure;
use crate::terminal::{clipped, lines, note};
use crate::toolchain::{Cache, EXECUTABLE};
use anyhow::{anyhow, bail, Context, Error, Result};
use itertools::Itertools;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A compiler that says one of these has found no fault in the code.
const MACHINE_FAULTS: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "signal terminated program",
    "ld terminated with signal",
    "cannot execute '",
    "linker `cc` not found",
];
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

impl Compilation<'_> {
    pub fn executable(&self) -> PathBuf {
        self.folder.join(EXECUTABLE)
    }

    /// Compiles C or C++ with the judge's flags, under the first of the `standards` that works.
    pub fn with_gcc(&self, gcc: &str, language: &str, standards: &[&str]) -> Result<Vec<OsString>> {
        let command = |standard: &str| {
            let mut gcc = Command::new(gcc);
            gcc.arg(format!("-std={standard}")).args(["-O2", "-DONLINE_JUDGE", "-DBOJ", "-w"]);
            gcc.args(["-x", language]).arg(self.file);
            gcc
        };
        // The preprocessed text has every header in it, so a changed header gives a new key.
        let mut keys = Vec::new();
        if let Some(cache) = self.cache {
            for standard in standards {
                let mut preprocess = command(standard);
                let text = self.output_of(preprocess.arg("-E"))?.stdout;
                let key = (preprocess.get_args().map(OsString::from).collect_vec(), text);
                if cache.restore(&key, &self.executable()) {
                    return Ok(vec![self.executable().into()]);
                }
                keys.push(key);
            }
            note(format!("compiling {}", self.name));
        }
        let index = self.try_in_turn(standards.iter().map(|standard| {
            let mut gcc = command(standard);
            gcc.args(["-lm", "-o"]).arg(self.executable());
            gcc
        }))?;
        if let Some(cache) = self.cache {
            // If it cannot be stored, the next command only compiles it again.
            let _ = cache.store(&keys[index], &self.executable());
        }
        Ok(vec![self.executable().into()])
    }

    /// Tries one command for each version of the language, and returns the index that compiled.
    /// An error in the code is a `Failure`.
    pub fn try_in_turn(&self, compilers: impl IntoIterator<Item = Command>) -> Result<usize> {
        let mut failures = Vec::new();
        for (index, mut compiler) in compilers.into_iter().enumerate() {
            let Some(errors) = self.errors(&mut compiler)? else { return Ok(index) };
            failures.push((compiler, errors));
        }
        // The version with the fewest errors is probably the one that the code was written for.
        // In a tie the newest wins, because an older one may reject valid new code.
        // A compiler that is too old for a version gives one error, which does not name the file.
        let file = self.file.file_name().unwrap_or_default().to_string_lossy();
        let rank = |errors: &str| (!errors.contains(&*file), errors.matches("error").count());
        let best = failures.iter().rev().min_by_key(|(_, errors)| rank(errors));
        let (compiler, errors) = best.context("there is no compiler to try")?;
        Err(self.failure(compiler, errors))
    }

    /// What `compiler` says, if it rejects the code. Only a fault of the machine is an `Err`.
    pub fn errors(&self, compiler: &mut Command) -> Result<Option<String>> {
        let Output { status, stderr, .. } = self.output_of(compiler)?;
        if status.success() {
            return Ok(None);
        }
        let said = String::from_utf8_lossy(&stderr).into_owned();
        let was_killed = status.code().is_none();
        if was_killed || MACHINE_FAULTS.iter().any(|fault| said.contains(fault)) {
            let tool = compiler.get_program().display();
            bail!("{tool} cannot work on this machine ({status}):\n{}", shortened(&said));
        }
        Ok(Some(said))
    }

    /// The failed verdict for these `errors`.
    pub fn failure(&self, compiler: &Command, errors: &str) -> Error {
        let said = anyhow!("{} says\n{}", compiler.get_program().display(), shortened(errors));
        said.context(Failure(format!("{} does not compile", self.name)))
    }

    fn output_of(&self, compiler: &mut Command) -> Result<Output> {
        // Its temporary files are then removed with the folder, even if it is killed.
        compiler.current_dir(self.home).env("TMPDIR", self.folder).env("LC_MESSAGES", "C");
        let tool = compiler.get_program().display().to_string();
        compiler
            .output()
            .with_context(|| format!("{} needs {tool}, which cannot be run", self.name))
    }
}

fn shortened(errors: &str) -> String {
    lines(errors.as_bytes()).take(LINES_SHOWN).map(clipped).join("\n")
}
