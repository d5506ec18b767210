//! Searches generated inputs for one on which a solution fails. `test` and `stress` both use this.
//!
//! `schedule` chooses the cases, `inputs` makes their inputs, and `case` tries one. `trial` tries
//! them all. A failure becomes a `finding`: `shrink` looks for a shorter input, `report` describes
//! it, and it is `kept` for the next test.

mod case;
mod finding;
mod inputs;
mod kept;
mod report;
mod schedule;
mod shrink;
mod trial;

pub use case::Search;
pub use finding::Finding;
pub use inputs::FULL;
pub use trial::Request;
