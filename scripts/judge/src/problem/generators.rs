//! The programs that make a problem's inputs: its generators, and those of its worst cases.

use super::definition::{Problem, GENERATE, WORST};
use super::settings::Programs;
use crate::program::{Program, Role};
use anyhow::{ensure, Result};
use itertools::Itertools;

pub struct Generators {
    random: Vec<Program>,
    worst: Vec<Program>,
    /// Whether they all come from testcase.ac, whose generators take only a seed.
    pub ignore_size: bool,
}

/// Which input is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The generators take the seeds in turn, so a seed is enough to repeat an input.
    Seed(u64),
    /// An index in the list of worst cases.
    Worst(usize),
}

impl Generators {
    /// Compiles the problem's generators. `replacement` is the program of `--generator`.
    pub fn of(problem: &Problem, replacement: Option<&str>) -> Result<Generators> {
        let (settings, role) = (problem.settings()?, Role::Generator);
        let of_key = |programs: &Programs| -> Result<Vec<Program>> {
            programs.list().iter().map(|typed| problem.program_of_key(role, typed)).try_collect()
        };
        let random = match (replacement, &settings.generator) {
            (Some(typed), _) => vec![problem.program_of_flag(role, typed)?],
            (None, Some(programs)) => of_key(programs)?,
            (None, None) if problem.has(WORST) && !problem.has(GENERATE) => Vec::new(),
            // Without the example, this fails and says what to add.
            (None, None) => vec![problem.program(GENERATE, role, "the generator")?],
        };
        let worst = match &settings.worst {
            Some(programs) => of_key(programs)?,
            None if problem.has(WORST) => {
                vec![problem.program(WORST, role, "the `worst` example")?]
            }
            None => Vec::new(),
        };
        ensure!(random.len() + worst.len() > 0, "{}'s `generator` is an empty list", problem.name);
        let ignore_size = random.iter().chain(&worst).all(|it| Problem::is_import(&it.name));
        Ok(Generators { random, worst, ignore_size })
    }

    pub fn has_random(&self) -> bool {
        !self.random.is_empty()
    }

    pub fn worst_count(&self) -> usize {
        self.worst.len()
    }

    pub fn input(&self, origin: Origin, size: usize) -> Result<Vec<u8>> {
        match origin {
            Origin::Seed(seed) => self.taking(seed).generate(seed, size),
            Origin::Worst(index) => self.worst[index].generate(1, size),
        }
    }

    /// As in "seed 7".
    pub fn describe(&self, origin: Origin) -> String {
        match origin {
            Origin::Seed(seed) if self.random.len() == 1 => format!("seed {seed}"),
            Origin::Seed(seed) => format!("seed {seed} of {}", self.taking(seed).name),
            Origin::Worst(_) if self.worst.len() == 1 => "the worst case known".into(),
            Origin::Worst(index) => format!("the worst case of {}", self.worst[index].name),
        }
    }

    fn taking(&self, seed: u64) -> &Program {
        &self.random[(seed.wrapping_sub(1) % self.random.len() as u64) as usize]
    }
}
