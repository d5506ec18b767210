//! Problems: what one is, how it is found by name, its samples, and how one is made.

pub mod catalogue;
pub mod creation;
mod definition;
mod installation;
pub mod samples;
mod settings;

pub use definition::{Companion, Method, Problem};
pub use definition::{CHECKER, EXPLAIN, GENERATE, TEXTBOOK, WORST};
pub use settings::Settings;
