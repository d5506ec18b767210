//! Sums up the cases of one command, and says what was not checked.

use super::case::{Case, Outcome};
use super::input::Input;
use crate::program::{Limits, Run};
use crate::terminal::{counted, size};
use crate::validator::MOST_FAIR_CASES;
use anyhow::{ensure, Result};

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    /// The runs that neither passed nor failed.
    pub unjudged: usize,
    /// How many runs had their answers compared. A disputed answer counts.
    compared: usize,
    /// Each outcome that is neither a pass nor a failure, and how often it came.
    gaps: Vec<(Outcome, usize)>,
    /// What else was not checked.
    pub remarks: Vec<String>,
    slowest_seconds: f64,
    largest_input: usize,
    peak_memory: Option<u64>,
}

impl Tally {
    pub fn add(&mut self, case: &Case) {
        match &case.outcome {
            Outcome::Right => self.passed += 1,
            Outcome::Failed(_) => self.failed += 1,
            Outcome::Dropped(_) | Outcome::Invalid(_) | Outcome::Excused(_) => {
                return self.add_gap(&case.outcome);
            }
            Outcome::Unjudged(_) | Outcome::Unanswered | Outcome::Disputed(_) => {
                self.unjudged += 1;
                self.add_gap(&case.outcome);
            }
        }
        self.compared += usize::from(matches!(case.outcome, Outcome::Right | Outcome::Disputed(_)));
        self.measure(&case.input, &case.judgement.run);
    }

    pub fn measure(&mut self, input: &Input, run: &Run) {
        self.slowest_seconds = self.slowest_seconds.max(run.seconds);
        self.largest_input = self.largest_input.max(input.bytes.len());
        self.peak_memory = self.peak_memory.max(run.memory);
    }

    fn add_gap(&mut self, outcome: &Outcome) {
        // Outcomes that give the same remark are counted together.
        match self.gaps.iter_mut().find(|(known, _)| remark(known, 1) == remark(outcome, 1)) {
            Some((_, count)) => *count += 1,
            None => self.gaps.push((outcome.clone(), 1)),
        }
    }

    pub fn runs(&self) -> usize {
        self.passed + self.failed + self.unjudged
    }

    /// The sentences about what was not checked.
    pub fn all_remarks(&self) -> Vec<String> {
        let gaps = self.gaps.iter().flat_map(|(outcome, count)| remark(outcome, *count));
        gaps.chain(self.remarks.iter().cloned()).collect()
    }

    /// The last lines of a pass, which say what was checked. `inputs` says what has run.
    pub fn summary(&self, problem: &str, inputs: &str, limits: Limits) -> String {
        let (seconds, memory) =
            (self.slowest_seconds, self.peak_memory.map_or("unknown".into(), size));
        let remarks = self.all_remarks().into_iter().map(|remark| format!("{problem}: {remark}\n"));
        format!(
            "{}{problem}: largest input {}\n\
             {problem}: {inputs}, slowest {seconds:.3} s of {} s, peak memory {memory} of {} MB",
            String::from_iter(remarks),
            size(self.largest_input as u64),
            limits.seconds,
            limits.megabytes
        )
    }

    pub fn has_compared(&self) -> bool {
        self.compared > 0
    }

    /// A program that prints anything at all would keep its limits too, so that alone is no pass.
    pub fn ensure_compared(&self, problem: &str) -> Result<()> {
        ensure!(
            self.has_compared(),
            "{problem} has no verdict, because no answer was compared. It needs a sample with an \
             answer, or a trusted program that answers these inputs"
        );
        Ok(())
    }
}

/// The sentence about this many inputs with that `outcome`.
fn remark(outcome: &Outcome, count: usize) -> Option<String> {
    let inputs = counted(count, "input");
    let unjudged = |why: &str| {
        format!(
            "no answers were compared for {inputs}, because {why}. Only limits and crashes were checked"
        )
    };
    Some(match outcome {
        Outcome::Right | Outcome::Failed(_) => return None,
        Outcome::Unjudged(why) => unjudged(why),
        Outcome::Unanswered => unjudged("the trusted program is too slow"),
        Outcome::Disputed(dispute) => format!("on {inputs}, {dispute}"),
        Outcome::Excused(_) => {
            format!("a limit was broken on {inputs} of over {MOST_FAIR_CASES} cases, which is no failure")
        }
        Outcome::Dropped(why) => format!("dropped {inputs}, on which {why}"),
        Outcome::Invalid(_) => format!("left out {inputs}, which the validator refuses"),
    })
}
