//! The checks that every solver's tests share. Only this workspace's tests may rely on it.

pub mod command_line;
pub mod damage;
pub mod forms;
pub mod pictures;
mod process;
pub mod samples;

pub use process::{feed, run, Ran};

use boj_core::{Input, Output, Result};

/// A solver, a textbook version or a drawing program.
pub type Solve = fn(&mut Input, &mut Output) -> Result<()>;
