//! Type-checks the code that pruning removed from the user's own package. Cargo refuses a program
//! with an error in unused code, so the bundler does too.
//!
//! This check can take half as long as the rest of a `test`. So a pass is cached, and its key is
//! the *facts*: all the code except the bodies of the user's bundled functions. Most edits change
//! only those bodies, which the bundle's own compile checks.

use super::ladder::{Ladder, Outcome};
use crate::bundle::plan::Role;
use crate::bundle::print::BundleDraft;
use crate::bundle::prune::Keep;
use crate::bundle::syntax::{cursors, range_of, Source, Syntax, Token};
use crate::toolchain::{MachineFault, Product};
use anyhow::Result;

pub fn check(ladder: &Ladder, reached: &BundleDraft) -> Result<()> {
    let plan = ladder.plan;
    let is_own = |index: usize| plan.crates[index].role == Role::Own;
    if !reached.parts.iter().any(|part| is_own(part.index) && part.is_pruned) {
        return Ok(());
    }
    let facts = facts(ladder, reached)?;
    if plan.compiler.has_passed(&facts)? {
        return Ok(());
    }
    let crates = (0..plan.crates.len()).filter(|&index| is_own(index)).collect();
    let keep = Keep { crates, ..Keep::default() };
    match (ladder.draft)(&keep).and_then(|whole| ladder.climb(whole, keep, Product::Errors)) {
        Ok(Outcome::CodesFault(error)) => Err(error),
        Err(error) if error.is::<MachineFault>() => Err(error),
        // This code will not be submitted, so it does not matter if it cannot be bundled.
        _ => plan.compiler.note_passed(&facts),
    }
}

fn facts<'a>(ladder: &Ladder<'a>, reached: &BundleDraft) -> Result<Vec<&'a str>> {
    let plan = ladder.plan;
    let mut facts: Vec<&str> = plan.crates.iter().map(|owner| &*owner.package.id.repr).collect();
    for part in &reached.parts {
        let whole = &ladder.sources.get(part.index)?.syntax;
        if plan.crates[part.index].role == Role::Own {
            add_items(&whole.tokens, whole, &reached.source, &mut facts);
        } else {
            facts.push(&whole.source.text);
        }
    }
    Ok(facts)
}

/// Adds the items in `tokens` to the `facts`. Of a function in the `bundle`, it adds the signature.
fn add_items<'a>(tokens: &[Token], syntax: &'a Syntax, bundle: &Source, facts: &mut Vec<&'a str>) {
    let is_bundled = |body: &Token| {
        syntax.source.origin(body.range.start).is_some_and(|origin| bundle.holds(&origin))
    };
    for item in tokens.split_inclusive(|token| token.is_any(&[";", "{"])) {
        match item {
            [head @ .., body] if body.is("{") && is_bundled(body) => {
                facts.push(syntax.text(range_of(head)));
                let function = cursors(head).find_map(|keyword| keyword.declares(&["fn"])?.name());
                if function.is_none() {
                    add_items(&body.inner, syntax, bundle, facts);
                    facts.push("}");
                }
            }
            _ => facts.push(syntax.text(range_of(item))),
        }
    }
}
