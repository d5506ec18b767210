//! Tries one generated input, and looks for a shorter one that fails.

use super::sizes::{ladder, weight, SMALL};
use crate::program::Program;
use crate::verdict::{Judgement, Referee, Solution, Strictness, Verdict};
use anyhow::Result;
use indicatif::ProgressBar;
use std::collections::HashSet;

/// How many seeds shrinking tries at a small size.
const SHRINK_SEEDS: f64 = 400.0;
/// It leaves a size after this many seeds in a row whose input is too long, or was tried before.
const SHRINK_USELESS_SEEDS: u64 = 50;
/// Shrinking ends after this many sizes in a row with no shorter failure.
const SHRINK_BARREN_SIZES: usize = 3;
/// Each time-out takes the whole limit, so shrinking ends after this many.
const SHRINK_TIME_OUTS: usize = 3;

pub struct Tester<'a> {
    pub referee: Referee<'a>,
    pub generator: Program,
    pub trusted: Solution,
    pub suspect: Solution,
    /// The largest size to generate.
    pub largest: usize,
}

/// One generated input, and what the solutions made of it.
pub struct Case {
    pub seed: u64,
    pub size: usize,
    pub input: Vec<u8>,
    pub trusted: Judgement,
    /// `None` if the trusted one itself failed.
    pub suspect: Option<Judgement>,
}

impl Case {
    /// The last run, which is the one that failed, if one did.
    pub fn last(&self) -> &Judgement {
        self.suspect.as_ref().unwrap_or(&self.trusted)
    }
}

impl Tester<'_> {
    pub fn case(&self, seed: u64, size: usize) -> Result<Case> {
        self.compare(seed, size, self.generator.generate(seed, size)?)
    }

    /// What a sentence calls the trusted solution.
    pub fn trusted_title(&self) -> &str {
        match (&self.trusted.bundle, self.trusted.is_reference) {
            (Some(_), true) => "the textbook version",
            (Some(_), false) => "the solver",
            (None, _) => self.trusted.name(),
        }
    }

    /// The solution that made the last run of `case`.
    pub fn culprit(&self, case: &Case) -> &Solution {
        match case.suspect {
            Some(_) => &self.suspect,
            None => &self.trusted,
        }
    }

    fn compare(&self, seed: u64, size: usize, input: Vec<u8>) -> Result<Case> {
        let judge = |solution: &Solution, expected: Option<&[u8]>| {
            let strictness =
                if solution.is_reference { Strictness::Relaxed } else { Strictness::AsTheJudge };
            self.referee.judge(solution, &input, expected, strictness)
        };
        let trusted = judge(&self.trusted, None)?;
        let mut suspect = None;
        if !trusted.verdict.failed() {
            suspect = Some(judge(&self.suspect, trusted.answer())?);
        }
        Ok(Case { seed, size, input, trusted, suspect })
    }

    /// The shortest failure among more seeds, from about the size of `best` downwards. No input
    /// is edited, so every one stays valid.
    pub fn shrink(&self, mut best: Case, progress: &ProgressBar) -> Result<Case> {
        let (mut barren, mut time_outs) = (0, 0);
        // There are few small inputs, so the same ones come again and again.
        let mut tried = HashSet::new();
        // The first failure may be many tiny tests in one input, where a single one that is
        // a little larger would fail too.
        let first = best.size;
        let top = if first < SMALL { self.largest.min(first + 1) } else { first };
        for size in ladder(top).into_iter().rev() {
            if size <= first {
                barren += 1;
            }
            let mut last_useful = 0;
            for seed in 0..(SHRINK_SEEDS * weight(size)).ceil() as u64 {
                if seed > last_useful + SHRINK_USELESS_SEEDS {
                    break;
                }
                let bytes = best.input.len();
                progress
                    .set_message(format!("shrinking: {bytes} bytes so far, trying size {size}"));
                let input = self.generator.generate(seed, size)?;
                if input.len() >= bytes {
                    continue;
                }
                if size <= SMALL && !tried.insert(input.clone()) {
                    continue;
                }
                last_useful = seed;
                let case = self.compare(seed, size, input)?;
                match case.last().verdict {
                    Verdict::TooSlow => time_outs += 1,
                    verdict if verdict.failed() => (best, barren) = (case, 0),
                    _ => {}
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
