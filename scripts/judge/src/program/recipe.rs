//! Turns a PROGRAM argument, which is one source file or a command, into a `Program`.

use super::compilation::Compilation;
use super::language::{cannot_run, Interpreter, Language};
use super::runner::{new_folder, Program};
use super::words::split;
use crate::terminal::clipped;
use crate::toolchain::Cache;
use anyhow::{bail, ensure, Context, Result};
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Recipe {
    typed: String,
    words: Vec<String>,
    /// Where its paths start, and where it runs.
    home: PathBuf,
}

impl Recipe {
    pub fn parse(typed: &str, home: &Path) -> Result<Recipe> {
        let words = if home.join(typed).is_file() {
            // A file's name needs no second pair of quotes.
            vec![typed.into()]
        } else {
            split(typed).with_context(|| format!("cannot split '{}' into words", clipped(typed)))?
        };
        ensure!(!words.is_empty(), "PROGRAM is empty. It needs a command or a source file");
        Ok(Recipe { typed: typed.into(), words, home: home.into() })
    }

    /// Its words, as files. Some of them may exist.
    pub fn files(&self) -> Vec<PathBuf> {
        self.words.iter().map(|word| self.home.join(word)).collect()
    }

    /// Makes it ready to run, which compiles a source file. A `cache` is for a program that
    /// seldom changes and is not submitted, such as a checker.
    pub fn prepare(&self, cache: Option<&Cache>) -> Result<Program> {
        let (name, folder) = (clipped(&self.typed), new_folder()?);
        let mut words: Vec<_> = self.words.iter().map(OsString::from).collect();
        // With `./` before it, a file is not searched for on the PATH, or taken for an option.
        let file = Path::new(".").join(&words[0]);
        let path = self.home.join(&file);
        let language = Language::of_file(&path);
        let (mut is_unknown_file, mut allowance) = (false, None);
        match (language, interpreter_of_script(&path)) {
            (_, Some(interpreter)) if language.is_some() || self.words[0].contains('/') => {
                words[0] = file.into();
                // A known interpreter is run directly, so that it gets its flags and extra time.
                if Interpreter::of_command(&interpreter).is_some() {
                    words.splice(..0, interpreter);
                }
            }
            (Some(language), _) if words.len() == 1 => {
                let (file, home, folder) = (&*file, &*self.home, folder.path());
                words = language.build(&Compilation { name: &name, file, home, folder, cache })?;
                allowance = language.allowance;
            }
            // Windows users type `a.exe` for the file in the current folder.
            _ if cfg!(windows) && is_windows_program(&path) => {
                words[0] = std::path::absolute(&path)?.into();
            }
            // On some drives every file is executable. The system would give it to the shell.
            _ if self.words[0].contains('/') && is_other_source(&path) => bail!(cannot_run(&name)),
            _ => is_unknown_file = path.exists(),
        }
        let mut program = Program::start(&name, words, folder, |supervisor| {
            supervisor.current_dir(&self.home);
        })?;
        program.is_unknown_file = is_unknown_file;
        program.allowance = program.allowance.or(allowance);
        Ok(program)
    }
}

/// The words after `#!`, if `file` is a script that the system can run by itself.
fn interpreter_of_script(file: &Path) -> Option<Vec<OsString>> {
    if !is_executable(file) {
        return None;
    }
    let head = head_of(file)?;
    let line = head.split('\n').next()?.strip_prefix("#!")?.trim_start();
    // Rust's `#![...]` is no such line, and the system cannot run one that ends in CRLF.
    if !line.starts_with('/') || line.ends_with('\r') {
        return None;
    }
    Some(line.split_whitespace().map(OsString::from).collect())
}

/// Whether `file` is executable text, and its ending shows that it is not a shell script.
fn is_other_source(file: &Path) -> bool {
    let has_other_ending = file.extension().is_some_and(|it| it != "sh" && it != "bash");
    has_other_ending && is_executable(file) && head_of(file).is_some_and(|it| !it.contains('\0'))
}

fn is_windows_program(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    file.is_file() && ["exe", "bat", "cmd"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

fn head_of(file: &Path) -> Option<String> {
    let mut head = Vec::new();
    File::open(file).ok()?.take(256).read_to_end(&mut head).ok()?;
    Some(String::from_utf8_lossy(&head).into_owned())
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}
