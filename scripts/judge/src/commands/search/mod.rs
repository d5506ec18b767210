//! Searches generated inputs for one on which a solution fails. `test` and `stress` both use this.
//!
//! `schedule` chooses the cases, and a `tester` tries one. `trial` tries them all. After a failure,
//! `shrink` looks for a shorter input, and `report` describes it.

mod report;
mod schedule;
mod shrink;
mod tester;
mod trial;

pub use report::pypy_advice;
pub use tester::Tester;
pub use trial::{search, Finding};
