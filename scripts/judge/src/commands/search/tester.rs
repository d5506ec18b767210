//! Runs the solutions on one generated input.

use crate::problem::{Generators, Origin};
use crate::verdict::{Judgement, Referee, Solution, Strictness};
use anyhow::Result;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

pub struct Tester<'a> {
    pub referee: &'a Referee<'a>,
    pub generators: Generators,
    /// Without one, no answers are compared.
    pub trusted: Option<&'a Solution>,
    pub suspect: &'a Solution,
    /// Whether the problem's author has said, with `generated-tests`, that `trusted` is right.
    pub is_vouched_for: bool,
    /// The largest size to generate.
    pub largest: usize,
    /// Whether reports name the size. It means nothing if the generator ignores it.
    pub shows_size: bool,
    /// The `stress` options that name these programs, each with its value if it was given.
    pub options: Vec<(&'static str, &'a Option<String>)>,
}

/// One generated input, and what the solutions made of it.
pub struct Case {
    pub origin: Origin,
    pub size: usize,
    pub input: Vec<u8>,
    /// The trusted solution's answer, if there is one.
    pub expected: Option<Vec<u8>>,
    /// The suspect's run, or the trusted solution's if that failed.
    pub judgement: Judgement,
    pub has_trusted_failed: bool,
}

impl Tester<'_> {
    /// What a sentence calls the trusted solution.
    pub fn trusted_title(&self) -> &str {
        match self.trusted {
            None => "nothing",
            Some(trusted) if trusted.bundle.is_none() => trusted.name(),
            Some(trusted) if trusted.is_reference => "the textbook version",
            Some(_) => "the solver",
        }
    }

    /// The solution that the judgement of `case` is about.
    pub fn culprit(&self, case: &Case) -> &Solution {
        match self.trusted {
            Some(trusted) if case.has_trusted_failed => trusted,
            _ => self.suspect,
        }
    }

    /// Runs the solutions on `input`. One that is still running at the `deadline` is too slow.
    pub fn case(
        &self,
        origin: Origin,
        size: usize,
        input: &[u8],
        deadline: Option<Instant>,
    ) -> Result<Case> {
        let judge = |solution: &Solution, expected: Option<&[u8]>| {
            let strictness =
                if solution.is_reference { Strictness::Relaxed } else { Strictness::AsTheJudge };
            let mut limits = self.referee.limits(solution, strictness);
            if let Some(deadline) = deadline {
                let left = deadline.saturating_duration_since(Instant::now());
                limits.seconds = limits.seconds.min(left.as_secs_f64());
            }
            self.referee.judge(solution, input, expected, limits)
        };
        let trusted = self.trusted.map(|trusted| judge(trusted, None)).transpose()?;
        let expected = trusted.as_ref().and_then(Judgement::answer).map(Vec::from);
        let (judgement, has_trusted_failed) = match trusted {
            Some(trusted) if trusted.verdict.failed() => (trusted, true),
            _ => (judge(self.suspect, expected.as_deref())?, false),
        };
        Ok(Case { origin, size, input: input.into(), expected, judgement, has_trusted_failed })
    }
}

/// The inputs that have been tried. There are few small inputs, so the same ones come often.
#[derive(Default)]
pub struct Tried(HashSet<u64>);

impl Tried {
    /// Adds `input`, and returns whether it is new.
    pub fn insert(&mut self, input: &[u8]) -> bool {
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        self.0.insert(hasher.finish())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
