//! What the person can do about a crate that is refused.

use crate::bundle::load::Sources;
use crate::bundle::plan::{Plan, Refusal, Role};
use anyhow::{anyhow, Error};
use itertools::Itertools;

/// If `error` is about someone else's crate, adds which of the person's dependencies brought it in.
/// The plan's warnings go with any refusal, since one of them may be its cause.
pub fn with_cure(error: Error, plan: &Plan, sources: &Sources) -> Error {
    let Some(&Refusal { index, .. }) = error.downcast_ref() else { return error };
    let role = |index: usize| plan.crates[index].role;
    let theirs = (0..plan.crates.len()).filter(|&it| role(it) <= Role::Workspace);
    let written =
        theirs.flat_map(|it| sources.named_by(it)).filter(|&it| role(it) == Role::ThirdParty);
    let leading = written.filter(|&it| plan.visible_from(it).contains(&index));
    let cures = leading.unique().map(|dependency| {
        let package = plan.crates[dependency].package;
        let name = &package.name;
        let mut cure =
            format!("If the judge provides `{name}`, leave it out with `--exclude {name}`");
        if plan.crates[dependency].features.iter().any(|feature| feature != "default") {
            cure += "; or else try it with `default-features = false` and fewer features";
        }
        if dependency == index {
            format!("\n{cure}.")
        } else {
            format!("\nIt comes with your dependency `{name}`. {cure}.")
        }
    });
    let warnings = plan.warnings.iter().map(|warning| format!("\nNote: {warning}."));
    anyhow!("{error}{}", cures.chain(warnings).format(""))
}
