//! Which problems and programs a command is for.

use crate::problem::{catalogue, Companion, Method, Problem, TEXTBOOK};
use crate::program::Recipe;
use crate::status::Status;
use crate::terminal::note;
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use std::path::Path;

/// The problems called `names`. For no name it is all of them, less any that lack what is `needed`.
pub fn chosen<'a>(
    workspace: &'a Workspace,
    names: &[String],
    needed: Option<Companion>,
) -> Result<Vec<Problem<'a>>> {
    let mut problems = catalogue::several(workspace, names)?;
    let ([], Some(needed)) = (names, needed) else { return Ok(problems) };
    // If none has it, each is told what to add.
    if problems.iter().any(|problem| problem.has(needed)) {
        for problem in problems.extract_if(.., |problem| !problem.has(needed)) {
            note(format!("{}: left out, for it has no `{}` program", problem.name, needed.name));
        }
    }
    Ok(problems)
}

/// What `--textbook` chooses: the method, and the companion that a problem needs for it.
pub fn method(textbook: bool) -> (Method, Option<Companion>) {
    if textbook {
        (Method::Textbook, Some(TEXTBOOK))
    } else {
        (Method::Solver, None)
    }
}

/// What `--against` names.
pub fn against(typed: Option<&str>) -> Result<Option<Recipe>> {
    typed.map(|typed| Recipe::parse(typed, Path::new("."))).transpose()
}

/// Does `work` for each problem. One failure does not stop the rest.
pub fn each(problems: &[Problem], work: impl Fn(&Problem) -> Result<Status>) -> Status {
    problems.iter().map(|problem| Status::of(work(problem))).fold(Status::Well, Status::max)
}

/// Refuses an `option` that makes sense for one problem only.
pub fn only_one(problems: &[Problem], option: &str) -> Result<()> {
    let names = catalogue::listed(problems);
    ensure!(problems.len() == 1, "{option} is for one problem: name one of {names}");
    Ok(())
}
