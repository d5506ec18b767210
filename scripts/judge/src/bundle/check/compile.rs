//! Compiles one draft. It tries each possible edition, and uses the first that works.

use super::leftovers::refuse_leftovers;
use super::mend::{fit_keywords, mendings, PATTERN_LINT};
use crate::bundle::plan::{Plan, Role, JUDGES, PROGRAM};
use crate::bundle::print::BundleDraft;
use crate::bundle::prune::refuse_oversized;
use crate::bundle::syntax::{walk, Source};
use crate::toolchain::Product;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

/// Mending one error can uncover another, so rustc is asked up to this many times.
const MOST_ROUNDS: usize = 4;

pub struct Accepted {
    /// With the text as it was mended.
    pub draft: BundleDraft,
    pub edition: &'static str,
    /// What rustc was given.
    pub flags: Vec<String>,
    /// Why the draft with the least code was not taken, if this is another.
    pub first_error: Option<String>,
}

pub struct Rejected {
    /// The text that the errors point into.
    pub source: Source,
    pub edition: &'static str,
    /// At least one.
    pub errors: Vec<Diagnostic>,
    /// The judge's `cfg` that was set, if it compiles without.
    pub under: Option<&'static str>,
}

pub enum Attempt {
    Accepted(Accepted),
    Rejected(Rejected),
}

/// It is an error if the draft holds something that no bundle can.
pub fn attempt(plan: &Plan, draft: BundleDraft, product: Product) -> Result<Attempt> {
    refuse_leftovers(plan, &draft.parts)?;
    refuse_oversized(plan, &draft.parts, draft.source.text.len())?;
    let libraries = provided_libraries(plan, &draft)?;
    // Only a draft that is to be submitted need suit the judges.
    let judges = if product == Product::Executable { judges_named(&draft) } else { Vec::new() };
    let mut rejections = Vec::new();
    for edition in editions(plan, &draft) {
        let mut source = fit_keywords(plan, &draft.source, edition)?;
        let mut flags = [vec![format!("--edition={edition}")], libraries.clone()].concat();
        let mut errors = compile_and_mend(plan, &mut source, edition, &mut flags, product)?;
        let mut under = None;
        for &name in &judges {
            if errors.is_empty() {
                let flags = [flags.clone(), vec![format!("--cfg={name}")]].concat();
                errors = plan.compiler.errors(&source.text, &flags, Product::Errors)?;
                under = Some(name);
            }
        }
        if errors.is_empty() {
            let draft = BundleDraft { source, ..draft };
            return Ok(Attempt::Accepted(Accepted { draft, edition, flags, first_error: None }));
        }
        rejections.push(Rejected { source, edition, errors, under });
    }
    Ok(Attempt::Rejected(rejections.remove(0)))
}

/// The flags that give rustc the real crates in place of those that the judge provides.
fn provided_libraries(plan: &Plan, draft: &BundleDraft) -> Result<Vec<String>> {
    let mut flags = Vec::new();
    let dependencies = draft.parts.iter().flat_map(|part| plan.crates[part.index].externs.values());
    for owner in dependencies.unique().map(|&index| &plan.crates[index]) {
        if owner.role == Role::Provided && draft.source.text.contains(&owner.name()) {
            flags.extend(plan.builds.flags_for(owner.package, owner.target)?);
        }
    }
    Ok(flags)
}

/// The judges' own `cfg`s that the draft asks about.
pub fn judges_named(draft: &BundleDraft) -> Vec<&'static str> {
    let tokens = draft.parts.iter().flat_map(|part| walk(&part.syntax.tokens));
    let conditions = tokens.filter(|it| it.context.attribute.is_some() || it.context.in_call);
    conditions.filter_map(|word| JUDGES.into_iter().find(|name| word.is(name))).unique().collect()
}

/// The program's edition, or else the judges' oldest. Then a newer one, if a library has it.
fn editions(plan: &Plan, draft: &BundleDraft) -> Vec<&'static str> {
    let oldest = plan.crates[PROGRAM].edition();
    let editions = draft.parts.iter().map(|part| plan.crates[part.index].edition().max("2021"));
    editions.filter(|&edition| edition >= oldest).unique().collect()
}

/// Compiles `source`, mending it on the way, and returns the errors that are left. The `flags`
/// end up as those of the last round.
fn compile_and_mend(
    plan: &Plan,
    source: &mut Source,
    edition: &str,
    flags: &mut Vec<String>,
    product: Product,
) -> Result<Vec<Diagnostic>> {
    // So that the file suits edition 2024 too, the first round stops at a pattern to mend.
    let probe = format!("--deny={PATTERN_LINT}");
    if product == Product::Executable {
        flags.push(probe.clone());
    }
    let mut errors = plan.compiler.errors(&source.text, flags, product)?;
    for _ in 1..MOST_ROUNDS {
        let edits = mendings(plan, source, edition, &errors);
        if edits.is_empty() && !errors.iter().any(comes_of_probe) {
            break;
        }
        *source = source.edited(edits);
        flags.retain(|flag| *flag != probe);
        errors = plan.compiler.errors(&source.text, flags, product)?;
    }
    Ok(errors)
}

/// Whether `error` is the lint that was asked for, or an old compiler's for not knowing it.
fn comes_of_probe(error: &Diagnostic) -> bool {
    error.code.as_ref().is_some_and(|code| code.code == PATTERN_LINT)
        || error.message.contains(PATTERN_LINT)
}
