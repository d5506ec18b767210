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
    /// What could not be checked, beside those runs.
    pub remarks: Vec<String>,
    slowest_seconds: f64,
    largest_input: usize,
    peak_memory: Option<u64>,
}

impl Tally {
    pub fn add(&mut self, judgement: &Judgement, input: &[u8]) {
        match judgement.verdict {
            Verdict::Right => self.passed += 1,
            Verdict::Skipped | Verdict::Unknown => self.unjudged += 1,
            _ => self.failed += 1,
        }
        self.slowest_seconds = self.slowest_seconds.max(judgement.run.seconds);
        self.largest_input = self.largest_input.max(input.len());
        self.peak_memory = self.peak_memory.max(judgement.run.memory);
    }

    pub fn runs(&self) -> usize {
        self.passed + self.failed + self.unjudged
    }

    /// The last lines of a pass, which say what was checked. `inputs` says what has run.
    pub fn summary(&self, problem: &str, inputs: &str, limits: Limits) -> String {
        let (seconds, memory) =
            (self.slowest_seconds, self.peak_memory.map_or("unknown".into(), size));
        let remarks = self.remarks.iter().map(|remark| format!("{problem}: {remark}\n"));
        format!(
            "{}{problem}: largest input {}\n\
             {problem}: {inputs}, slowest {seconds:.3} s of {} s, peak memory {memory} of {} MB",
            String::from_iter(remarks),
            size(self.largest_input as u64),
            limits.seconds,
            limits.megabytes
        )
    }
}
