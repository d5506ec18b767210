//! Calls of `cargo` and `rustc`.
#![allow(dead_code)]

mod cache;
mod cargo;
mod compiler;
mod process;

#[allow(unused_imports)]
pub use cargo::{cargo, cargo_build, output};
#[allow(unused_imports)]
pub use compiler::{rustc, Compiled, Compiler, Executable, Product, EXECUTABLE, SOURCE};
#[allow(unused_imports)]
pub use process::{is_error, MachineFault};

/// What the judge compiles for.
pub const JUDGE_TARGET: &str = "x86_64-unknown-linux-gnu";
pub const JUDGE_FLAGS: [&str; 4] = ["-O", "-o", EXECUTABLE, "Main.rs"];
