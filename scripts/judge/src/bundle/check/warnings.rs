//! Warns of the ways in which a bundle that compiles may still surprise the user.

use super::compile::Accepted;
use crate::bundle::plan::{is_public_domain, licence_files, profile_with};
use crate::bundle::plan::{Crate, Plan, Role, LOCAL, RUSTFLAGS};
use crate::bundle::prune::{largest, Part, SMALL_JUDGE_BYTES};
use crate::bundle::syntax::walk;
use itertools::Itertools;

/// The checks that change what a program does, and that no judge turns on.
const CHECKS: [&str; 2] = ["overflow-checks", "debug-assertions"];

pub fn all(plan: &Plan, accepted: &Accepted) -> Vec<String> {
    let Accepted { draft, edition, first_error, .. } = accepted;
    let mut warnings = Vec::new();
    if let Some(error) = first_error {
        warnings.push(format!(
            "it keeps more code than it needs, because the smaller file did not compile: {error}"
        ));
    }
    for part in &draft.parts {
        let owner = &plan.crates[part.index];
        let planned = plan.warnings.iter().filter(|(index, _)| *index == part.index);
        warnings.extend(planned.map(|(_, warning)| warning.clone()));
        warnings.extend(other_edition(owner, part, edition));
        let name = &owner.package.name;
        if plan.builds.script_saw(owner.package, LOCAL) {
            warnings.push(format!(
                "the build script of `{name}` sees CARGO_FEATURE_LOCAL, but `{LOCAL}` is off in \
                 the bundle. Depend on that crate with `default-features = false`"
            ));
        }
        let needs_notice =
            owner.role == Role::ThirdParty && part.has_code && !is_public_domain(owner);
        if needs_notice && licence_files(owner, plan.root).is_empty() {
            warnings.push(format!(
                "`{name}` has no licence file, so the bundle lacks its licence text"
            ));
        }
    }
    if draft.source.text.len() > SMALL_JUDGE_BYTES {
        let largest = &plan.crates[largest(&draft.parts)].package.name;
        let (size, most) = (draft.source.text.len(), SMALL_JUDGE_BYTES / 1000);
        warnings.push(format!(
            "the file has {size} bytes, and some judges take only {most} KB. \
             Its largest crate is `{largest}`"
        ));
    }
    warnings.extend(CHECKS.iter().filter_map(|check| local_check(check, plan, &draft.parts)));
    warnings.into_iter().unique().collect()
}

/// A warning, if `cargo run --release` builds one of the `parts` with `check` on.
fn local_check(check: &str, plan: &Plan, parts: &[Part]) -> Option<String> {
    let packages = parts.iter().map(|part| plan.crates[part.index].package).collect_vec();
    let place = match plan.rustflags.switch(check) {
        Some(true) => RUSTFLAGS.into(),
        Some(false) => return None,
        None => profile_with(check, &plan.compiler.folder, plan.root, &packages)?,
    };
    Some(format!("{place} sets {check}, and the judge does not"))
}

/// What may be different for `part` in the file's `edition`.
fn other_edition(owner: &Crate, part: &Part, edition: &str) -> Option<String> {
    let own = owner.edition();
    let change = if own > edition {
        "temporaries live longer"
    } else if own < edition && part.is_unchecked {
        "some code means something else. rustc could not look for such code in this crate"
    } else if own < edition && edition >= "2024" && may_print_gen(part) {
        "`gen` must be written `r#gen`. A macro that prints its input will print `r#gen`"
    } else {
        return None;
    };
    let name = &owner.package.name;
    Some(format!("`{name}` of edition {own} is compiled as edition {edition}, in which {change}"))
}

fn may_print_gen(part: &Part) -> bool {
    walk(&part.syntax.tokens).any(|word| word.is("gen") && word.context.in_call)
}
