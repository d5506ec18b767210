//! Runs `cargo` and `rustc`, and caches compiled programs and what they print.

mod cache;
mod cargo;
mod compiler;
mod process;
mod shelf;
mod stack;

pub use cache::{Cache, Entry, Report};
pub use cargo::{cargo, cargo_build, output, try_build, Build};
pub use compiler::{rustc, Compiler, Executable, Product, EXECUTABLE, SOURCE};
pub use process::MachineFault;
pub use shelf::Shelf;
pub use stack::{gcc_stack_flag, rustc_stack_flag};

/// What the judge compiles for.
pub const JUDGE_TARGET: &str = "x86_64-unknown-linux-gnu";
