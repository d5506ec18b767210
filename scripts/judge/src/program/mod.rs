//! Running a program that may hang, crash or flood.

mod supervisor;

pub use supervisor::supervise;

use crate::bundle::Bundle;
use crate::samples::MOST_INPUT_BYTES;
use crate::terminal::{clipped, excerpt};
use crate::toolchain::EXECUTABLE;
use anyhow::{anyhow, bail, ensure, Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use supervisor::{Order, Report};
use tempfile::TempDir;

const MOST_OUTPUT_BYTES: u64 = 64 << 20;
const GENERATOR_SECONDS: f64 = 60.0;

pub struct Program {
    pub name: String,
    pub is_textbook: bool,
    words: Vec<OsString>,
    /// Holds the files that stand for its three streams.
    folder: TempDir,
}

#[derive(Deserialize, Serialize)]
pub enum Ending {
    Answered,
    Failed {
        code: Option<i32>,
        status: String,
    },
    /// Stopped after this many seconds, or bytes.
    TimedOut(f64),
    Flooded(u64),
}

pub struct Run {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    pub seconds: f64,
    /// Peak memory in bytes, where the system tells it.
    pub memory: Option<u64>,
}

impl Program {
    pub fn at(name: &str, executable: PathBuf) -> Result<Program> {
        Program::new(name, vec![executable.into()])
    }

    pub fn bundled(bundle: Bundle, is_textbook: bool) -> Program {
        let name = if is_textbook { "textbook" } else { "solver" }.into();
        let words = vec![bundle.folder.path().join(EXECUTABLE).into()];
        Program { name, is_textbook, words, folder: bundle.folder }
    }

    /// The person's own `command`, split into words. No shell sees it.
    pub fn typed(command: &str) -> Result<Program> {
        // On Windows a backslash is part of a path, and escapes nothing.
        let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        let words = shell_words::split(&escaped)
            .with_context(|| format!("cannot split '{}' into words", clipped(command)))?;
        ensure!(!words.is_empty(), "--against needs a command");
        Program::new(&clipped(command), words.into_iter().map(OsString::from).collect())
    }

    fn new(name: &str, words: Vec<OsString>) -> Result<Program> {
        Ok(Program { name: name.into(), is_textbook: false, words, folder: tempfile::tempdir()? })
    }

    /// Whether `file` is among the words of the command.
    pub fn names(&self, file: &std::path::Path) -> bool {
        let real = file.canonicalize().ok();
        real.is_some() && self.words.iter().any(|word| fs::canonicalize(word).ok() == real)
    }

    pub fn run(&self, input: &str, seconds: f64) -> Result<Run> {
        fs::write(self.folder.path().join(supervisor::STDIN), input)?;
        self.carry_out(&Order { weigh: true, ..self.order(seconds) })
    }

    /// Runs on the last input once more, at the least cost to its time.
    pub fn run_again(&self, seconds: f64) -> Result<Run> {
        self.carry_out(&self.order(seconds))
    }

    /// What this generator prints for `seed` and `size`.
    pub fn generate(&self, seed: u64, size: usize) -> Result<String> {
        fs::write(self.folder.path().join(supervisor::STDIN), "")?;
        let mut order = Order { most_bytes: MOST_INPUT_BYTES, ..self.order(GENERATOR_SECONDS) };
        order.words.extend([seed.to_string(), size.to_string()].map(OsString::from));
        let run = self.carry_out(&order)?;
        let cause = match run.ending {
            Ending::Answered => return Ok(run.stdout),
            Ending::Failed { status, .. } => {
                format!("{status}\n{}", excerpt(&run.stderr, 10).trim_end())
            }
            Ending::TimedOut(seconds) => format!("it took over {seconds} s"),
            Ending::Flooded(bytes) => format!("it printed over {} MB", bytes >> 20),
        };
        bail!("the {} failed on seed {seed}, size {size}: {cause}", self.name)
    }

    fn order(&self, seconds: f64) -> Order {
        Order {
            words: self.words.clone(),
            folder: self.folder.path().into(),
            seconds,
            most_bytes: MOST_OUTPUT_BYTES,
            weigh: false,
        }
    }

    fn carry_out(&self, order: &Order) -> Result<Run> {
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg("supervise")
            .arg(serde_json::to_string(order)?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut supervisor = command.spawn()?;
        // While this end is open, the supervisor knows that someone is waiting for it.
        let _lifeline = supervisor.stdin.take();
        let printed = supervisor.wait_with_output()?.stdout;
        let report = serde_json::Deserializer::from_slice(&printed)
            .into_iter::<Result<Report, String>>()
            .next();
        let report = report
            .and_then(Result::ok)
            .with_context(|| format!("'{}' was ended from outside", self.name))?;
        let Report { ending, seconds, memory } =
            report.map_err(|cause| anyhow!("cannot start '{}': {cause}", self.name))?;
        let read = |stream: &str| {
            let mut bytes = Vec::new();
            fs::File::open(order.folder.join(stream))?
                .take(order.most_bytes)
                .read_to_end(&mut bytes)?;
            anyhow::Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        Ok(Run {
            ending,
            stdout: read(supervisor::STDOUT)?,
            stderr: read(supervisor::STDERR)?,
            seconds,
            memory,
        })
    }
}
