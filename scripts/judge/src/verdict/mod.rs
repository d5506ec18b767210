//! Gives a run the verdict that a judge would give.
//!
//! The `cast` says which `solution` is tested, and which is trusted. The `referee` runs one under
//! a problem's limits. Then `comparison`, or the problem's own `checker`, checks the answer. The
//! result is a `judgement`, and a `tally` sums them up.

mod cast;
mod checker;
mod comparison;
mod judgement;
mod referee;
mod solution;
mod tally;

pub use cast::{Cast, Named, Trust};
pub use checker::CheckerFault;
pub use judgement::{Judgement, Verdict};
pub use referee::{Overrides, Referee, PATIENCE_SECONDS};
pub use solution::Solution;
pub use tally::Tally;
