//! Decides why a draft does not compile: is the mistake in the code, or in the bundler?

use super::compile::Rejected;
use super::errors::{offset_of, quoted_words, render};
use crate::bundle::plan::{Plan, Role, LOCAL, PROGRAM};
use crate::bundle::syntax::{walk, Cursor, Syntax};
use anyhow::Error;
use std::collections::HashSet;

/// The error to show, if the code would not compile as the user has it either. `crates` are
/// those that the program reaches, before they were pruned.
pub fn codes_fault(plan: &Plan, rejected: &Rejected, crates: &[&Syntax]) -> Option<Error> {
    // Cargo knows nothing of the judges' `cfg`s.
    let errors = if rejected.under.is_some() || is_plain_mistake(plan, rejected, crates) {
        render(&rejected.errors, &rejected.source)
    } else {
        plan.builds.check().ok()?.failure.clone()?
    };
    let when = rejected.under.map_or(String::new(), |name| format!(" with `--cfg {name}`"));
    let cause = format!("it does not compile{when}\n{errors}");
    Some(plan.refusal(culprits(plan, rejected)[0], cause))
}

/// Whether each error is in the user's own package, and about nothing that the bundler moves:
/// a crate, a macro, or code of another edition. Asking Cargo can take seconds.
fn is_plain_mistake(plan: &Plan, rejected: &Rejected, crates: &[&Syntax]) -> bool {
    let is_as_written = |index: usize| {
        plan.crates[index].role == Role::Own && plan.crates[index].edition() == rejected.edition
    };
    let macros = crates.iter().flat_map(|it| walk(&it.tokens)).filter_map(Cursor::definition);
    let mut moved: HashSet<&str> = macros.map(|definition| definition.name).collect();
    moved.extend(plan.crates.iter().flat_map(|owner| owner.externs.keys()).map(String::as_str));
    culprits(plan, rejected).into_iter().all(is_as_written)
        && !rejected.errors.iter().flat_map(quoted_words).any(|word| moved.contains(word))
}

pub fn our_fault(plan: &Plan, rejected: &Rejected) -> Error {
    let culprit = culprits(plan, rejected)[0];
    let mut cause = format!(
        "the fault is the bundler's, unless the program needs the `{LOCAL}` feature. \
         Cargo compiles this code, but rustc refuses the bundle"
    );
    let edition = plan.crates[culprit].edition();
    if edition != rejected.edition {
        cause += &format!(". There, edition {edition} is compiled as edition {}", rejected.edition);
    }
    plan.refusal(culprit, format!("{cause}\n{}", render(&rejected.errors, &rejected.source)))
}

/// The crate of each error. One that has no place counts as the program's.
pub fn culprits(plan: &Plan, Rejected { errors, source, .. }: &Rejected) -> Vec<usize> {
    let owner = |error| plan.owner_at(source, offset_of(error)?);
    errors.iter().map(|error| owner(error).unwrap_or(PROGRAM)).collect()
}
