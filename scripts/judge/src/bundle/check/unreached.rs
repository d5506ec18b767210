//! Type-checks what pruning cut from the person's own package. Cargo would not run a program with
//! an error in code that it never calls, either.

use super::ladder::{Ladder, Outcome};
use crate::bundle::plan::Role;
use crate::bundle::print::Draft;
use crate::bundle::prune::Keep;
use crate::bundle::syntax::{walk, Cursor};
use crate::toolchain::{MachineFault, Product};
use anyhow::Result;

pub fn check(ladder: &Ladder, reached: &Draft) -> Result<()> {
    let own = reached.parts.iter().filter(|part| ladder.plan.crates[part.index].role == Role::Own);
    if !own.clone().any(|part| part.is_pruned) {
        return Ok(());
    }
    let facts = facts(ladder, reached)?;
    if ladder.plan.compiler.has_passed(&facts)? {
        return Ok(());
    }
    let crates = ladder.plan.crates.iter().enumerate().filter(|(_, it)| it.role == Role::Own);
    let keep = Keep { crates: crates.map(|(index, _)| index).collect(), ..Keep::default() };
    let whole = (ladder.draft)(&keep);
    match whole.and_then(|draft| ladder.climb(draft, keep, Product::Errors)) {
        Ok(Outcome::CodesFault(error)) => Err(error),
        Err(error) if error.is::<MachineFault>() => Err(error),
        // That this code could not be bundled is no matter, since it will not be.
        _ => ladder.plan.compiler.note_passed(&facts),
    }
}

/// All that the check's outcome depends on. That leaves out the comments, and the bodies of the
/// functions that are compiled anyway, so the usual edit does not call for a new check.
fn facts<'a>(ladder: &Ladder<'a>, reached: &Draft) -> Result<Vec<&'a str>> {
    let mut facts: Vec<&str> = ladder.plan.crates.iter().map(|it| &*it.package.id.repr).collect();
    for part in &reached.parts {
        let syntax = &ladder.sources.get(part.index)?.syntax;
        if ladder.plan.crates[part.index].role != Role::Own {
            facts.push(&syntax.source.text);
            continue;
        }
        let is_reached = |body: &Cursor| {
            syntax.source.origin(body.range.start).is_some_and(|it| reached.source.holds(&it))
        };
        let mut skipped_end = 0;
        for token in walk(&syntax.tokens) {
            if token.range.start < skipped_end {
                continue;
            }
            facts.push(&token.token().text);
            if token.is_function_body() && is_reached(&token) {
                skipped_end = token.range.end;
            } else if token.after().is_empty() {
                facts.push("the end of a group");
            }
        }
    }
    Ok(facts)
}
