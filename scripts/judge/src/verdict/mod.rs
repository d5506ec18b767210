//! Gives a run the verdict that a judge would give.
//!
//! The `referee` runs a `solution` under a problem's limits. Then `comparison`, or the problem's
//! own `checker`, checks the answer. The result is a `judgement`, and a `tally` sums them up.

mod checker;
mod comparison;
mod judgement;
mod referee;
mod solution;
mod tally;

pub use checker::CheckerFault;
pub use judgement::{Judgement, Verdict};
pub use referee::{Referee, Strictness};
pub use solution::Solution;
pub use tally::Tally;
