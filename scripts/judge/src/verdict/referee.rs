//! Runs a solution under one problem's limits, and gives it a verdict.

use super::checker::Checker;
use super::comparison::Comparison;
use super::judgement::{Judgement, Objection, Verdict};
use super::solution::Solution;
use crate::problem::samples::{self, Sample};
use crate::problem::{Method, Problem, Settings, Validator};
use crate::program::{Ending, Limits, Role, Run};
use crate::terminal::{excerpt, size, toolkit};
use crate::validator::Validity;
use anyhow::Result;
use memchr::memmem;
use shell_words::quote;
use std::sync::OnceLock;

/// How many times the time limit a relaxed run has.
const RELAXED_FACTOR: f64 = 10.0;
/// How long a trusted program may take, where its answer is not worth a long wait.
pub const PATIENCE_SECONDS: f64 = 1.0;

/// What `--time-limit` and `--memory-limit` say.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
}

pub struct Referee<'a> {
    pub problem: Problem<'a>,
    pub settings: Settings,
    pub samples: Vec<Sample>,
    pub overrides: Overrides,
    checker: Option<Checker>,
    validator: OnceLock<Result<Validator>>,
    /// Whether to show standard error after every run, and to show more of it.
    pub is_debugging: bool,
}

impl<'a> Referee<'a> {
    pub fn new(problem: &Problem<'a>, overrides: Overrides) -> Result<Referee<'a>> {
        let (settings, samples) = (problem.settings()?, samples::list(problem)?);
        let (checker, problem) = (Checker::of(problem, &settings)?, problem.clone());
        let validator = OnceLock::new();
        Ok(Referee {
            problem,
            settings,
            samples,
            overrides,
            checker,
            validator,
            is_debugging: false,
        })
    }

    /// What the judge gives to `solution`.
    pub fn limits(&self, solution: &Solution) -> Limits {
        let mut limits = Limits::new(self.settings.time_limit, self.settings.memory_limit.into());
        if let Some(allowance) = solution.program.allowance {
            limits = allowance.added_to(limits);
        }
        if !self.settings.extra_time {
            limits.seconds = self.settings.time_limit;
        }
        let Overrides { seconds, megabytes } = self.overrides;
        Limits::new(seconds.unwrap_or(limits.seconds), megabytes.unwrap_or(limits.megabytes))
    }

    /// For a brute force, or an input beyond the statement. It need only end.
    pub fn relaxed_limits(&self, solution: &Solution) -> Limits {
        let mut limits = self.limits(solution);
        if solution.program.role == Role::Trusted || self.overrides.megabytes.is_none() {
            limits = limits.with_spare_memory();
        }
        let seconds = limits.seconds.max(RELAXED_FACTOR * self.settings.time_limit);
        Limits { seconds: self.overrides.seconds.unwrap_or(seconds), ..limits }
    }

    /// A reference that needs more than this for an input was not written for inputs like it.
    pub fn half_limits(&self, solution: &Solution) -> Limits {
        let limits = self.limits(solution);
        Limits { seconds: limits.seconds / 2.0, ..limits }
    }

    /// A line for the header, if the language of `solution` has limits of its own.
    pub fn allowance(&self, solution: &Solution) -> Result<Option<String>> {
        let Some(allowance) = solution.program.allowance else { return Ok(None) };
        let limits @ Limits { seconds, megabytes, .. } = self.limits(solution);
        let (problem, name, language) = (&self.problem.name, solution.name(), allowance.name);
        let mut line = format!("{problem}: {name} has {seconds} s and {megabytes} MB");
        let has_more_time = self.overrides.seconds.is_none() && seconds > self.settings.time_limit;
        match (has_more_time, self.overrides.megabytes) {
            (true, None) => {
                line += &format!(", with the judge's extra time and memory for {language}")
            }
            (true, Some(_)) => line += &format!(", with the judge's extra time for {language}"),
            (false, None) => line += &format!(", with the judge's extra memory for {language}"),
            (false, Some(_)) => {}
        }
        if let bytes @ 1.. = solution.program.free_bytes(limits)? {
            line += &format!(". The {} of an empty program do not count", size(bytes));
        }
        Ok(Some(line))
    }

    /// The problem's validator, if it has one. It is compiled when it is first needed.
    pub fn validator(&self) -> Option<&Result<Validator>> {
        let typed = self.settings.validator.as_ref()?;
        Some(self.validator.get_or_init(|| self.problem.validator(typed)))
    }

    /// What the validator says of `input`, if the problem has one.
    pub fn validity(&self, input: &[u8]) -> Result<Option<Validity>> {
        match self.validator() {
            None => Ok(None),
            Some(Ok(validator)) => validator.check(input).map(Some),
            Some(Err(_)) => Ok(Some(Validity::Unknown)),
        }
    }

    pub fn solver_refuses(&self, input: &[u8]) -> Result<bool> {
        let solver = Solution::own(&self.problem, Method::Solver, Role::Tested)?;
        Ok(self.judge(&solver, input, None, self.limits(&solver))?.verdict == Verdict::Crashed)
    }

    /// Lines that say what to try after this `judgement` of the tested `solution`.
    pub fn advice(&self, solution: &Solution, judgement: &Judgement) -> String {
        let Run { ending, stderr, .. } = &judgement.run;
        let reason = match ending {
            Ending::TimedOut { .. } => "is often faster",
            Ending::Failed { .. } if memmem::find(stderr, b"RecursionError").is_some() => {
                "allows deeper recursion"
            }
            Ending::Outgrew { .. } => {
                return "some problems give a language more memory. If the statement says so, \
                        use --memory-limit MB\n"
                    .into();
            }
            _ => return String::new(),
        };
        let Some(command) = &solution.program.with_pypy else { return String::new() };
        let (toolkit, problem, command) = (toolkit(), quote(&self.problem.called), quote(command));
        format!("the judge also offers PyPy, which {reason}: {toolkit} test {problem} --against {command}\n")
    }

    /// Adds a clue to a failure in which a number overflowed. That takes another compilation.
    pub fn look_for_overflow(&self, solution: &Solution, input: &[u8], judgement: &mut Judgement) {
        if let Some((_, overflow)) = solution.overflow([input], self.limits(solution)) {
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
        let run = || solution.program.run(input, limits);
        let run = match solution.program.role {
            Role::Trusted => solution.program.stored_or(&input, limits, run)?,
            _ => run()?,
        };
        let mut verdict = verdict_by_ending(solution, &run);
        let (mut evidence, mut clues) = (String::new(), String::new());
        match (verdict, expected) {
            (Verdict::Unknown, Some(expected)) => match self.check(input, &run.stdout, expected)? {
                None => verdict = Verdict::Right,
                Some(objection) => Objection { verdict, evidence, clues } = objection,
            },
            (Verdict::Unknown, None) => evidence = excerpt(&run.stdout, 20, 0),
            (Verdict::Skipped, _) => evidence = excerpt(&run.stderr, 1, 0),
            (Verdict::TooBig, _) => {
                let used = run.memory.map_or("more".into(), size);
                evidence = format!("    it used {used}, and {}\n", run.ending);
            }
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

    /// Whether the checker fails on the `expected` answer itself.
    pub fn breaks_checker(&self, input: &[u8], expected: &[u8]) -> Result<bool> {
        let objection = self.check(input, expected, expected)?;
        Ok(objection.is_some_and(|objection| objection.verdict == Verdict::Undecided))
    }

    /// What speaks against the output `found`, if anything.
    pub fn check(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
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
        Ending::Failed { .. } if solution.may_refuse() && says_too_large(run) => Verdict::Skipped,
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
