//! A program that is ready to run, on one input after another.

use super::language::{add_flags, cannot_run, cannot_work, Allowance, Interpreter};
use super::order::{Ending, Limits, Order, Purpose, Reply, Report, STDERR, STDIN, STDOUT};
use super::role::Role;
use crate::fingerprint::Fingerprint;
use crate::scratch::{self, no_room};
use crate::terminal::{excerpt, size};
use crate::toolchain::{Entry, Shelf, EXECUTABLE};
use crate::workspace::parent;
use anyhow::{anyhow, bail, Context, Result};
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, OnceLock, PoisonError};
use tempfile::TempDir;

/// The time for a run that is not judged.
pub const SERVICE_SECONDS: f64 = 60.0;
/// The subfolder in which a program runs, unless it needs its neighbours.
pub const CLEAN_PLACE: &str = "alone";

pub struct Program {
    pub name: String,
    pub role: Role,
    /// The extra time and memory for its language.
    pub allowance: Option<Allowance>,
    /// The command that runs it with PyPy, if it is a file that Python runs.
    pub with_pypy: Option<String>,
    /// The files that the user has named for it, and those that they include.
    pub files: Vec<PathBuf>,
    /// Its stored results. It has none if the toolkit does not know all of its files.
    pub shelf: Option<Shelf>,
    /// Whether its command starts with a file that may be source code of an unknown language.
    pub(super) is_unknown_file: bool,
    /// What it was compiled into.
    pub(super) compiled: Option<Entry>,
    words: Vec<OsString>,
    /// The memory of its interpreter with an empty program, once that has been seen to work.
    empty_bytes: OnceLock<u64>,
    supervisor: Mutex<Child>,
    /// Holds the files that stand for its three streams.
    folder: TempDir,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub seconds: f64,
    /// Peak memory in bytes, where the system tells it.
    pub memory: Option<u64>,
    pub ignored_input: bool,
}

impl Run {
    /// How it ended and what it said, for a program that is not being judged.
    pub fn complaint(&self) -> String {
        match &self.stderr[..] {
            [] => self.ending.to_string(),
            said => format!("{}\n{}", self.ending, excerpt(said, 8, 8).trim_end()),
        }
    }
}

impl Program {
    pub fn at(name: &str, role: Role, executable: &Path) -> Result<Program> {
        Program::start(name, role, vec![executable.into()], new_folder()?, |_| {})
    }

    /// Runs a private copy of `executable`, in the current folder.
    pub fn copied_from(name: &str, role: Role, executable: &Path) -> Result<Program> {
        let folder = new_folder()?;
        let copy = folder.path().join(EXECUTABLE);
        fs::copy(executable, &copy).with_context(no_room)?;
        Program::start(name, role, vec![copy.into()], folder, |command| {
            command.current_dir(".");
        })
    }

    /// A Rust program that prints a backtrace when it panics.
    pub fn traced(name: &str, executable: &Path) -> Result<Program> {
        Program::start(name, Role::Tested, vec![executable.into()], new_folder()?, |command| {
            command.env("RUST_BACKTRACE", "1");
        })
    }

    /// Starts the supervisor. The program inherits the folder and variables that `surround` sets.
    pub(super) fn start(
        name: &str,
        role: Role,
        words: Vec<OsString>,
        folder: TempDir,
        surround: impl FnOnce(&mut Command),
    ) -> Result<Program> {
        let toolkit = std::env::current_exe()?;
        let mut command = Command::new(&toolkit);
        command.arg("supervise").stdin(Stdio::piped()).stdout(Stdio::piped());
        // Printing a backtrace takes tens of MB, so a panic could become "too big".
        command.current_dir(folder.path().join(CLEAN_PLACE)).env_remove("RUST_BACKTRACE");
        if let Some(path) = library_path(&toolkit) {
            command.env("LD_LIBRARY_PATH", path);
        }
        surround(&mut command);
        let supervisor = command.spawn().context("cannot start a supervisor")?.into();
        Ok(Program {
            name: name.into(),
            role,
            allowance: Interpreter::of_command(&words).map(|(found, _)| found.allowance),
            with_pypy: None,
            files: Vec::new(),
            shelf: None,
            is_unknown_file: false,
            compiled: None,
            words,
            empty_bytes: OnceLock::new(),
            supervisor,
            folder,
        })
    }

    /// A hash of its executable, for a program that `copied_from` has made.
    pub fn fingerprint(&self) -> Result<Fingerprint> {
        Ok(Fingerprint::of(&fs::read(&self.words[0])?))
    }

    /// Whether the toolkit made its executable. Then no interpreter or shell runs it.
    pub fn is_machine_code(&self) -> bool {
        let folder = self.compiled.as_ref().map_or(self.folder.path(), |entry| &entry.folder);
        Path::new(&self.words[0]).starts_with(folder)
    }

    /// `text` without the path of the clean folder, which is gone when the user reads it.
    pub fn without_clean_place(&self, text: &str) -> String {
        // Joining an empty name adds the last separator.
        text.replace(&*self.folder.path().join(CLEAN_PLACE).join("").to_string_lossy(), "")
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        let free_bytes = self.free_bytes(limits)?;
        self.write(STDIN, input)?;
        let run = self.carry_out(self.words.clone(), limits, free_bytes, Purpose::Verdict)?;
        if matches!(run.ending, Ending::Failed { .. }) {
            self.run_empty(limits)?;
        }
        Ok(run)
    }

    /// How much of its memory does not count.
    pub fn free_bytes(&self, limits: Limits) -> Result<u64> {
        match Interpreter::of_command(&self.words) {
            Some((interpreter, _)) if interpreter.is_heavy => self.run_empty(limits),
            _ => Ok(0),
        }
    }

    /// The memory of its interpreter with an empty program. It is an error if even that fails,
    /// because then a crash is not the program's fault.
    fn run_empty(&self, limits: Limits) -> Result<u64> {
        let Some((interpreter, index)) = Interpreter::of_command(&self.words) else { return Ok(0) };
        if let Some(&bytes) = self.empty_bytes.get() {
            return Ok(bytes);
        }
        let mut words = self.words[..=index].to_vec();
        words.extend(interpreter.trivial.iter().map(OsString::from));
        let limits = Limits { seconds: SERVICE_SECONDS, ..limits.with_spare_memory() };
        self.write(STDIN, b"")?;
        let mut run = self.carry_out(words, limits, 0, Purpose::Verdict)?;
        if run.ending != Ending::Answered {
            // Java explains on standard output why it cannot start.
            run.stderr.append(&mut run.stdout);
            bail!("{}: {}", cannot_work(&self.words[index].to_string_lossy()), run.complaint());
        }
        Ok(*self.empty_bytes.get_or_init(|| run.memory.unwrap_or(0)))
    }

    /// Runs on the last input once more, at the least cost to its time.
    pub fn run_again(&self, limits: Limits) -> Result<Run> {
        self.carry_out(self.words.clone(), limits, 0, Purpose::Timing)
    }

    /// Runs with these further arguments, and is not judged.
    pub fn call(&self, arguments: &[OsString], input: &[u8], limits: Limits) -> Result<Run> {
        self.write(STDIN, input)?;
        self.carry_out([&self.words[..], arguments].concat(), limits, 0, Purpose::Service)
    }

    /// The stored run for `key` if it has kept these `limits`, or else a new `run`.
    ///
    /// A failure is never stored, because a busy machine may have caused it.
    pub fn stored_or(
        &self,
        key: &impl Hash,
        limits: Limits,
        run: impl FnOnce() -> Result<Run>,
    ) -> Result<Run> {
        let Some(shelf) = &self.shelf else { return run() };
        if let Some(((seconds, memory), stdout)) = shelf.get::<(f64, Option<u64>)>(key) {
            if seconds <= limits.seconds && memory.unwrap_or(0) <= limits.megabytes << 20 {
                let (ending, stderr) = (Ending::Answered, Vec::new());
                return Ok(Run { ending, stdout, stderr, seconds, memory, ignored_input: false });
            }
        }
        let run = run()?;
        if run.ending == Ending::Answered {
            shelf.put(key, &(run.seconds, run.memory), &run.stdout);
        }
        Ok(run)
    }

    /// Writes a temporary file for the program to read.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let file = self.folder.path().join(name);
        // To some file systems, a file that is written over is one to flush to the disk.
        let _ = fs::remove_file(&file);
        fs::write(&file, bytes).with_context(no_room)?;
        Ok(file)
    }

    fn carry_out(
        &self,
        mut words: Vec<OsString>,
        limits: Limits,
        free_bytes: u64,
        purpose: Purpose,
    ) -> Result<Run> {
        add_flags(&mut words, limits, self.folder.path())?;
        let order = Order { words, folder: self.folder.path().into(), limits, free_bytes, purpose };
        let reply =
            ask(&mut self.supervisor.lock().unwrap_or_else(PoisonError::into_inner), &order)
                .map_err(|_| anyhow!("'{}' was killed by another process", self.name))?;
        // On a full disk the program's output is cut short, which is no fault of its own.
        fs::remove_file(self.write("room", b"?")?)?;
        let Report { ending, seconds, memory, ignored_input } = match reply {
            Reply::Ran(report) => report,
            Reply::CannotStart { .. } if self.is_unknown_file => bail!(cannot_run(&self.name)),
            Reply::CannotStart { cause } => bail!("cannot start '{}': {cause}", self.name),
        };
        let stdout = take_end(&order.folder.join(STDOUT), limits.output_bytes)?;
        let stderr = take_end(&order.folder.join(STDERR), limits.output_bytes)?;
        Ok(Run { ending, stdout, stderr, seconds, memory, ignored_input })
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Waiting closes the supervisor's input first, which tells it to end.
        let _ = self.supervisor.get_mut().map(Child::wait);
    }
}

/// Reads and removes a stream's file. Of a long one it keeps the end, where a crash is reported.
fn take_end(file: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let (mut opened, mut bytes) = (File::open(file)?, Vec::new());
    let skipped = opened.metadata()?.len().saturating_sub(most_bytes);
    if skipped > 0 {
        writeln!(bytes, "(the first {} are left out)", size(skipped))?;
        opened.seek(SeekFrom::Start(skipped))?;
    }
    opened.take(most_bytes).read_to_end(&mut bytes)?;
    let _ = fs::remove_file(file);
    Ok(bytes)
}

fn ask(supervisor: &mut Child, order: &Order) -> Result<Reply> {
    let pipes = supervisor.stdin.as_mut().zip(supervisor.stdout.as_mut());
    let (orders, replies) = pipes.context("the supervisor has no pipes")?;
    orders.write_all((serde_json::to_string(order)? + "\n").as_bytes())?;
    let mut line = String::new();
    BufReader::new(replies).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

pub fn new_folder() -> Result<TempDir> {
    let folder = scratch::folder().with_context(no_room)?;
    fs::create_dir(folder.path().join(CLEAN_PLACE)).with_context(no_room)?;
    Ok(folder)
}

/// The library path without the folders that `cargo run` adds: searching them slows every start.
fn library_path(toolkit: &Path) -> Option<OsString> {
    let path = std::env::var_os("LD_LIBRARY_PATH")?;
    let is_cargos = |folder: &PathBuf| {
        folder.starts_with(parent(toolkit))
            || folder.iter().any(|step| step == "rustlib" || step == "toolchains")
    };
    std::env::join_paths(std::env::split_paths(&path).filter(|folder| !is_cargos(folder))).ok()
}
