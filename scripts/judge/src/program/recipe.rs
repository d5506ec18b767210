//! From a PROGRAM as the person types it, a command or one source file, to a `Program`.

use super::language::Language;
use super::runner::{new_folder, Program};
use super::source::{is_source, Source};
use super::words::Spelling;
use crate::terminal::{clipped, warn};
use anyhow::{ensure, Context, Result};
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
        let words = if is_source(&home.join(typed)) {
            // A file's name needs no second pair of quotes.
            vec![typed.into()]
        } else {
            let words = Spelling::HERE.split(typed);
            words.with_context(|| format!("cannot split '{}' into words", clipped(typed)))?
        };
        ensure!(!words.is_empty(), "a PROGRAM needs a command or a source file, and is empty");
        Ok(Recipe { typed: typed.into(), words, home: home.into() })
    }

    /// Its words, as files. Some of them may exist.
    pub fn files(&self) -> Vec<PathBuf> {
        self.words.iter().map(|word| self.home.join(word)).collect()
    }

    /// Makes it ready to run, which compiles a source file.
    pub fn prepare(&self) -> Result<Program> {
        if let Some(operator) = Spelling::HERE.operator(&self.typed) {
            let cure = "name a source file, or use sh -c '...'";
            warn(format!("there is no shell, so `{operator}` is only an argument: {cure}"));
        }
        let (name, folder) = (clipped(&self.typed), new_folder()?);
        let mut words: Vec<_> = self.words.iter().map(OsString::from).collect();
        // With a folder before it, a file is neither looked for on the PATH nor taken for an option.
        let file = Path::new(".").join(&words[0]);
        let interpreter = interpreter_of_script(&self.home.join(&file));
        if is_source(&self.home.join(&file)) {
            if interpreter.is_some() {
                words[0] = file.into();
            } else if words.len() == 1 {
                let source =
                    Source { name: &name, file: &file, home: &self.home, folder: folder.path() };
                words = source.compile()?;
            }
        }
        let (language, _) = match interpreter {
            Some(interpreter) => Language::of_command(&interpreter),
            None => Language::of_command(&words),
        };
        Program::start(&name, language, words, folder, |supervisor| {
            supervisor.current_dir(&self.home);
        })
    }
}

/// The words after `#!`, if `file` is a script that the system can run by itself.
fn interpreter_of_script(file: &Path) -> Option<Vec<String>> {
    if !is_executable(file) {
        return None;
    }
    let mut head = Vec::new();
    File::open(file).ok()?.take(256).read_to_end(&mut head).ok()?;
    let head = String::from_utf8_lossy(&head);
    let line = head.split('\n').next()?.strip_prefix("#!")?.trim_start();
    // Rust's `#![...]` is no such line, and the system cannot run one that ends in CRLF.
    if !line.starts_with('/') || line.ends_with('\r') {
        return None;
    }
    Some(line.split_whitespace().map(String::from).collect())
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
