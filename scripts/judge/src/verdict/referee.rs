//! Runs a solution under one problem's limits, and gives it a verdict.

use super::checker::Checker;
use super::comparison::Comparison;
use super::judgement::{Judgement, Objection, Verdict};
use super::solution::Solution;
use crate::problem::{Method, Problem, Settings};
use crate::program::{Ending, Limits, Run};
use crate::terminal::{exact_excerpt, excerpt};
use anyhow::Result;
use std::cell::OnceCell;

/// How many times the time limit a relaxed run has.
const RELAXED_FACTOR: f64 = 10.0;
const INPUT_LINES_SHOWN: usize = 20;

#[derive(Clone, Copy)]
pub enum Strictness {
    AsTheJudge,
    /// For a brute force, or an input beyond the statement. It need only end.
    Relaxed,
}

pub struct Referee<'a> {
    pub problem: Problem<'a>,
    pub settings: Settings,
    /// What `--time-limit` says.
    pub seconds: Option<f64>,
    checker: Option<Checker>,
    /// The problem's own solver, once it has been needed.
    solver: OnceCell<Solution>,
    /// Whether to show standard error after every run, and to show more of it.
    pub is_debugging: bool,
}

impl<'a> Referee<'a> {
    pub fn new(problem: &Problem<'a>, seconds: Option<f64>) -> Result<Referee<'a>> {
        let settings = problem.settings()?;
        let checker = Checker::of(problem, &settings)?;
        let (problem, solver) = (problem.clone(), OnceCell::new());
        Ok(Referee { problem, settings, seconds, checker, solver, is_debugging: false })
    }

    /// The program of the `reference` key, if the problem has one.
    pub fn reference(&self) -> Result<Option<Solution>> {
        let Some(typed) = &self.settings.reference else { return Ok(None) };
        Ok(Some(Solution::reference(self.problem.program_of_key("reference", typed)?)))
    }

    pub fn limits(&self, solution: &Solution, strictness: Strictness) -> Limits {
        let mut limits = Limits::new(self.settings.time_limit, self.settings.memory_limit.into());
        if let Some(allowance) = solution.program.allowance {
            limits = allowance.added_to(limits);
        }
        if let Strictness::Relaxed = strictness {
            limits = limits.with_spare_memory();
            limits.seconds *= RELAXED_FACTOR;
        }
        Limits { seconds: self.seconds.unwrap_or(limits.seconds), ..limits }
    }

    /// A line for the header, if the language of `solution` is given more than the statement says.
    pub fn allowance(&self, solution: &Solution) -> Option<String> {
        let language = solution.program.allowance?.name;
        let Limits { seconds, megabytes, .. } = self.limits(solution, Strictness::AsTheJudge);
        let has_more_time = self.seconds.is_none() && seconds > self.settings.time_limit;
        let extra = if has_more_time { "time and memory" } else { "memory" };
        Some(format!(
            "{}: {} has {seconds} s and {megabytes} MB, with the judge's extra {extra} for {language}",
            self.problem.name,
            solution.name()
        ))
    }

    /// Judges a sample, and looks further into a failure.
    pub fn judge_sample(
        &self,
        solution: &Solution,
        input: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Judgement> {
        let limits = self.limits(solution, Strictness::AsTheJudge);
        let mut judgement = self.judge(solution, input, expected, limits)?;
        self.look_for_overflow(solution, input, &mut judgement);
        // An illegal value is "too large" as well, but then the solver refuses it too.
        if judgement.verdict == Verdict::Skipped && self.solver_refuses(input)? {
            judgement.verdict = Verdict::Crashed;
            judgement.clues += "    the solver does not take this input either\n";
        }
        if judgement.verdict.failed() {
            judgement.clues +=
                &format!("    input:\n{}", exact_excerpt(input, INPUT_LINES_SHOWN, 0));
        }
        Ok(judgement)
    }

    fn solver_refuses(&self, input: &[u8]) -> Result<bool> {
        let solver = match self.solver.get() {
            Some(solver) => solver,
            None => {
                let solver = Solution::of(&self.problem, Method::Solver)?;
                self.solver.get_or_init(|| solver)
            }
        };
        let limits = self.limits(solver, Strictness::AsTheJudge);
        Ok(self.judge(solver, input, None, limits)?.verdict == Verdict::Crashed)
    }

    /// Adds a clue to a failure in which a number overflowed. That takes another compilation.
    pub fn look_for_overflow(&self, solution: &Solution, input: &[u8], judgement: &mut Judgement) {
        if !judgement.verdict.failed() {
            return;
        }
        let limits = self.limits(solution, Strictness::AsTheJudge);
        if let Some(overflow) = solution.overflow(input, limits) {
            judgement.clues += &format!("    the likely cause is an overflow: {overflow}\n");
        }
    }

    pub fn judge(
        &self,
        solution: &Solution,
        input: &[u8],
        expected: Option<&[u8]>,
        limits: Limits,
    ) -> Result<Judgement> {
        let run = solution.program.run(input, limits)?;
        let mut verdict = verdict_by_ending(solution, &run);
        let (mut evidence, mut clues) = (String::new(), String::new());
        match (verdict, expected) {
            (Verdict::Unknown, Some(expected)) => match self.check(input, &run.stdout, expected)? {
                None => verdict = Verdict::Right,
                Some(objection) => {
                    verdict = Verdict::Wrong;
                    Objection { evidence, clues } = objection;
                }
            },
            (Verdict::Unknown, None) => evidence = excerpt(&run.stdout, 20, 0),
            (Verdict::Skipped, _) => evidence = excerpt(&run.stderr, 1, 0),
            _ => evidence = format!("    {}\n", run.ending),
        }
        // A program that crashed may not have reached the code that reads.
        if verdict.failed() && matches!(run.ending, Ending::Answered) && run.ignored_input {
            clues += "    it never read its input: is a `freopen` or an `open` left in it?\n";
        }
        if (verdict.failed() || self.is_debugging) && !run.stderr.is_empty() {
            let lines = if self.is_debugging { 500 } else { 8 };
            clues += "    on standard error:\n";
            clues += &solution.with_real_places(&excerpt(&run.stderr, lines, lines));
        }
        Ok(Judgement { run, verdict, evidence, clues })
    }

    fn check(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        match &self.checker {
            Some(checker) => checker.check(input, found, expected),
            None => {
                let Settings { tolerance, ref ignore, .. } = self.settings;
                Ok(Comparison { tolerance, ignore }.objection(expected, found))
            }
        }
    }
}

/// The verdict before any answer is looked at.
fn verdict_by_ending(solution: &Solution, run: &Run) -> Verdict {
    match run.ending {
        Ending::Answered => Verdict::Unknown,
        Ending::Failed { .. } if solution.is_reference && says_too_large(run) => Verdict::Skipped,
        Ending::Failed { .. } => Verdict::Crashed,
        Ending::TimedOut { .. } | Ending::Idled { .. } => Verdict::TooSlow,
        Ending::Outgrew { .. } => Verdict::TooBig,
        Ending::Flooded { .. } | Ending::FloodedStderr => Verdict::Wrong,
    }
}

/// Whether it refused its input as `number_in` refuses a number above the range.
fn says_too_large(run: &Run) -> bool {
    matches!(run.ending, Ending::Failed { code: Some(2), .. })
        && String::from_utf8_lossy(&run.stderr).contains("too large")
}
