//! Makes an input, with a generator or with the validator.

use crate::problem::{Built, Generators};
use crate::validator::{Made, Run, Scale, Survey};
use crate::verdict::{Input, Origin, Referee};
use anyhow::Result;
use std::sync::OnceLock;
use std::thread;

/// How many generated inputs show the validator what the problem's lines look like.
const EXAMPLES: u64 = 4;

pub struct Inputs<'a> {
    referee: &'a Referee<'a>,
    pub generators: Generators,
    /// What `--generator` says. That program replaces the validator too.
    pub replacement: Option<&'a str>,
    survey: OnceLock<Option<Survey>>,
}

impl<'a> Inputs<'a> {
    /// Compiles the programs side by side.
    pub fn of(referee: &'a Referee<'a>, replacement: Option<&'a str>) -> Result<Inputs<'a>> {
        let generators = thread::scope(|scope| {
            if replacement.is_none() {
                scope.spawn(|| referee.validator());
            }
            Generators::of(&referee.problem, replacement)
        })?;
        Ok(Inputs { referee, generators, replacement, survey: OnceLock::new() })
    }

    pub fn has_validator(&self) -> bool {
        self.replacement.is_none() && matches!(self.referee.validator(), Some(Ok(_)))
    }

    /// `None` if there is no such generator, or if the validator finds no input.
    pub fn make(&self, origin: Origin) -> Result<Option<Input>> {
        let Origin::Validator { seed, scale } = origin else {
            return Ok(generate(&self.generators, origin)?.map(|bytes| Input::new(origin, bytes)));
        };
        let (Some(Ok(validator)), Some(survey)) = (self.referee.validator(), self.survey()?) else {
            return Ok(None);
        };
        Ok(validator.make(survey, seed, scale)?.map(|made| built_input(origin, made)))
    }

    /// The input that `work` makes with the validator. It is not stored, because it is used once.
    pub fn build(
        &self,
        work: impl FnOnce(&Run, &Survey) -> Result<Option<Made>>,
    ) -> Result<Option<Input>> {
        let (Some(Ok(validator)), Some(survey)) = (self.referee.validator(), self.survey()?) else {
            return Ok(None);
        };
        let made = work(&|arguments, input| validator.run(arguments, input), survey)?;
        Ok(made.map(Built::split).map(|made| built_input(Origin::Searched, made)))
    }

    /// What the validator must know to make inputs, if it can make any.
    pub fn survey(&self) -> Result<Option<&Survey>> {
        if let Some(survey) = self.survey.get() {
            return Ok(survey.as_ref());
        }
        let Some(Ok(validator)) = self.referee.validator() else { return Ok(None) };
        let mut examples = Vec::new();
        for seed in 1..=EXAMPLES {
            let origin = Origin::Generator { seed, size: 1 + seed as usize };
            examples.extend(generate(&self.generators, origin)?);
        }
        for sample in &self.referee.samples {
            examples.push(sample.input()?);
        }
        let survey = validator.survey(&examples)?;
        Ok(self.survey.get_or_init(|| survey).as_ref())
    }

    /// These `words` and the `size`, or nothing if the generators ignore it.
    pub fn sized(&self, words: &str, size: usize) -> String {
        if self.generators.ignore_size() {
            return String::new();
        }
        format!("{words} {size}")
    }

    /// As in " at size 3, seed 7".
    pub fn describe(&self, origin: Origin) -> String {
        let Generators { random, worst } = &self.generators;
        let at_size = |size| self.sized(" at size", size);
        match origin {
            Origin::Generator { seed, size } => match self.generators.taking(seed) {
                Some(generator) if random.len() > 1 => {
                    format!("{}, seed {seed} of {}", at_size(size), generator.name())
                }
                _ => format!("{}, seed {seed}", at_size(size)),
            },
            Origin::Worst { size, .. } if worst.len() == 1 => {
                format!("{}, the worst case known", at_size(size))
            }
            Origin::Worst { index, size } => {
                format!("{}, the worst case of {}", at_size(size), worst[index].name())
            }
            Origin::Validator { seed, scale: Scale::Full } => {
                format!(" at full size, seed {seed} of the validator")
            }
            Origin::Validator { seed, scale: Scale::Narrow(reach) } => {
                format!(" at size {reach}, seed {seed} of the validator")
            }
            Origin::Searched => " in the search for slower inputs".into(),
            Origin::File | Origin::LastFailure => String::new(),
        }
    }
}

fn built_input(origin: Origin, (built, bytes): (Built, Vec<u8>)) -> Input {
    Input { built: Some(built), ..Input::new(origin, bytes) }
}

/// The input of this `origin`, if one of the `generators` makes it.
pub fn generate(generators: &Generators, origin: Origin) -> Result<Option<Vec<u8>>> {
    match origin {
        Origin::Generator { seed, size } => {
            generators.taking(seed).map(|it| it.generate(seed, size))
        }
        Origin::Worst { index, size } => generators.worst.get(index).map(|it| it.generate(1, size)),
        _ => None,
    }
    .transpose()
}
