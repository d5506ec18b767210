//! A problem's validator, compiled. It checks inputs, and it makes them.

use crate::fingerprint::Fingerprint;
use crate::program::{Ending, Limits, Program};
use crate::validator::{self, Made, Plan, Run, Scale, Survey, Validity};
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};

/// The limits of one run.
const SECONDS: f64 = 10.0;
const MEGABYTES: u64 = 2048;

pub struct Validator(pub(super) Program);

/// What is known about an input that the validator has made.
#[derive(Clone, Deserialize, Serialize)]
pub struct Built {
    pub is_at_bounds: bool,
    pub cases: u64,
    pub how: String,
    pub plan: Plan,
}

impl Built {
    /// The facts about `made`, and its bytes.
    pub fn split(made: Made) -> (Built, Vec<u8>) {
        let Made { input, is_at_bounds, cases, how, plan } = made;
        (Built { is_at_bounds, cases, how, plan }, input)
    }

    /// Whether it has so few cases that it may fail a program for its time or its memory.
    pub fn is_fair(&self) -> bool {
        self.cases <= validator::MOST_FAIR_CASES
    }
}

impl Validator {
    pub fn check(&self, input: &[u8]) -> Result<Validity> {
        validator::check(&|arguments, input| self.run(arguments, input), input)
    }

    /// What must be found once, before any input is made. `examples` are small valid inputs.
    pub fn survey(&self, examples: &[Vec<u8>]) -> Result<Option<Survey>> {
        let work = |run: &Run| Ok((validator::survey(run, examples)?, Vec::new()));
        Ok(self.stored_or(&examples, work)?.0)
    }

    pub fn make(
        &self,
        survey: &Survey,
        seed: u64,
        scale: Scale,
    ) -> Result<Option<(Built, Vec<u8>)>> {
        let key = (Fingerprint::of(&serde_json::to_string(survey)?), seed, scale);
        let (built, input) = self.stored_or(&key, |run| {
            let (built, input) =
                validator::make(run, survey, seed, scale)?.map(Built::split).unzip();
            Ok((built, input.unwrap_or_default()))
        })?;
        Ok(built.map(|built| (built, input)))
    }

    /// The stored result for `key`, or else that of `work`.
    fn stored_or<T: DeserializeOwned + Serialize>(
        &self,
        key: &impl Hash,
        work: impl FnOnce(&Run) -> Result<(T, Vec<u8>)>,
    ) -> Result<(T, Vec<u8>)> {
        let shelf = self.0.shelf.as_ref();
        if let Some(result) = shelf.and_then(|shelf| shelf.get(key)) {
            return Ok(result);
        }
        let was_stopped = AtomicBool::new(false);
        let (facts, bytes) = work(&|arguments, input| {
            let output = self.run(arguments, input)?;
            was_stopped.fetch_or(output.is_none(), Ordering::Relaxed);
            Ok(output)
        })?;
        // On a machine that is less busy, the result may be a better one.
        if let (Some(shelf), false) = (shelf, was_stopped.into_inner()) {
            shelf.put(key, &facts, &bytes);
        }
        Ok((facts, bytes))
    }

    /// Its standard output, or `None` if a limit stopped it.
    pub fn run(&self, arguments: &[String], input: &[u8]) -> Result<Option<Vec<u8>>> {
        let arguments = Vec::from_iter(arguments.iter().map(Into::into));
        let run = self.0.call(&arguments, input, Limits::new(SECONDS, MEGABYTES))?;
        let has_ended = matches!(run.ending, Ending::Answered | Ending::Failed { .. });
        Ok(has_ended.then_some(run.stdout))
    }
}
