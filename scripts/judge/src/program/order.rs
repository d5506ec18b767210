//! The messages between the toolkit and a supervisor. Each is one line of JSON.

use crate::processes::machine_megabytes;
use crate::terminal::size;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::sync::LazyLock;

/// The streams are files, so a program that never reads or never stops writing blocks nobody.
pub const STDIN: &str = "stdin";
pub const STDOUT: &str = "stdout";
pub const STDERR: &str = "stderr";
/// As much as testcase.ac allows.
const MOST_OUTPUT_BYTES: u64 = 80 << 20;
/// A judge ignores standard error, so this limit only protects the disk.
pub const MOST_STDERR_GIGABYTES: u64 = 1;

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Limits {
    pub seconds: f64,
    pub megabytes: u64,
    pub stack_megabytes: u64,
    pub output_bytes: u64,
}

impl Limits {
    /// A judge's limits, under which the stack may take all of the memory.
    pub fn new(seconds: f64, megabytes: u64) -> Limits {
        Limits { seconds, megabytes, stack_megabytes: megabytes, output_bytes: MOST_OUTPUT_BYTES }
    }

    /// The same limits, but with no more than these `seconds`.
    pub fn within(self, seconds: f64) -> Limits {
        Limits { seconds: self.seconds.min(seconds), ..self }
    }

    /// For a run that no judge would see. It may have all the memory that the machine can spare.
    pub fn with_spare_memory(self) -> Limits {
        static SPARE: LazyLock<u64> = LazyLock::new(|| machine_megabytes() / 4 * 3);
        Limits { megabytes: self.megabytes.max(*SPARE), ..self }
    }
}

#[derive(Deserialize, Serialize)]
pub struct Order {
    pub words: Vec<OsString>,
    /// Where the files of the three streams are.
    pub folder: PathBuf,
    pub limits: Limits,
    /// This much memory does not count, because an empty program uses it too.
    pub free_bytes: u64,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub enum Purpose {
    /// Memory is measured exactly, which makes the start slower.
    Verdict,
    /// A generator's or a checker's run. It is held to its limits, and no figure is shown.
    Service,
    /// Nothing is measured until the time is up, so that nothing disturbs the program.
    Timing,
}

#[derive(Deserialize, Serialize)]
pub enum Reply {
    Ran(Report),
    CannotStart { cause: String },
}

#[derive(Deserialize, Serialize)]
pub struct Report {
    pub ending: Ending,
    /// The time that is compared with the limit. For `Timing` it is the wall-clock time.
    pub seconds: f64,
    /// Peak memory in bytes, where the system tells it.
    pub memory: Option<u64>,
    pub ignored_input: bool,
}

/// How a run ended. A number is the limit that it passed.
#[derive(Deserialize, PartialEq, Serialize)]
pub enum Ending {
    Answered,
    Failed { code: Option<i32>, status: String },
    TimedOut { seconds: f64 },
    Idled { seconds: f64 },
    Outgrew { megabytes: u64 },
    Flooded { bytes: u64 },
    FloodedStderr,
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Ending::Answered => "it answered".into(),
            Ending::Failed { status, .. } => status.clone(),
            Ending::TimedOut { seconds } => format!("stopped after {seconds} s"),
            Ending::Idled { seconds } => {
                format!("stopped after {seconds} s and twice that again, because it was idle")
            }
            Ending::Outgrew { megabytes } => format!("the limit is {megabytes} MB"),
            Ending::Flooded { bytes } => {
                format!("stopped after printing over {} on standard output", size(*bytes))
            }
            Ending::FloodedStderr => {
                format!("stopped after printing over {MOST_STDERR_GIGABYTES} GB on standard error")
            }
        })
    }
}
