//! Gives a run the verdict that a judge would give.
//!
//! The `cast` says which `solution` is tested, and which is trusted. Each `input` becomes a `case`,
//! and a `tally` sums those up.
//!
//! For a case, the `referee` runs a solution under a problem's limits. Then `comparison`, or the
//! problem's own `checker`, checks the answer. The result is a `judgement`.

mod case;
mod cast;
mod checker;
mod comparison;
mod difference;
mod input;
mod judgement;
mod referee;
mod solution;
mod tally;

pub use case::{Case, Outcome, Patience};
pub use cast::{Cast, Named, Trust};
pub use input::{Answer, Author, Input, Origin};
pub use judgement::{Judgement, Verdict};
pub use referee::{Overrides, Referee, PATIENCE_SECONDS};
pub use solution::Solution;
pub use tally::Tally;
