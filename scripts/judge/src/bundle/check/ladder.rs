//! What to try when a draft does not compile.
//!
//! Pruning by name can cut too much, so each rung keeps more than the one before:
//!
//! 1. the names that the compiler missed, again for as long as it misses new ones;
//! 2. all of each crate that has an error;
//! 3. all of every crate.
//!
//! Most failures are the person's own, and should be told at once. So the ladder is left after
//! the first rung if the errors are plainly theirs, or if Cargo finds errors too.

use super::compile::{attempt, Accepted, Attempt, Rejected};
use super::errors::{offset_of, render};
use crate::bundle::load::Sources;
use crate::bundle::plan::{Plan, Role, LOCAL, PROGRAM};
use crate::bundle::print::Draft;
use crate::bundle::prune::Keep;
use crate::bundle::syntax::{walk, Cursor};
use crate::toolchain::{MachineFault, Product};
use anyhow::{Error, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::collections::BTreeSet;

/// How often the first rung is repeated.
const MOST_NAME_ROUNDS: usize = 8;

/// The stages before this one.
pub type Drafter<'a> = &'a dyn Fn(&Keep) -> Result<Draft>;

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
    pub fn climb(&self, first: Draft, mut keep: Keep, product: Product) -> Result<Outcome> {
        let reached: Vec<usize> = first.parts.iter().map(|part| part.index).collect();
        let mut rejected = match attempt(self.plan, first, product)? {
            Attempt::Accepted(accepted) => return Ok(Outcome::Accepted(accepted)),
            Attempt::Rejected(rejected) => rejected,
        };
        let first_error = Some(self.summary(&rejected));
        for rung in 0.. {
            let missed = self.missed_names(&rejected, &reached);
            if rung < MOST_NAME_ROUNDS && !missed.is_subset(&keep.names) {
                keep.names.extend(missed);
            } else if let Some(error) = self.codes_fault(&rejected, &reached) {
                return Ok(Outcome::CodesFault(error));
            } else if !self.keep_more_crates(&mut keep, &rejected) {
                break;
            }
            let next = (self.draft)(&keep).and_then(|it| attempt(self.plan, it, product));
            match next {
                Ok(Attempt::Accepted(accepted)) => {
                    return Ok(Outcome::Accepted(Accepted { first_error, ..accepted }));
                }
                Ok(Attempt::Rejected(later)) => rejected = later,
                Err(error) if error.is::<MachineFault>() => return Err(error),
                // It is now too large, or reaches something else to refuse. So would any later one.
                Err(_) => break,
            }
        }
        Ok(match self.codes_fault(&rejected, &reached) {
            Some(error) => Outcome::CodesFault(error),
            None => Outcome::OurFault(self.our_fault(&rejected)),
        })
    }

    /// The names in the errors' messages and notes, and those that they may be slips for. With these kept,
    /// rustc can suggest the method that was meant.
    fn missed_names(&self, rejected: &Rejected, reached: &[usize]) -> BTreeSet<String> {
        let notes = rejected.errors.iter().flat_map(|error| &error.children);
        let notes = notes.filter(|child| child.level == DiagnosticLevel::Note);
        let quoted: BTreeSet<&str> = notes.chain(&rejected.errors).flat_map(quoted_words).collect();
        let is_meant = |name: &&str| {
            // This is as far as rustc looks.
            quoted.iter().any(|word| strsim::osa_distance(word, name) <= word.len().max(3) / 3)
        };
        let functions = self.everywhere(reached).filter_map(|it| it.declares(&["fn", "const"]));
        let meant = functions.map(|name| name.text.as_str()).filter(is_meant);
        meant.chain(quoted.iter().copied()).map(String::from).collect()
    }

    /// Every token of the `crates` before they were pruned.
    fn everywhere<'b>(&'b self, crates: &'b [usize]) -> impl Iterator<Item = Cursor<'b>> {
        let loaded = crates.iter().filter_map(|&index| self.sources.loaded(index));
        loaded.flat_map(|loaded| walk(&loaded.syntax.tokens))
    }

    /// Takes the second rung or else the third. Returns false if both have been taken.
    fn keep_more_crates(&self, keep: &mut Keep, rejected: &Rejected) -> bool {
        let before = keep.crates.len();
        keep.crates.extend(rejected.errors.iter().filter_map(|error| self.owner(error, rejected)));
        if keep.crates.len() == before {
            let all = 0..self.plan.crates.len();
            keep.crates.extend(all.filter(|&it| !self.plan.crates[it].target.is_proc_macro()));
        }
        keep.crates.len() > before
    }

    /// The error to show, if the code would not compile as the person has it either.
    fn codes_fault(&self, rejected: &Rejected, reached: &[usize]) -> Option<Error> {
        // Cargo knows nothing of the judges' `cfg`s.
        let errors = if rejected.under.is_some() || self.is_plainly_theirs(rejected, reached) {
            render(&rejected.errors, &rejected.source)
        } else {
            match self.plan.builds.check() {
                Ok(build) => build.failure.clone()?,
                // With no second opinion, nothing can be said against the code.
                Err(_) => return None,
            }
        };
        let when = rejected.under.map_or(String::new(), |name| format!(" with `--cfg {name}`"));
        Some(
            self.plan
                .refusal(self.culprit(rejected), format!("it does not compile{when}\n{errors}")),
        )
    }

    /// Whether each error is in the person's own package, and about nothing that the bundler
    /// moves: a crate, a macro, or code of another edition. Asking Cargo can take seconds.
    fn is_plainly_theirs(&self, rejected: &Rejected, reached: &[usize]) -> bool {
        let crates = self.plan.crates.iter().flat_map(|owner| owner.externs.keys());
        let macros = self.everywhere(reached).filter_map(Cursor::definition).map(|it| it.name);
        let moved: BTreeSet<&str> = crates.map(String::as_str).chain(macros).collect();
        rejected.errors.iter().all(|error| {
            let owner = &self.plan.crates[self.owner(error, rejected).unwrap_or(PROGRAM)];
            owner.role == Role::Own
                && owner.edition() == rejected.edition
                && !quoted_words(error).any(|word| moved.contains(word))
        })
    }

    fn our_fault(&self, rejected: &Rejected) -> Error {
        let culprit = self.culprit(rejected);
        let mut cause = format!(
            "the fault is the bundler's, unless the program needs the `{LOCAL}` feature: \
             Cargo has nothing against this code, but rustc refuses the bundle"
        );
        let edition = self.plan.crates[culprit].edition();
        if edition != rejected.edition {
            cause += &format!(", in which edition {edition} is compiled as {}", rejected.edition);
        }
        self.plan
            .refusal(culprit, format!("{cause}\n{}", render(&rejected.errors, &rejected.source)))
    }

    fn owner(&self, error: &Diagnostic, rejected: &Rejected) -> Option<usize> {
        self.plan.owner_at(&rejected.source, offset_of(error)?)
    }

    fn culprit(&self, rejected: &Rejected) -> usize {
        rejected.errors.iter().find_map(|error| self.owner(error, rejected)).unwrap_or(PROGRAM)
    }

    /// The first error, on one line.
    fn summary(&self, Rejected { errors, source, .. }: &Rejected) -> String {
        let place = source.place(offset_of(&errors[0]).unwrap_or(0));
        format!("{place}: {}", errors[0].message)
    }
}

/// The words that the error's message has between backticks.
fn quoted_words(error: &Diagnostic) -> impl Iterator<Item = &str> {
    let quoted = error.message.split('`').skip(1).step_by(2);
    let words = quoted.flat_map(|text| text.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.filter(|word| !word.is_empty())
}
