//! Runs a problem's checker: a program that decides if an answer is right, as in testlib.

use super::judgement::Objection;
use crate::problem::{Problem, Settings, CHECKER};
use crate::program::{interpreter_errors, Ending, Limits, Program, Recipe};
use crate::terminal::excerpt;
use crate::workspace::folder_of;
use anyhow::{anyhow, Context, Result};
use std::path::PathBuf;

/// A checker has this many times the problem's time limit, and a second at least.
const TIME_FACTOR: f64 = 5.0;
/// What a shell prints when it cannot run a script.
const SHELL_ERRORS: [&str; 3] =
    ["sh: 0: cannot open", ": Syntax error: ", ": syntax error near unexpected token"];

pub struct Checker {
    program: Program,
    limits: Limits,
}

impl Checker {
    /// The problem's checker, compiled, if it has one.
    pub fn of(problem: &Problem, settings: &Settings) -> Result<Option<Checker>> {
        let program = match &settings.checker {
            Some(typed) => Recipe::parse(typed, folder_of(problem.package))
                .and_then(|recipe| recipe.prepare(Some(&problem.workspace.cache()))),
            None if problem.has(CHECKER) => problem.program(CHECKER, "checker"),
            None => return Ok(None),
        };
        // As a new error, since a checker that does not compile is nobody's verdict.
        let program = program.map_err(|error| anyhow!("{}'s checker: {error:#}", problem.name))?;
        let seconds = (TIME_FACTOR * settings.time_limit).max(1.0);
        let limits = Limits::new(seconds, settings.memory_limit.into()).with_spare_memory();
        Ok(Some(Checker { program, limits }))
    }

    /// What the checker has against `found`, if anything.
    pub fn check(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        let failed = || "the checker itself failed";
        let mut files = Vec::new();
        for (name, bytes) in [("input", input), ("output", found), ("answer", expected)] {
            files.push(self.program.write(name, bytes)?.into());
        }
        let run = self.program.call(&files, self.limits).with_context(failed)?;
        let said = String::from_utf8_lossy(&run.stderr);
        // Interpreters report their own failures with the exit statuses that mean "wrong".
        let has_died = interpreter_errors().chain(SHELL_ERRORS).any(|words| said.contains(words));
        match run.ending {
            Ending::Answered => Ok(None),
            Ending::Failed { code: Some(1 | 2), .. } if !has_died => {
                let clues = format!("    the checker says:\n{}", excerpt(&run.stderr, 10, 0));
                Ok(Some(Objection { evidence: String::new(), clues }))
            }
            _ => Err(anyhow!(run.complaint()).context(failed())),
        }
    }
}

/// The files that the problem's `checker` key may name.
pub fn files(problem: &Problem) -> Vec<PathBuf> {
    let Ok(Settings { checker: Some(typed), .. }) = problem.settings() else { return Vec::new() };
    let recipe = Recipe::parse(&typed, folder_of(problem.package));
    recipe.map(|recipe| recipe.files()).unwrap_or_default()
}
