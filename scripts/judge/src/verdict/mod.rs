//! Gives a run the verdict that a judge would give.
//!
//! The `referee` runs a `solution` under a problem's limits. Then `comparison`, or the problem's
//! own `checker`, checks the answer. The result is a `judgement`.

mod checker;
mod comparison;
mod judgement;
mod referee;
mod solution;

pub use checker::files as checker_files;
pub use judgement::{Judgement, Verdict};
pub use referee::{Referee, Strictness};
pub use solution::Solution;
