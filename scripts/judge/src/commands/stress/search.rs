//! Looks for an input on which two programs differ, and then for a shorter one.

use super::sizes::{ladder, weight, SMALL};
use crate::problem::Limits;
use crate::program::Program;
use crate::verdict::{judge, Judged, Verdict};
use anyhow::Result;
use indicatif::ProgressBar;
use std::collections::HashSet;

/// How many seeds shrinking tries at a small size.
const SHRINK_SEEDS: f64 = 400.0;
/// Shrinking ends after this many sizes in a row with no shorter failure.
const SHRINK_BARREN_SIZES: usize = 3;
/// Each time-out takes the whole limit, so shrinking ends after this many.
const SHRINK_TIME_OUTS: usize = 3;

pub struct Search<'a> {
    pub generator: &'a Program,
    pub solver: &'a Program,
    pub other: &'a Program,
    pub limits: Limits,
    pub progress: &'a ProgressBar,
}

/// One generated input, and what the programs made of it.
pub struct Case {
    pub seed: u64,
    pub size: usize,
    pub input: String,
    pub solver: Judged,
    /// `None` if the solver itself failed.
    pub other: Option<Judged>,
}

impl Case {
    pub fn verdict(&self) -> Verdict {
        self.other.as_ref().unwrap_or(&self.solver).verdict
    }
}

impl Search<'_> {
    pub fn case(&self, seed: u64, size: usize) -> Result<Case> {
        self.compare(seed, size, self.generator.generate(seed, size)?)
    }

    fn compare(&self, seed: u64, size: usize, input: String) -> Result<Case> {
        let run = |program: &Program, expected| {
            let limits = if program.is_textbook { self.limits.relaxed() } else { self.limits };
            anyhow::Ok(judge(program.run(&input, limits.time_limit)?, expected, program, limits))
        };
        let solver = run(self.solver, None)?;
        let other = (!solver.verdict.failed())
            .then(|| run(self.other, Some(&solver.run.stdout)))
            .transpose()?;
        Ok(Case { seed, size, input, solver, other })
    }

    /// The shortest failure among more seeds, from the size of `best` downwards. No input is
    /// edited, so every one stays valid.
    pub fn shrink(&self, mut best: Case) -> Result<Case> {
        let (mut barren, mut time_outs) = (0, 0);
        // There are few small inputs, so the same ones come again and again.
        let mut tried = HashSet::new();
        for size in ladder(best.size).into_iter().rev() {
            barren += 1;
            for seed in 0..(SHRINK_SEEDS * weight(size)).ceil() as u64 {
                self.progress.set_message(format!(
                    "shrinking: {} bytes so far, trying size {size}",
                    best.input.len()
                ));
                let input = self.generator.generate(seed, size)?;
                if input.len() >= best.input.len() || size <= SMALL && !tried.insert(input.clone())
                {
                    continue;
                }
                let case = self.compare(seed, size, input)?;
                if case.verdict().failed() {
                    time_outs += usize::from(case.verdict() == Verdict::TooSlow);
                    (best, barren) = (case, 0);
                }
                if time_outs == SHRINK_TIME_OUTS {
                    return Ok(best);
                }
            }
            if barren == SHRINK_BARREN_SIZES {
                break;
            }
        }
        Ok(best)
    }
}
