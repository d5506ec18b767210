//! The last stage: compiles a draft as the judge does, and collects the warnings.
//!
//! `compile` tries one draft. It calls `leftovers` first, and `mend` after a failure. `ladder`
//! decides what to try next, `blame` finds the cause of a failure, and `errors` shows it.
//! `streams` then refuses a draft that compiles, but that would print or read in the wrong order.

mod advice;
mod blame;
mod compile;
mod errors;
mod ladder;
mod leftovers;
mod mend;
mod streams;
mod unreached;
mod warnings;

#[cfg(test)]
mod tests;

pub use compile::Accepted;
pub use errors::own_warnings;

use super::load::Sources;
use super::plan::Plan;
use super::prune::Keep;
use crate::toolchain::Product;
use anyhow::Result;
use ladder::{Drafter, Ladder, Outcome};

/// The first draft that compiles, and the warnings that go with it.
pub fn check(plan: &Plan, sources: &Sources, draft: Drafter) -> Result<(Accepted, Vec<String>)> {
    let ladder = Ladder { plan, sources, draft };
    let accepted =
        first_accepted(&ladder).map_err(|error| advice::with_cure(error, plan, sources))?;
    streams::refuse_mixing(plan, &accepted)?;
    let warnings = warnings::all(plan, &accepted);
    Ok((accepted, warnings))
}

fn first_accepted(ladder: &Ladder) -> Result<Accepted> {
    let reached = (ladder.draft)(&Keep::default())?;
    unreached::check(ladder, &reached)?;
    match ladder.climb(reached, Keep::default(), Product::Executable)? {
        Outcome::Accepted(accepted) => Ok(accepted),
        Outcome::CodesFault(error) | Outcome::OurFault(error) => Err(error),
    }
}
