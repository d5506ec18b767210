//! The fifth stage: turns each library into a module of the program.
//!
//! `names` names the modules. `callers` finishes the exported macros, and `exports` moves them into
//! their module. `paths` rewrites each `crate::`, `$crate` and crate name to match.

mod callers;
mod exports;
mod macros;
mod names;
mod paths;
mod scopes;

#[cfg(test)]
mod tests;

use super::load::Sources;
use super::plan::{Plan, PROGRAM};
use super::prune::Part;
use super::syntax::Edits;
use anyhow::Result;
use itertools::Itertools;
use macros::ExportedMacros;
use scopes::Scopes;

pub fn rename(plan: &Plan, sources: &Sources, mut parts: Vec<Part>) -> Result<Vec<Part>> {
    names::name_modules(plan, &mut parts);
    let edits = callers::settle_exported(plan, sources, &parts)?;
    let parts = edited(parts, edits)?;

    let mut edits = parts.iter().map(|_| Edits::default()).collect_vec();
    let scopes = Scopes::new(plan, &parts);
    let macros = ExportedMacros::export(&parts, &mut edits);
    for (part, edits) in edits.iter_mut().enumerate() {
        paths::rewrite(plan, &parts, part, &scopes, &macros, edits);
    }
    for item in names::macro_uses(plan, &parts) {
        edits[PROGRAM].insert(parts[PROGRAM].syntax.source.text.len(), item);
    }
    edited(parts, edits)
}

fn edited(parts: Vec<Part>, edits: Vec<Edits>) -> Result<Vec<Part>> {
    let apply = |(part, edits): (Part, _)| Ok(Part { syntax: part.syntax.edited(edits)?, ..part });
    parts.into_iter().zip(edits).map(apply).collect()
}
