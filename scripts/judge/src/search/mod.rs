//! Searches generated inputs for one on which a solution fails. `test` and `stress` both use this.
//!
//! `schedule` chooses the cases, and `case` tries one. `trial` tries them all. After a failure,
//! `shrink` looks for a shorter input, and `report` describes it.

mod case;
mod report;
mod schedule;
mod shrink;
mod trial;

pub use case::Search;
pub use trial::Finding;
