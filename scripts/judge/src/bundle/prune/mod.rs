//! The third stage: drops the code that `main` does not reach.
//!
//! It goes by names and does not resolve them, so it keeps more when unsure. `outline` cuts each
//! crate into units, each with the names that it `mentions` and the `reasons` that would keep it.
//! `reach` starts from `main` and keeps units until no more have a reason. `cut` removes the rest.

mod cut;
mod macros;
mod mentions;
mod outline;
mod reach;
mod reasons;
mod scope;
mod size;
mod unit;
mod uses;

#[cfg(test)]
mod tests;

pub use cut::Part;
pub use reach::Keep;
pub use size::{largest, refuse_oversized, SMALL_JUDGE_BYTES};

use super::load::Sources;
use super::plan::{Plan, Role};
use anyhow::Result;
use itertools::Itertools;

/// What is left of each crate that the program reaches. The program comes first.
pub fn prune(plan: &Plan, sources: &Sources, keep: &Keep) -> Result<Vec<Part>> {
    let role = |index: usize| plan.crates[index].role;
    let reached = |kept: &[bool]| (0..plan.crates.len()).filter(|&index| kept[index]).collect_vec();
    // Most programs reach no crate from outside, and reading one takes longer than all the rest.
    let mut outline = outline::outline(plan, sources, Role::Workspace);
    let mut kept = reach::reach(plan, &outline, keep);
    let goes_outside = reached(&kept).into_iter().any(|index| role(index) == Role::ThirdParty);
    // A name that the compiler missed may come by a glob, hidden from us by a namesake.
    if goes_outside || outline.has_unread_glob && !keep.names.is_empty() {
        outline = outline::outline(plan, sources, Role::ThirdParty);
        kept = reach::reach(plan, &outline, keep);
    }
    let bundled = reached(&kept).into_iter().filter(|&index| role(index) != Role::Provided);
    let parts: Vec<Part> =
        bundled.map(|index| cut::cut(plan, sources, index, &outline, &kept)).try_collect()?;
    // The later stages would take seconds over megabytes, to no end.
    refuse_oversized(plan, &parts, parts.iter().map(size::least_bytes).sum())?;
    Ok(parts)
}
