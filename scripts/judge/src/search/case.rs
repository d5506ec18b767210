//! Runs the solutions on one generated input.

use super::inputs::{Inputs, Origin};
use crate::problem::Method;
use crate::program::{Limits, Role};
use crate::verdict::{Cast, CheckerFault, Judgement, Referee, Solution, Trust, Verdict};
use anyhow::Result;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::thread;

pub struct Search<'a> {
    pub cast: &'a Cast<'a>,
    pub referee: &'a Referee<'a>,
    pub trust: &'a Trust,
    pub inputs: Inputs,
    /// What `--generator` says.
    pub generator: Option<&'a str>,
    /// The largest size to generate.
    pub largest: usize,
}

/// One generated input, and what the solutions made of it.
pub struct Case {
    pub origin: Origin,
    pub size: usize,
    pub input: Vec<u8>,
    /// The trusted solution's answer, if there is one.
    pub expected: Option<Vec<u8>>,
    /// The tested solution's run, or the trusted one's if that failed.
    pub judgement: Judgement,
    /// Whose run that is.
    pub role: Role,
    /// Whether a second reference has given the expected answer too. Only a failure is confirmed.
    pub is_confirmed: bool,
}

impl Case {
    pub fn has_failed(&self) -> bool {
        self.judgement.verdict.failed()
    }
}

/// The most seconds that each solution gets, even if its limit is higher.
#[derive(Clone, Copy)]
pub struct Patience {
    /// With `None`, the trusted solution does not run.
    pub trusted: Option<f64>,
    pub tested: f64,
}

impl<'a> Search<'a> {
    /// Builds the programs side by side. The options are `--generator` and `--max-size`.
    pub fn new(
        cast: &'a Cast<'a>,
        generator: Option<&'a str>,
        max_size: Option<usize>,
    ) -> Result<Self> {
        let referee @ Referee { problem, samples, settings, .. } = cast.referee;
        let (trust, inputs) = thread::scope(|scope| {
            let inputs = scope.spawn(|| Inputs::of(problem, generator, samples));
            (cast.trust(), inputs.join().expect("a compile does not panic"))
        });
        let (inputs, trust) = (inputs?, trust?);
        let largest =
            if inputs.generators.ignore_size() { 1 } else { max_size.unwrap_or(settings.max_size) };
        Ok(Search { cast, referee, trust, inputs, generator, largest })
    }

    pub fn trusted(&self) -> Option<&'a Solution> {
        self.trust.solution()
    }

    /// The solution that the judgement of `case` is about.
    pub fn culprit(&self, case: &Case) -> &Solution {
        match self.trusted() {
            Some(trusted) if case.role == Role::Trusted => trusted,
            _ => &self.cast.tested,
        }
    }

    /// Runs the solutions on `input`. `None` if it is dropped, because it could blame a right program.
    pub fn case(
        &self,
        origin: Origin,
        size: usize,
        input: &[u8],
        patience: Patience,
    ) -> Result<Option<Case>> {
        match self.run_all(origin, size, input, patience) {
            // This is how a checker says that the expected answer is wrong.
            Err(error) if error.is::<CheckerFault>() && origin.is_untested() => Ok(None),
            outcome => outcome,
        }
    }

    fn run_all(
        &self,
        origin: Origin,
        size: usize,
        input: &[u8],
        patience: Patience,
    ) -> Result<Option<Case>> {
        let (referee, tested) = (self.referee, &self.cast.tested);
        let within =
            |limits: Limits, most: f64| Limits { seconds: limits.seconds.min(most), ..limits };
        let ask = |trusted: &Solution, expected: Option<&[u8]>, seconds: f64| {
            let limits = if origin.is_untested() {
                referee.half_limits(trusted)
            } else {
                referee.relaxed_limits(trusted)
            };
            referee.judge(trusted, input, expected, within(limits, seconds))
        };
        let case = |judgement, expected, role| Case {
            origin,
            size,
            input: input.into(),
            expected,
            judgement,
            role,
            is_confirmed: false,
        };

        let mut expected = None;
        if let (Some(trusted), Some(seconds)) = (self.trusted(), patience.trusted) {
            let judgement = ask(trusted, None, seconds)?;
            // A textbook version is meant to be slow, so that says nothing about the input.
            let is_excused =
                trusted.method() == Some(Method::Textbook) && judgement.verdict != Verdict::Crashed;
            if !judgement.verdict.failed() {
                expected = judgement.answer().map(Vec::from);
            } else if !origin.is_untested() {
                return Ok(Some(case(judgement, None, Role::Trusted)));
            } else if !is_excused {
                return Ok(None);
            }
        }
        let limits = within(referee.limits(tested), patience.tested);
        let mut case = case(
            referee.judge(tested, input, expected.as_deref(), limits)?,
            expected,
            Role::Tested,
        );

        if let (true, Some(expected), Some(seconds)) =
            (case.has_failed(), &case.expected, patience.trusted)
        {
            for witness in self.cast.witnesses() {
                let verdict = ask(witness, Some(expected), seconds)?.verdict;
                if verdict == Verdict::Wrong || verdict.failed() && origin.is_untested() {
                    return Ok(None);
                }
                case.is_confirmed |= verdict == Verdict::Right;
            }
        }
        Ok(Some(case))
    }
}

/// The inputs that have been tried. There are few small inputs, so the same ones come often.
pub type Tried = HashSet<Fingerprint>;

/// Stands for an input in a set, because an input may have many megabytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(input: &[u8]) -> Fingerprint {
        Fingerprint(BuildHasherDefault::<DefaultHasher>::default().hash_one(input))
    }
}
