//! Selects the problems and programs that a command works on.

use crate::problem::{catalogue, Companion, Problem};
use crate::status::Status;
use crate::terminal::note;
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use itertools::Itertools;

/// The problems called `names`. For no name it is all that have the `needed` companion.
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
            note(format!("{}: skipped, because it has no `{}` program", problem.name, needed.name));
        }
    }
    Ok(problems)
}

/// Does `work` for each problem. One failure does not stop the rest.
pub fn each(problems: &[Problem], work: impl Fn(&Problem) -> Result<Status>) -> Status {
    problems.iter().map(|problem| Status::of(work(problem))).fold(Status::Well, Status::max)
}

/// Refuses an `option` that makes sense for one problem only.
pub fn only_one(problems: &[Problem], option: &str) -> Result<()> {
    let names = catalogue::listed(problems);
    let is_one = problems.iter().map(|problem| problem.target).all_equal();
    ensure!(is_one, "{option} is for one problem: name one of {names}");
    Ok(())
}
