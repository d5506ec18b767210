//! The programs that make a problem's inputs: its generators, and those of its worst cases.

use super::definition::{Companion, Problem, GENERATE, WORST};
use super::settings::Programs;
use crate::program::{Program, Role};
use anyhow::Result;
use std::thread;

/// How many are compiled side by side. A compiler may take 300 MB.
const MOST_AT_ONCE: usize = 4;

#[derive(Default)]
pub struct Generators {
    pub random: Vec<Program>,
    pub worst: Vec<Program>,
}

impl Generators {
    /// Compiles the problem's generators. `replacement` is the program of `--generator`.
    pub fn of(problem: &Problem, replacement: Option<&str>) -> Result<Generators> {
        let settings = problem.settings()?;
        let random = match replacement {
            Some(typed) => vec![problem.program_of_flag(Role::Generator, typed)?],
            None => compile(problem, &settings.generator, GENERATE, "the generator")?,
        };
        let worst = compile(problem, &settings.worst, WORST, "the `worst` example")?;
        Ok(Generators { random, worst })
    }

    /// Whether they all come from testcase.ac, whose generators take only a seed.
    pub fn ignore_size(&self) -> bool {
        self.random.iter().chain(&self.worst).all(|it| Problem::is_import(&it.name))
    }

    /// The generators take the seeds in turn, so a seed is enough to repeat an input.
    pub fn taking(&self, seed: u64) -> Option<&Program> {
        let index = seed.wrapping_sub(1).checked_rem(self.random.len() as u64)?;
        self.random.get(index as usize)
    }
}

/// The programs of a `key`, or else the `example`, if there is one.
fn compile(
    problem: &Problem,
    key: &Option<Programs>,
    example: Companion,
    name: &str,
) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    match key {
        None if problem.has(example) => {
            programs.push(problem.program(example, Role::Generator, name)?)
        }
        None => {}
        Some(key) => {
            for group in key.list().chunks(MOST_AT_ONCE) {
                let built: Result<Vec<_>> = thread::scope(|scope| {
                    let start =
                        |typed| scope.spawn(move || problem.program_of_key(Role::Generator, typed));
                    let compiles = Vec::from_iter(group.iter().map(String::as_str).map(start));
                    compiles
                        .into_iter()
                        .map(|it| it.join().expect("a compile does not panic"))
                        .collect()
                });
                programs.extend(built?);
            }
        }
    }
    Ok(programs)
}
