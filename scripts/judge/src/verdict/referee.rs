//! Runs solutions under one problem's rules.

use super::checker::Checker;
use super::comparison::compare;
use super::judgement::{Judgement, Objection, Verdict};
use super::solution::Solution;
use crate::problem::samples::Sample;
use crate::problem::{Method, Problem, Settings};
use crate::program::{Ending, Language, Limits, Run};
use crate::terminal::excerpt;
use anyhow::Result;
use std::cell::OnceCell;

/// How many times the time limit a relaxed run has.
const RELAXED_FACTOR: f64 = 10.0;

#[derive(Clone, Copy)]
pub enum Strictness {
    AsTheJudge,
    /// For a brute force, or an input beyond the statement. It need only end.
    Relaxed,
}

pub struct Referee<'a> {
    problem: Problem<'a>,
    pub settings: Settings,
    /// What `--time-limit` says.
    seconds: Option<f64>,
    checker: Option<Checker>,
    /// Built only once a textbook version skips a sample.
    solver: OnceCell<Solution>,
}

impl<'a> Referee<'a> {
    pub fn new(problem: &Problem<'a>, seconds: Option<f64>) -> Result<Referee<'a>> {
        let settings = problem.settings()?;
        let checker = Checker::of(problem, &settings)?;
        Ok(Referee { problem: *problem, settings, seconds, checker, solver: OnceCell::new() })
    }

    pub fn limits(&self, solution: &Solution, strictness: Strictness) -> Limits {
        let stated = Limits::new(self.settings.time_limit, self.settings.memory_limit.into());
        let mut limits = solution.program.language.allowance(stated);
        if let Strictness::Relaxed = strictness {
            limits = limits.with_spare_memory();
            limits.seconds *= RELAXED_FACTOR;
        }
        Limits { seconds: self.seconds.unwrap_or(limits.seconds), ..limits }
    }

    /// A line for the header, if the language of `solution` is given more than the statement says.
    pub fn allowance(&self, solution: &Solution) -> Option<String> {
        let language = solution.program.language;
        if language == Language::Native {
            return None;
        }
        let Limits { seconds, megabytes, .. } = self.limits(solution, Strictness::AsTheJudge);
        let extra = if self.seconds.is_some() { "memory" } else { "time and memory" };
        Some(format!(
            "{}: {} has {seconds} s and {megabytes} MB, with the judge's extra {extra} for {language:?}",
            self.problem.name,
            solution.name()
        ))
    }

    /// Judges a sample, and looks further into a failure.
    pub fn judge_sample(&self, solution: &Solution, sample: &Sample) -> Result<Judgement> {
        let (input, expected) = (sample.input()?, sample.answer()?);
        let mut judgement =
            self.judge(solution, &input, expected.as_deref(), Strictness::AsTheJudge)?;
        self.look_for_overflow(solution, &input, &mut judgement);
        // An illegal value is "too large" as well, but then the solver refuses it too.
        if judgement.verdict == Verdict::Skipped && self.solver_refuses(&input)? {
            judgement.verdict = Verdict::Crashed;
            judgement.clues += "    the solver does not take this input either\n";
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
        Ok(self.judge(solver, input, None, Strictness::AsTheJudge)?.verdict == Verdict::Crashed)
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
        strictness: Strictness,
    ) -> Result<Judgement> {
        let run = solution.program.run(input, self.limits(solution, strictness))?;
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
        if verdict.failed() && run.ignored_input {
            clues += "    it never read its input: is a `freopen` or an `open` left in it?\n";
        }
        if verdict.failed() && !run.stderr.is_empty() {
            clues += "    on standard error:\n";
            clues += &solution.with_real_places(&excerpt(&run.stderr, 8, 8));
        }
        Ok(Judgement { run, verdict, evidence, clues })
    }

    fn check(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        match &self.checker {
            Some(checker) => checker.check(input, found, expected),
            None => Ok(compare(expected, found, self.settings.tolerance)),
        }
    }
}

/// The verdict before any answer is looked at.
fn verdict_by_ending(solution: &Solution, run: &Run) -> Verdict {
    match run.ending {
        Ending::Answered => Verdict::Unknown,
        Ending::Failed { .. } if solution.is_textbook() && says_too_large(run) => Verdict::Skipped,
        Ending::Failed { .. } => Verdict::Crashed,
        Ending::TimedOut { .. } | Ending::Idled { .. } => Verdict::TooSlow,
        Ending::Outgrew { .. } => Verdict::TooBig,
        Ending::Flooded { .. } => Verdict::Wrong,
    }
}

/// Whether it refused its input as `number_in` refuses a number above the range.
fn says_too_large(run: &Run) -> bool {
    matches!(run.ending, Ending::Failed { code: Some(2), .. })
        && String::from_utf8_lossy(&run.stderr).contains("too large")
}
