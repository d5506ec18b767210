//! Running a program that may hang, crash or flood.
//!
//! `recipe` makes a program of what the person typed, with `words`, `source` and `language`.
//! `runner` runs it, by giving an `order` to the `supervisor`, in which `watch` keeps the limits.

mod language;
mod order;
mod recipe;
mod runner;
mod source;
mod supervisor;
mod watch;
mod words;

pub use language::Language;
pub use order::{Ending, Limits};
pub use recipe::Recipe;
pub use runner::{Program, Run};
pub use supervisor::supervise;
