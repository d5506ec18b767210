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
mod unit;
mod uses;

pub use cut::Part;
pub use reach::Keep;

use super::load::Sources;
use super::plan::{Plan, PROGRAM};
use anyhow::Result;
use std::collections::BTreeSet;

/// What is left of each crate that the program reaches. The program comes first.
pub fn prune(plan: &Plan, sources: &Sources, keep: &Keep) -> Result<Vec<Part>> {
    let mut read = BTreeSet::new();
    let mut due = vec![PROGRAM];
    while let Some(index) = due.pop() {
        if read.insert(index) {
            due.extend(sources.named_by(index));
        }
    }
    let outline = outline::outline(plan, sources, &read);
    let kept = reach::reach(plan, &outline, keep);
    let reached = (0..plan.crates.len()).filter(|&index| kept[index]);
    reached.map(|index| cut::cut(plan, sources, index, &outline, &kept)).collect()
}
