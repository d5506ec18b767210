//! Runs a program that may hang, crash or print too much.
//!
//! - `recipe` turns what the user typed into a program. `words` splits a command, `language` has
//!   the table of languages, and `compilation` and `java` compile a source file.
//! - `runner` runs the program. It sends an `order` to the `supervisor`, a separate process in
//!   which `watch` enforces the limits.

mod compilation;
mod java;
mod language;
mod order;
mod recipe;
mod runner;
mod supervisor;
mod watch;
mod words;

pub use language::{interpreter_errors, source_endings};
pub use order::{Ending, Limits};
pub use recipe::Recipe;
pub use runner::{Program, Run};
pub use supervisor::supervise;
