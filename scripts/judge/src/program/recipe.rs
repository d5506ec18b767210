//! Turns a PROGRAM argument, which is one source file or a command, into a `Program`.

use super::compilation::Compilation;
use super::language::{cannot_run, is_source_file, Interpreter, Language};
use super::native::included_files;
use super::python::{self, PYPY};
use super::role::Role;
use super::runner::{new_folder, Program, CLEAN_PLACE};
use super::words::split;
use crate::fingerprint::Fingerprint;
use crate::scratch::no_room;
use crate::terminal::{clipped, warn};
use crate::toolchain::Cache;
use anyhow::{bail, ensure, Context, Result};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Clone)]
pub struct Recipe {
    typed: String,
    words: Vec<String>,
    /// Where its paths start, and where it runs.
    home: PathBuf,
    /// Stands for all the files that it can use, if those are known before it is compiled.
    all_files: Option<Fingerprint>,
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
        Ok(Recipe { typed: typed.into(), words, home: home.into(), all_files: None })
    }

    /// Says that it uses no files but those that have this fingerprint.
    pub fn using_only(self, all_files: Fingerprint) -> Recipe {
        Recipe { all_files: Some(all_files), ..self }
    }

    /// Runs its Python file with PyPy, if that is installed.
    pub fn preferring_pypy(mut self) -> Recipe {
        if python::works(PYPY) {
            self.words.splice(..0, [PYPY, "-B"].map(String::from));
        } else {
            warn(format!("{} is meant for PyPy, which is not installed", clipped(&self.typed)));
        }
        self
    }

    /// Its words, as files. Some of them may exist.
    pub fn files(&self) -> Vec<PathBuf> {
        self.words.iter().map(|word| self.home.join(word)).collect()
    }

    /// Makes it ready to run, which compiles a source file.
    pub fn prepare(&self, role: Role, cache: &Cache) -> Result<Program> {
        let (folder, mut recipe) = (new_folder()?, self.clone());
        if role == Role::Tested {
            recipe.move_to(folder.path().join(CLEAN_PLACE))?;
        }
        let place = folder.path().to_path_buf();
        let mut program = recipe.start(role, folder, cache)?;
        let script = self.words.iter().find(|word| word.to_lowercase().ends_with(".py"));
        if program.allowance.is_some_and(|allowance| allowance.name == "Python") {
            program.with_pypy = script.map(|script| shell_words::join([PYPY, script]));
        }
        program.files = self.files().into_iter().filter(|file| file.is_file()).collect();
        program.files.extend(included_files(&place, &self.home));
        // The name of a compiled program's folder is the hash of all its sources.
        let compiled = program.compiled.as_ref().map(|entry| entry.folder.file_name());
        if compiled.is_some() || self.all_files.is_some() {
            program.shelf = Some(cache.shelf(&(compiled, self.all_files, &self.words)));
        }
        Ok(program)
    }

    /// Changes `mine.py` or `pypy3 mine.py` to use a copy of the file, in the empty folder `place`.
    /// Any other command may need its neighbours, and stays where it is.
    fn move_to(&mut self, place: PathBuf) -> Result<()> {
        let Some((file, command)) = self.words.split_last_mut() else { return Ok(()) };
        let source = self.home.join(&file);
        if !is_source_file(&source) {
            return Ok(());
        }
        match command {
            [] => {}
            [word] if Interpreter::of_command(&[&word]).is_some() => {
                if word.contains(std::path::is_separator) {
                    *word = std::path::absolute(self.home.join(&word))?.to_string_lossy().into();
                }
            }
            _ => return Ok(()),
        }
        *file = source.file_name().unwrap_or_default().to_string_lossy().into();
        fs::copy(&source, place.join(&file))
            .with_context(|| format!("cannot copy {}", clipped(&self.typed)))?;
        // Node.js looks for this file in every folder above, too.
        fs::write(place.with_file_name("package.json"), "{}").with_context(no_room)?;
        self.home = place;
        Ok(())
    }

    fn start(&self, role: Role, folder: TempDir, cache: &Cache) -> Result<Program> {
        let name = clipped(&self.typed);
        let mut words: Vec<_> = self.words.iter().map(OsString::from).collect();
        // With `./` before it, a file is not searched for on the PATH, or taken for an option.
        let file = Path::new(".").join(&words[0]);
        let path = self.home.join(&file);
        let language = Language::of_file(&path);
        let (mut is_unknown_file, mut allowance, mut compiled) = (false, None, None);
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
                (words, compiled) = language.build(&Compilation {
                    name: &name,
                    role,
                    file,
                    home,
                    folder,
                    cache,
                    all_files: self.all_files,
                })?;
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
        let mut program = Program::start(&name, role, words, folder, |supervisor| {
            supervisor.current_dir(&self.home);
            if self.home.ends_with(CLEAN_PLACE) && role == Role::Tested {
                // Otherwise a file called `queue.py` would import itself. The judge renames it.
                supervisor.env("PYTHONSAFEPATH", "1");
            }
        })?;
        (program.is_unknown_file, program.compiled) = (is_unknown_file, compiled);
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
