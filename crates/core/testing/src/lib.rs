//! The checks that every solver's tests share. Only this workspace's tests may rely on it.

pub mod command_line;
pub mod damage;
pub mod forms;
pub mod lesson;
pub mod pictures;
mod process;
pub mod samples;

pub use process::{feed, run, Ran};

use boj_core::{Input, Output, Result};
use std::path::{Path, PathBuf};

/// A solver, a textbook version or a drawing program.
pub type Solve = fn(&mut Input, &mut Output) -> Result<()>;

/// The top folder of the repository.
fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}
