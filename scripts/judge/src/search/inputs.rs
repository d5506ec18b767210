//! Makes the input of a case, with a generator or with the validator.

use crate::problem::samples::Sample;
use crate::problem::{Generators, Problem};
use crate::program::{Ending, Limits, Program, Role};
use crate::validator::{self, Made, Scale};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::thread;

/// The size of an input that the validator makes at its upper bounds.
pub const FULL: usize = usize::MAX;
/// The limits of one run of the validator.
const VALIDATOR_SECONDS: f64 = 10.0;
const VALIDATOR_MEGABYTES: u64 = 2048;
/// How many generated inputs show the validator what the problem's lines look like.
const EXAMPLES: u64 = 4;

/// Where an input comes from.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Origin {
    /// A generator, with this seed.
    Seed(u64),
    /// An index in the list of worst cases.
    Worst(usize),
    /// The validator, with this seed.
    Validator(u64),
    /// The file of the last failure, if none of those is known to have made it.
    Kept,
}

impl Origin {
    /// Whether the trusted program may never have been meant for such an input.
    pub fn is_untested(self) -> bool {
        matches!(self, Origin::Validator(_) | Origin::Kept)
    }
}

pub struct Inputs {
    pub generators: Generators,
    /// `None` if the problem has no validator.
    pub validator: Option<Result<Program>>,
    /// Small valid inputs.
    examples: Vec<Vec<u8>>,
    /// The file that keeps the input of the last failure.
    pub kept: PathBuf,
}

impl Inputs {
    /// Compiles the programs side by side. The `generator` of a flag replaces the validator too.
    pub fn of(problem: &Problem, generator: Option<&str>, samples: &[Sample]) -> Result<Inputs> {
        let typed = if generator.is_none() { problem.settings()?.validator } else { None };
        let (generators, validator) = thread::scope(|scope| {
            let validator =
                scope.spawn(|| typed.map(|typed| problem.program_of_key(Role::Validator, &typed)));
            (
                Generators::of(problem, generator),
                validator.join().expect("a compile does not panic"),
            )
        });
        let kept = problem.failed_file();
        let mut inputs = Inputs { generators: generators?, validator, examples: Vec::new(), kept };
        if inputs.has_validator() {
            for seed in 1..=EXAMPLES {
                inputs
                    .examples
                    .extend(inputs.make(Origin::Seed(seed), 1 + seed as usize)?.map(|it| it.input));
            }
            for sample in samples {
                inputs.examples.push(sample.input()?);
            }
        }
        Ok(inputs)
    }

    pub fn has_validator(&self) -> bool {
        matches!(self.validator, Some(Ok(_)))
    }

    /// `None` if there is no such generator, or if the validator finds no input.
    pub fn make(&self, origin: Origin, size: usize) -> Result<Option<Made>> {
        let input = match origin {
            Origin::Seed(seed) => self.generators.taking(seed).map(|it| it.generate(seed, size)),
            Origin::Worst(index) => self.generators.worst.get(index).map(|it| it.generate(1, size)),
            Origin::Validator(seed) => return self.run_validator(seed, size),
            Origin::Kept => {
                Some(crate::files::read_data(&self.kept).context("cannot run the last failure"))
            }
        };
        Ok(input.transpose()?.map(|input| Made { input, is_at_bounds: false }))
    }

    fn run_validator(&self, seed: u64, size: usize) -> Result<Option<Made>> {
        let Some(Ok(program)) = &self.validator else { return Ok(None) };
        let run = |arguments: &[String], input: &[u8]| {
            let arguments = Vec::from_iter(arguments.iter().map(Into::into));
            let run = program.call(
                &arguments,
                input,
                Limits::new(VALIDATOR_SECONDS, VALIDATOR_MEGABYTES),
            )?;
            let has_ended = matches!(run.ending, Ending::Answered | Ending::Failed { .. });
            Ok(has_ended.then_some(run.stdout))
        };
        let scale = if size == FULL { Scale::Full } else { Scale::Narrow(size as u64) };
        validator::make(&run, &self.examples, seed, scale)
    }

    /// These `words` and the `size`, or nothing if the generators ignore it.
    pub fn sized(&self, words: &str, size: usize) -> String {
        if self.generators.ignore_size() {
            return String::new();
        }
        format!("{words} {size}")
    }

    /// As in " at size 3, seed 7".
    pub fn describe(&self, origin: Origin, size: usize) -> String {
        let (at_size, Generators { random, worst }) =
            (self.sized(" at size", size), &self.generators);
        match origin {
            Origin::Seed(seed) => match self.generators.taking(seed) {
                Some(program) if random.len() > 1 => {
                    format!("{at_size}, seed {seed} of {}", program.name)
                }
                _ => format!("{at_size}, seed {seed}"),
            },
            Origin::Worst(_) if worst.len() == 1 => format!("{at_size}, the worst case known"),
            Origin::Worst(index) => format!("{at_size}, the worst case of {}", worst[index].name),
            Origin::Validator(seed) if size == FULL => {
                format!(" at full size, seed {seed} of the validator")
            }
            Origin::Validator(seed) => format!(" at size {size}, seed {seed} of the validator"),
            Origin::Kept => ", the input of the last failure".into(),
        }
    }
}
