//! Compiles one draft, in the first edition that takes it.

use super::leftovers::refuse_leftovers;
use super::mend::{mendings, PATTERN_LINT};
use crate::bundle::plan::{Plan, PROGRAM};
use crate::bundle::print::Draft;
use crate::bundle::syntax::Source;
use crate::toolchain::{Compiled, Product};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

/// The largest file that the judge takes.
const MOST_BYTES: usize = 512 * 1024;
/// Mending one error can uncover another, so rustc is asked up to this many times.
const MOST_ROUNDS: usize = 4;

pub struct Accepted {
    /// With the text as it was mended.
    pub draft: Draft,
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
    pub errors: Vec<Diagnostic>,
}

pub enum Attempt {
    Accepted(Accepted),
    Rejected(Rejected),
}

/// It is an error if the draft holds something that no bundle can.
pub fn attempt(plan: &Plan, draft: Draft, product: Product) -> Result<Attempt> {
    refuse_leftovers(plan, &draft.parts)?;
    if draft.source.text.len() > MOST_BYTES {
        let (size, most) = (draft.source.text.len().div_ceil(1024), MOST_BYTES / 1024);
        let cause =
            format!("it is the largest part of a {size} KB file, and the judge takes {most} KB");
        return Err(plan.refusal(draft.largest(), cause));
    }
    let mut rejections = Vec::new();
    for edition in editions(plan, &draft) {
        let mut run = Run { plan, edition, source: draft.source.clone(), flags: Vec::new() };
        let errors = run.compile(product)?;
        let Run { source, flags, .. } = run;
        if errors.is_empty() {
            let draft = Draft { source, ..draft };
            return Ok(Attempt::Accepted(Accepted { draft, edition, flags, first_error: None }));
        }
        rejections.push(Rejected { source, edition, errors });
    }
    Ok(Attempt::Rejected(rejections.remove(0)))
}

/// The program's edition, or else the judges' oldest. Then a newer one, if a library has it.
fn editions(plan: &Plan, draft: &Draft) -> Vec<&'static str> {
    let oldest = plan.crates[PROGRAM].edition();
    let editions = draft.parts.iter().map(|part| plan.crates[part.index].edition().max("2021"));
    editions.filter(|&edition| edition >= oldest).unique().collect()
}

/// A text on its way through the compiler.
struct Run<'a> {
    plan: &'a Plan<'a>,
    edition: &'static str,
    source: Source,
    flags: Vec<String>,
}

impl Run<'_> {
    /// Compiles the text, mending it on the way. Returns the errors that are left.
    fn compile(&mut self, product: Product) -> Result<Vec<Diagnostic>> {
        let mut errors = Vec::new();
        for round in 1..=MOST_ROUNDS {
            self.flags = vec![format!("--edition={}", self.edition)];
            // So that the file suits edition 2024 too, the first round stops at a pattern to mend.
            if round == 1 && product == Product::Executable {
                self.flags.push(format!("--deny={PATTERN_LINT}"));
            }
            match self.plan.compiler.compile(&self.source.text, &self.flags, product)? {
                Compiled::Accepted(_) => return Ok(Vec::new()),
                Compiled::Rejected(found) => errors = found,
            }
            let edits = mendings(self.plan, &self.source, self.edition, &errors);
            let met_pattern =
                errors.iter().flat_map(|it| &it.code).any(|it| it.code == PATTERN_LINT);
            if round == MOST_ROUNDS || edits.is_empty() && !met_pattern {
                break;
            }
            self.source = self.source.edited(edits);
        }
        Ok(errors)
    }
}
