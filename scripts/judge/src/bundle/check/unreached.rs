//! Type-checks what pruning cut from the person's own package. Cargo would not run a program with
//! an error in code that it never calls, either.
//!
//! That check can cost as much as the bundle's own, so a pass is remembered, under the *facts* that
//! it depends on. Most edits change only functions that are reached, and leave those as they were.

use super::ladder::{Ladder, Outcome};
use crate::bundle::plan::Role;
use crate::bundle::print::BundleDraft;
use crate::bundle::prune::Keep;
use crate::bundle::syntax::{cursors, range_of, walk, Source, Syntax, Token};
use crate::toolchain::{MachineFault, Product};
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashSet;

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
        // That this code could not be bundled is no matter, since it will not be.
        _ => plan.compiler.note_passed(&facts),
    }
}

fn facts<'a>(ladder: &Ladder<'a>, reached: &BundleDraft) -> Result<Vec<&'a str>> {
    let plan = ladder.plan;
    let texts = plan.crates.iter().map(|owner| &*owner.package.id.repr).collect();
    let mut facts = Facts { texts, bundle: &reached.source, in_cut_code: HashSet::new() };
    let mut own = Vec::new();
    for part in &reached.parts {
        let whole = &ladder.sources.get(part.index)?.syntax;
        if plan.crates[part.index].role == Role::Own {
            facts.in_cut_code.extend(words_cut(whole, &part.syntax));
            own.push(whole);
        } else {
            facts.texts.push(&whole.source.text);
        }
    }
    for whole in own {
        facts.add_items(&whole.tokens, whole);
    }
    Ok(facts.texts)
}

/// The words that `whole` has more often than what is `left` of it.
fn words_cut<'a>(whole: &'a Syntax, left: &Syntax) -> Vec<&'a str> {
    let left = walk(&left.tokens).filter_map(|word| word.token().name()).counts();
    let all = walk(&whole.tokens).filter_map(|word| word.token().name()).counts();
    all.into_iter().filter(|(word, count)| left.get(word) < Some(count)).map(|it| it.0).collect()
}

struct Facts<'a, 'b> {
    texts: Vec<&'a str>,
    bundle: &'b Source,
    in_cut_code: HashSet<&'a str>,
}

impl<'a> Facts<'a, '_> {
    /// Adds every item but the functions in the bundle. Of those, only the signature can matter,
    /// and only if cut code names it.
    fn add_items(&mut self, tokens: &'a [Token], syntax: &'a Syntax) {
        for item in tokens.split_inclusive(|token| token.is_any(&[";", "{"])) {
            let Some((body, head)) = item.split_last().filter(|(last, _)| last.is("{")) else {
                self.texts.push(syntax.text(range_of(item)));
                continue;
            };
            let origin = syntax.source.origin(body.range.start);
            let is_bundled = origin.is_some_and(|origin| self.bundle.holds(&origin));
            match cursors(head).find_map(|keyword| keyword.declares(&["fn"])?.name()) {
                _ if !is_bundled => self.texts.push(syntax.text(range_of(item))),
                Some(name) if !self.in_cut_code.contains(name) => {}
                Some(_) => self.texts.push(syntax.text(range_of(head))),
                None => {
                    self.texts.push(syntax.text(range_of(head)));
                    self.add_items(&body.inner, syntax);
                    self.texts.push("}");
                }
            }
        }
    }
}
