//! Decides what to try when a draft does not compile.
//!
//! Pruning by name can remove too much. So the bundler climbs a ladder, on which each rung keeps
//! more code than the one before:
//!
//! 1. the items whose names the compiler could not find, repeated while it reports new names;
//! 2. the whole of each crate that has an error;
//! 3. the whole of every crate.
//!
//! Before the first rung, the pruner's guess of the types that the program reads and prints is
//! dropped, if an error is about one. That is no fault of the pruner, so it gets no warning.
//!
//! Most failures are the user's own mistakes, and should be reported quickly. So the climb stops
//! after the first rung if `blame` finds that the mistake is in the code.

use super::blame::{codes_fault, culprits, our_fault};
use super::compile::{attempt, Accepted, Attempt, Rejected};
use super::errors::{first_in_short, quoted_words};
use crate::bundle::load::Sources;
use crate::bundle::plan::Plan;
use crate::bundle::print::BundleDraft;
use crate::bundle::prune::{Keep, TRAITS_WITH_FAMILIES};
use crate::bundle::syntax::{walk, Syntax};
use crate::toolchain::{MachineFault, Product};
use anyhow::{Error, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use std::collections::BTreeSet;

/// How often the first rung is repeated.
const MOST_NAME_ROUNDS: usize = 8;

/// The stages before this one.
pub type Drafter<'a> = &'a dyn Fn(&Keep) -> Result<BundleDraft>;

pub enum Outcome {
    Accepted(Accepted),
    CodesFault(Error),
    OurFault(Error),
}

pub struct Ladder<'a> {
    pub plan: &'a Plan<'a>,
    pub sources: &'a Sources<'a>,
    pub draft: Drafter<'a>,
}

impl Ladder<'_> {
    /// Starts from the `first` draft, which was made with `keep`.
    pub fn climb(&self, first: BundleDraft, mut keep: Keep, product: Product) -> Result<Outcome> {
        let plan = self.plan;
        let loaded = first.parts.iter().filter_map(|part| self.sources.loaded(part.index));
        let crates: Vec<&Syntax> = loaded.map(|loaded| &loaded.syntax).collect();
        let mut rejected = match attempt(plan, first, product)? {
            Attempt::Accepted(accepted) => return Ok(Outcome::Accepted(accepted)),
            Attempt::Rejected(rejected) => rejected,
        };
        if !keep.all_families && misses_a_family(&rejected) {
            keep.all_families = true;
            return self.climb((self.draft)(&keep)?, keep, product);
        }
        let first_error = Some(first_in_short(&rejected.errors, &rejected.source));
        for round in 0.. {
            let missed = missed_names(&rejected, &crates);
            if round < MOST_NAME_ROUNDS && !missed.is_subset(&keep.names) {
                keep.names.extend(missed);
            } else if let Some(error) = codes_fault(plan, &rejected, &crates) {
                return Ok(Outcome::CodesFault(error));
            } else if !keep_more_crates(plan, &rejected, &mut keep) {
                break;
            }
            match (self.draft)(&keep).and_then(|draft| attempt(plan, draft, product)) {
                Ok(Attempt::Accepted(accepted)) => {
                    return Ok(Outcome::Accepted(Accepted { first_error, ..accepted }));
                }
                Ok(Attempt::Rejected(later)) => rejected = later,
                Err(error) if error.is::<MachineFault>() => return Err(error),
                // It is now too large, or reaches something else to refuse. So would any later one.
                Err(_) => break,
            }
        }
        Ok(match codes_fault(plan, &rejected, &crates) {
            Some(error) => Outcome::CodesFault(error),
            None => Outcome::OurFault(our_fault(plan, &rejected)),
        })
    }
}

/// The words that the errors and their notes quote.
fn quoted_in(rejected: &Rejected) -> BTreeSet<&str> {
    let children = rejected.errors.iter().flat_map(|error| &error.children);
    let notes = children.filter(|child| child.level == DiagnosticLevel::Note);
    notes.chain(&rejected.errors).flat_map(quoted_words).collect()
}

fn misses_a_family(rejected: &Rejected) -> bool {
    quoted_in(rejected).iter().any(|word| TRAITS_WITH_FAMILIES.contains(word))
}

/// The names in the errors and their notes, and those in the `crates` that they may be slips for.
/// With these kept, rustc can suggest the function that was meant.
fn missed_names(rejected: &Rejected, crates: &[&Syntax]) -> BTreeSet<String> {
    let quoted = quoted_in(rejected);
    let may_be_meant = |name: &&str| {
        // This is as far as rustc looks.
        quoted.iter().any(|word| strsim::osa_distance(word, name) <= word.len().max(3) / 3)
    };
    let tokens = crates.iter().flat_map(|syntax| walk(&syntax.tokens));
    let declared = tokens.filter_map(|keyword| keyword.declares(&["fn", "const"])?.name());
    declared.filter(may_be_meant).chain(quoted.iter().copied()).map(String::from).collect()
}

/// Takes the second rung or else the third. Returns false if both have been taken.
fn keep_more_crates(plan: &Plan, rejected: &Rejected, keep: &mut Keep) -> bool {
    let before = keep.crates.len();
    keep.crates.extend(culprits(plan, rejected));
    if keep.crates.len() == before {
        let all = 0..plan.crates.len();
        keep.crates.extend(all.filter(|&index| !plan.crates[index].target.is_proc_macro()));
    }
    keep.crates.len() > before
}
