//! Runs `cargo` and `rustc`, and caches compiled programs.

mod cache;
mod cargo;
mod compiler;
mod process;

pub use cache::Cache;
pub use cargo::{cargo, cargo_build, output, try_build, Build};
pub use compiler::{rustc, Compiler, Executable, Product, EXECUTABLE, SOURCE};
pub use process::MachineFault;

/// What the judge compiles for.
pub const JUDGE_TARGET: &str = "x86_64-unknown-linux-gnu";
