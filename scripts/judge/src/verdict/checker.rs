//! Runs a problem's checker: a program that decides if an answer is right.

use super::comparison::trimmed;
use super::judgement::Objection;
use crate::problem::{CheckerOrder, Problem, Settings, CHECKER};
use crate::program::{Ending, Limits, Program, Run};
use crate::terminal::excerpt;
use anyhow::{anyhow, bail, Context, Result};
use std::cell::Cell;

/// A checker has this many times the problem's time limit, and a second at least.
const TIME_FACTOR: f64 = 5.0;
/// The answer to no problem.
const NONSENSE: &[u8] = b"?nonsense? -7x\n";

pub struct Checker {
    program: Program,
    limits: Limits,
    /// Without the key, it is `None` until the checker has been tried.
    order: Cell<Option<CheckerOrder>>,
}

/// Marks an error as the checker's.
#[derive(Debug, thiserror::Error)]
#[error("the checker itself failed")]
pub struct CheckerFault;

impl Checker {
    /// The problem's checker, compiled, if it has one.
    pub fn of(problem: &Problem, settings: &Settings) -> Result<Option<Checker>> {
        let program = match &settings.checker {
            Some(typed) => problem.program_of_key("checker", typed)?,
            // As a new error, because it is nobody's verdict if a checker does not compile.
            None if problem.has(CHECKER) => problem
                .program(CHECKER, "checker")
                .map_err(|error| anyhow!("{}'s checker: {error:#}", problem.name))?,
            None => return Ok(None),
        };
        let seconds = (TIME_FACTOR * settings.time_limit).max(1.0);
        let limits = Limits::new(seconds, settings.memory_limit.into()).with_spare_memory();
        Ok(Some(Checker { program, limits, order: settings.checker_order.into() }))
    }

    /// What the checker has against `found`, if anything.
    pub fn check(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        self.objection(input, found, expected).context(CheckerFault)
    }

    fn objection(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        if self.order.get().is_none() {
            self.try_order(input, expected)?;
            self.order.set(Some(CheckerOrder::Testlib));
        }
        let run = self.run(input, found, expected)?;
        match run.ending {
            Ending::Answered => return Ok(None),
            Ending::Failed { code: Some(1 | 2), .. } => {}
            // Baekjoon's checkers reject with `assert`.
            Ending::Failed { .. } if self.order.get() == Some(CheckerOrder::Baekjoon) => {}
            _ => bail!(run.complaint()),
        }
        // An interpreter reports its own errors with the exit statuses that mean "wrong".
        if !self.program.is_machine_code() && !run.stderr.is_empty() {
            let control = self.run(input, expected, expected)?;
            if control.ending == run.ending && first_complaint(&control) == first_complaint(&run) {
                bail!("it rejects the expected answer in the same way: {}", run.complaint());
            }
        }
        let clues = format!("    the checker says:\n{}", excerpt(&run.stderr, 10, 0));
        Ok(Some(Objection { evidence: String::new(), clues }))
    }

    /// Fails if the checker examines the file of the expected answer, and not that of the output.
    fn try_order(&self, input: &[u8], right: &[u8]) -> Result<()> {
        let accepts = |found, expected| {
            anyhow::Ok(self.run(input, found, expected)?.ending == Ending::Answered)
        };
        if accepts(NONSENSE, right)? && !accepts(right, NONSENSE)? {
            bail!(
                "it accepts nonsense as the output, but not as the expected answer. So it probably \
                 takes its files in Baekjoon's order: input, answer, output. If so, set \
                 `checker-order = \"baekjoon\"` under [package.metadata.judge]. If not, set it to \"testlib\""
            );
        }
        Ok(())
    }

    /// Some checkers refuse even the last line break, because their judge has already removed it.
    /// So after a failure, the checker gets both answers again, without any trailing white space.
    fn run(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Run> {
        let first = self.call(input, found, expected)?;
        if !matches!(first.ending, Ending::Failed { .. }) {
            return Ok(first);
        }
        let second = self.call(input, &trimmed(found), &trimmed(expected))?;
        match second.ending {
            Ending::Answered | Ending::Failed { code: Some(1 | 2), .. } => Ok(second),
            _ => Ok(first),
        }
    }

    fn call(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Run> {
        let mut files = Vec::new();
        for (name, bytes) in [("input", input), ("output", found), ("answer", expected)] {
            files.push(self.program.write(name, bytes)?.into());
        }
        if self.order.get() == Some(CheckerOrder::Baekjoon) {
            files.swap(1, 2);
        }
        self.program.call(&files, self.limits)
    }
}

/// The first line on standard error. The later lines of a crash report may quote the files.
fn first_complaint(run: &Run) -> Option<&[u8]> {
    run.stderr.trim_ascii_start().split(|&byte| byte == b'\n').next()
}
