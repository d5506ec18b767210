//! Sums up the runs of one solution.

use super::judgement::{Judgement, Verdict};
use crate::program::Limits;
use crate::terminal::size;

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    /// The runs with no answer to compare.
    pub unjudged: usize,
    slowest_seconds: f64,
    peak_memory: Option<u64>,
}

impl Tally {
    pub fn add(&mut self, judgement: &Judgement) {
        match judgement.verdict {
            Verdict::Right => self.passed += 1,
            Verdict::Skipped | Verdict::Unknown => self.unjudged += 1,
            _ => self.failed += 1,
        }
        self.slowest_seconds = self.slowest_seconds.max(judgement.run.seconds);
        self.peak_memory = self.peak_memory.max(judgement.run.memory);
    }

    pub fn runs(&self) -> usize {
        self.passed + self.failed + self.unjudged
    }

    /// The slowest time and the peak memory, each beside its limit.
    pub fn peaks(&self, limits: Limits) -> String {
        let mut time = format!("slowest {:.3} s of {} s", self.slowest_seconds, limits.seconds);
        if self.slowest_seconds > limits.seconds {
            time += " (its processor time was within the limit)";
        }
        let memory = self.peak_memory.map_or("unknown".into(), size);
        format!("{time}, peak memory {memory} of {} MB", limits.megabytes)
    }
}
