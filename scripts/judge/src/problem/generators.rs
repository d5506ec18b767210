//! The programs that make a problem's inputs: its generators, and those of its worst cases.

use super::definition::{Companion, Problem, GENERATE, WORST};
use super::settings::Programs;
use crate::files::{with_lf, MOST_INPUT_BYTES};
use crate::program::{Ending, Limits, Program, Role, SERVICE_SECONDS};
use anyhow::{ensure, Result};
use std::ffi::OsString;
use std::thread;

/// How many are compiled side by side. A compiler may take 300 MB.
const MOST_AT_ONCE: usize = 4;
const STACK_MEGABYTES: u64 = 256;

pub struct Generators {
    pub random: Vec<Generator>,
    pub worst: Vec<Generator>,
}

pub struct Generator {
    program: Program,
    takes: Arguments,
}

#[derive(Clone, Copy, PartialEq)]
enum Arguments {
    SeedAndSize,
    /// A `generator*` of testcase.ac. It may take a second argument for something else.
    Seed,
    /// A `singlegen*` of testcase.ac.
    Nothing,
}

impl Generator {
    pub fn name(&self) -> &str {
        &self.program.name
    }

    /// What it prints for `seed` and `size`.
    pub fn generate(&self, seed: u64, size: usize) -> Result<Vec<u8>> {
        let (numbers, on) = match self.takes {
            Arguments::SeedAndSize => {
                (vec![seed, size as u64], format!(" on seed {seed}, size {size}"))
            }
            Arguments::Seed => (vec![seed], format!(" on seed {seed}")),
            Arguments::Nothing => (Vec::new(), String::new()),
        };
        let arguments = Vec::from_iter(numbers.iter().map(|it| OsString::from(it.to_string())));
        let mut limits = Limits::new(SERVICE_SECONDS, STACK_MEGABYTES).with_spare_memory();
        limits.output_bytes = MOST_INPUT_BYTES;
        let program = &self.program;
        let run =
            program.stored_or(&arguments, limits, || program.call(&arguments, b"", limits))?;
        ensure!(run.ending == Ending::Answered, "{} failed{on}: {}", program.name, run.complaint());
        Ok(with_lf(run.stdout))
    }
}

impl Generators {
    /// Compiles the problem's generators. `replacement` is the program of `--generator`.
    pub fn of(problem: &Problem, replacement: Option<&str>) -> Result<Generators> {
        let settings = problem.settings()?;
        let random = match replacement {
            Some(typed) => vec![own(problem.program_of_flag(Role::Generator, typed)?)],
            None => match &settings.generator {
                Some(key) => of_key(problem, key, Arguments::Seed)?,
                None => of_example(problem, GENERATE, "the generator")?,
            },
        };
        let worst = match &settings.worst {
            Some(key) => of_key(problem, key, Arguments::Nothing)?,
            None => of_example(problem, WORST, "the `worst` example")?,
        };
        Ok(Generators { random, worst })
    }

    /// Whether none of them takes a size.
    pub fn ignore_size(&self) -> bool {
        self.random.iter().chain(&self.worst).all(|it| it.takes != Arguments::SeedAndSize)
    }

    /// The generators take the seeds in turn, so a seed is enough to repeat an input.
    pub fn taking(&self, seed: u64) -> Option<&Generator> {
        let index = seed.wrapping_sub(1).checked_rem(self.random.len() as u64)?;
        self.random.get(index as usize)
    }
}

fn own(program: Program) -> Generator {
    Generator { program, takes: Arguments::SeedAndSize }
}

fn of_example(problem: &Problem, example: Companion, name: &str) -> Result<Vec<Generator>> {
    if !problem.has(example) {
        return Ok(Vec::new());
    }
    Ok(vec![own(problem.program(example, Role::Generator, name)?)])
}

/// The programs of a `key`. Those from testcase.ac take the arguments `if_imported`.
fn of_key(problem: &Problem, key: &Programs, if_imported: Arguments) -> Result<Vec<Generator>> {
    let compile = |typed: &str| {
        let program = problem.program_of_key(Role::Generator, typed)?;
        anyhow::Ok(match problem.imported_file(typed) {
            Some(_) => Generator { program, takes: if_imported },
            None => own(program),
        })
    };
    let mut generators = Vec::new();
    for group in key.list().chunks(MOST_AT_ONCE) {
        thread::scope(|scope| {
            let compiles = Vec::from_iter(group.iter().map(|typed| scope.spawn(|| compile(typed))));
            for compile in compiles {
                generators.push(compile.join().expect("a compile does not panic")?);
            }
            anyhow::Ok(())
        })?;
    }
    Ok(generators)
}
