//! From a PROGRAM as the person types it, a command or one source file, to a `Program`.

use super::language::Language;
use super::runner::{new_folder, no_room, Program};
use super::words::Spelling;
use crate::files;
use crate::status::Failure;
use crate::terminal::{clipped, lines, warn};
use crate::toolchain::{rustc, EXECUTABLE};
use anyhow::{anyhow, bail, ensure, Context, Result};
use itertools::Itertools;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

const SOURCE_ENDINGS: [&str; 6] = ["c", "cpp", "cc", "java", "py", "rs"];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// A compiler that says one of these has found no fault in the code.
const MACHINE_FAULTS: [&str; 5] = [
    "No space left on device",
    "ld terminated with signal",
    "Disk quota exceeded",
    "cannot execute '",
    "linker `cc` not found",
];
const MESSAGE_LINES_SHOWN: usize = 40;

pub struct Recipe {
    name: String,
    words: Vec<String>,
    /// Where its paths start, and where it runs.
    home: PathBuf,
}

impl Recipe {
    pub fn parse(typed: &str, home: &Path) -> Result<Recipe> {
        let name = clipped(typed);
        let words = if is_source(&home.join(typed)) {
            // A file's name needs no second pair of quotes.
            vec![typed.into()]
        } else {
            let words = Spelling::HERE.split(typed);
            words.with_context(|| format!("cannot split '{name}' into words"))?
        };
        ensure!(!words.is_empty(), "a PROGRAM needs a command or a source file, and is empty");
        if let Some(operator) = Spelling::HERE.operator(typed) {
            let cure = "name a source file, or use sh -c '...'";
            warn(format!("there is no shell, so `{operator}` is only an argument: {cure}"));
        }
        Ok(Recipe { name, words, home: home.into() })
    }

    /// Its words, as files. Some of them may exist.
    pub fn files(&self) -> Vec<PathBuf> {
        self.words.iter().map(|word| self.home.join(word)).collect()
    }

    /// Compiles it, if it is a source file. An error in that is a `Failure`.
    pub fn prepare(&self) -> Result<Program> {
        let folder = new_folder()?;
        let first = self.home.join(&self.words[0]);
        let interpreter = interpreter_of_script(&first);
        let words = if self.words.len() == 1 && is_source(&first) && interpreter.is_none() {
            self.compile(folder.path())?
        } else if is_source(&first) && interpreter.is_some() {
            let arguments = self.words[1..].iter().map(OsString::from);
            std::iter::once(first.into()).chain(arguments).collect()
        } else {
            self.words.iter().map(OsString::from).collect()
        };
        let (language, _) = match interpreter {
            Some(interpreter) => Language::of_command(&interpreter),
            None => Language::of_command(&words),
        };
        Program::start(&self.name, language, words, folder, |supervisor| {
            supervisor.current_dir(&self.home);
        })
    }

    /// Compiles the source file into `folder` with the judge's flags, and returns its command.
    fn compile(&self, folder: &Path) -> Result<Vec<OsString>> {
        // With a folder before it, no name is taken for an option.
        let source = Path::new(".").join(&self.words[0]);
        let executable = folder.join(EXECUTABLE);
        let run = |compiler: &mut Command| self.run_compiler(compiler, folder);
        match source.extension().unwrap_or_default().to_str() {
            Some("py") => {
                // -I keeps the person's files from standing in for the modules that this uses.
                let mut cache = OsString::from("pycache_prefix=");
                cache.push(folder);
                let mut check = Command::new(PYTHON);
                run(check.args(["-IB", "-X"]).arg(cache).args(["-m", "py_compile"]).arg(&source))?;
                Ok(vec![PYTHON.into(), "-B".into(), source.into()])
            }
            Some("java") => {
                // Whatever the file is called here, the judge calls it this.
                let main = folder.join("Main.java");
                fs::write(&main, files::read(&self.home.join(&source))?).with_context(no_room)?;
                let flags = ["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-cp"];
                run(Command::new("javac").args(flags).arg(folder).arg("-d").args([folder, &main]))?;
                let start = ["java", "-Dfile.encoding=UTF-8", "-cp"].map(OsString::from);
                Ok([&start[..], &[folder.into(), "Main".into()]].concat())
            }
            Some("rs") => {
                let under = |edition: &str| {
                    let flags = ["--edition", edition, "--crate-name=Main", "-O", "-Awarnings"];
                    run(rustc().args(flags).arg(&source).arg("-o").arg(&executable))
                };
                // The judge offers both editions.
                under("2021").or_else(|error| under("2024").map_err(|_| error))?;
                Ok(vec![executable.into()])
            }
            ending => {
                let mut compiler = Command::new(if ending == Some("c") { "gcc" } else { "g++" });
                compiler.args(["-O2", "-DONLINE_JUDGE", "-w"]).arg(&source).arg("-lm");
                run(compiler.arg("-o").arg(&executable))?;
                Ok(vec![executable.into()])
            }
        }
    }

    fn run_compiler(&self, compiler: &mut Command, folder: &Path) -> Result<()> {
        let (name, tool) = (&self.name, compiler.get_program().display().to_string());
        // Its own temporary files go with the folder, even if it is killed.
        compiler.current_dir(&self.home).env("TMPDIR", folder).env("LC_MESSAGES", "C");
        let output = compiler.output();
        let output = output.with_context(|| format!("{name} needs {tool}, which cannot be run"))?;
        if output.status.success() {
            return Ok(());
        }
        let message = lines(&output.stderr).take(MESSAGE_LINES_SHOWN).map(clipped).join("\n");
        let message = message.replace(&folder.join("Main.java").display().to_string(), name);
        let was_killed = output.status.code().is_none();
        let said = String::from_utf8_lossy(&output.stderr);
        if was_killed || MACHINE_FAULTS.iter().any(|fault| said.contains(fault)) {
            bail!("{tool} cannot work on this machine ({}):\n{message}", output.status);
        }
        Err(anyhow!("{tool} says\n{message}").context(Failure(format!("{name} does not compile"))))
    }
}

fn is_source(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    SOURCE_ENDINGS.iter().any(|known| ending == *known) && file.is_file()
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
