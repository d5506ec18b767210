//! Finds the inputs to judge, and reports the one on which a program fails.
//!
//! `given` judges the inputs that are in files: the samples, and the last failure, which is `kept`.
//!
//! The other inputs are made. `schedule` chooses them, `inputs` makes them, and `trial` tries them
//! all. In `stress`, `hunt` then looks for a worst case. A failure becomes a `finding`: `shrink`
//! looks for a shorter input, and `report` describes it.

mod finding;
pub mod given;
mod hunt;
mod inputs;
mod kept;
mod report;
mod schedule;
mod shrink;
mod trial;

pub use finding::Finding;
pub use report::command_for;
pub use trial::{Aim, Request, Search};
