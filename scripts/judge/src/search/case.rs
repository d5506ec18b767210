//! Runs the solutions on one generated input.

use crate::problem::{Generators, Origin};
use crate::program::{Limits, Role};
use crate::verdict::{Cast, Judgement, Referee, Solution, Trust};
use anyhow::Result;
use std::collections::HashSet;
use std::hash::BuildHasher;

pub struct Search<'a> {
    pub cast: &'a Cast<'a>,
    pub referee: &'a Referee<'a>,
    pub trust: &'a Trust,
    pub generators: Generators,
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
}

/// The most seconds that each solution gets, even if its limit is higher.
#[derive(Clone, Copy)]
pub struct Patience {
    /// With `None`, the trusted solution does not run.
    pub trusted: Option<f64>,
    pub tested: f64,
}

impl<'a> Search<'a> {
    /// Builds the programs. The options are `--generator` and `--max-size`.
    pub fn new(
        cast: &'a Cast<'a>,
        generator: Option<&'a str>,
        max_size: Option<usize>,
    ) -> Result<Self> {
        let referee = cast.referee;
        let generators = Generators::of(&referee.problem, generator)?;
        let largest =
            if generators.ignore_size { 1 } else { max_size.unwrap_or(referee.settings.max_size) };
        Ok(Search { cast, referee, trust: cast.trust()?, generators, generator, largest })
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

    /// Runs the solutions on `input`.
    pub fn case(
        &self,
        origin: Origin,
        size: usize,
        input: &[u8],
        patience: Patience,
    ) -> Result<Case> {
        let (referee, tested) = (self.referee, &self.cast.tested);
        let within =
            |limits: Limits, most: f64| Limits { seconds: limits.seconds.min(most), ..limits };
        let case = |judgement, expected, role| Case {
            origin,
            size,
            input: input.into(),
            expected,
            judgement,
            role,
        };
        let mut expected = None;
        if let (Some(trusted), Some(seconds)) = (self.trusted(), patience.trusted) {
            let limits = within(referee.relaxed_limits(trusted), seconds);
            let judgement = referee.judge(trusted, input, None, limits)?;
            if judgement.verdict.failed() {
                return Ok(case(judgement, None, Role::Trusted));
            }
            expected = judgement.answer().map(Vec::from);
        }
        let limits = within(referee.limits(tested), patience.tested);
        let judgement = referee.judge(tested, input, expected.as_deref(), limits)?;
        Ok(case(judgement, expected, Role::Tested))
    }
}

/// The inputs that have been tried. There are few small inputs, so the same ones come often.
#[derive(Default)]
pub struct Tried(HashSet<u64>);

impl Tried {
    /// Adds `input`, and returns whether it is new.
    pub fn insert(&mut self, input: &[u8]) -> bool {
        self.0.insert(self.0.hasher().hash_one(input))
    }

    pub fn contains(&self, input: &[u8]) -> bool {
        self.0.contains(&self.0.hasher().hash_one(input))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
