//! Runs a program that may hang, crash or print too much.
//!
//! - `recipe` turns what the user typed into a program with a `role`. `words` splits a command, and `language`
//!   has the table of languages. `native`, `java`, `node` and `python` know their own languages,
//!   and use `compilation` to run a compiler.
//! - `runner` runs the program. It sends an `order` to the `supervisor`, a separate process in
//!   which `watch` enforces the limits.

mod compilation;
mod java;
mod language;
mod native;
mod node;
mod order;
mod python;
mod recipe;
mod role;
mod runner;
mod supervisor;
mod watch;
mod words;

pub use language::{is_source_file, source_endings};
pub use order::{Ending, Limits};
pub use recipe::Recipe;
pub use role::Role;
pub use runner::{Program, Run, SERVICE_SECONDS};
pub use supervisor::supervise;
