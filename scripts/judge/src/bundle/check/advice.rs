//! Adds advice to a refusal: what the user can do about the refused crate.

use crate::bundle::load::Sources;
use crate::bundle::plan::{Crate, CrateRefusal, Plan, Role};
use anyhow::{anyhow, Error};
use itertools::Itertools;

/// If `error` is about someone else's crate, adds which of the user's dependencies brought it in.
/// The plan's warnings go with any refusal, since one of them may be its cause.
pub fn with_cure(error: Error, plan: &Plan, sources: &Sources) -> Error {
    let Some(&CrateRefusal { index, .. }) = error.downcast_ref() else { return error };
    let role = |index: usize| plan.crates[index].role;
    let mut text = error.to_string();
    let users_crates = (0..plan.crates.len()).filter(|&it| role(it) <= Role::Workspace);
    for dependency in users_crates.flat_map(|it| sources.named_by(it)).unique() {
        if role(dependency) != Role::ThirdParty || !plan.visible_from(dependency).contains(&index) {
            continue;
        }
        let Crate { package, features, .. } = &plan.crates[dependency];
        let name = &package.name;
        text += "\n";
        if dependency != index {
            text += &format!("It is used by your dependency `{name}`. ");
        }
        text += &format!("If the judge provides `{name}`, leave it out with `--exclude {name}`.");
        if features.iter().any(|feature| feature != "default") {
            text += " Otherwise, try `default-features = false` and fewer features.";
        }
    }
    for warning in plan.warnings.iter().map(|(_, warning)| warning).unique() {
        text += &format!("\nNote: {warning}.");
    }
    anyhow!(text)
}
