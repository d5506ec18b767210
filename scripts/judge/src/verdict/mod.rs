//! What a judge would say of a run.
//!
//! The `referee` runs a `solution` under a problem's limits, and has its answer looked at by
//! `comparison` or by the problem's `checker`. The result is a `judgement`.

mod checker;
mod comparison;
mod judgement;
mod referee;
mod solution;

pub use checker::files as checker_files;
pub use judgement::{Judgement, Verdict};
pub use referee::{Referee, Strictness};
pub use solution::Solution;
