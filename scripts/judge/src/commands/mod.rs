//! One module for each command, and the exit status that they share.

pub mod bench;
pub mod bundle;
pub mod explain;
pub mod new;
pub mod stress;
pub mod test;

use crate::problem::{Companion, Problem};
use crate::terminal::BAD;
use crate::workspace::Workspace;
use anstream::eprintln;
use anyhow::Result;
use std::fmt;

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Status {
    Well = 0,
    Failed = 1,
    WrongCall = 2,
}

impl Status {
    /// Reports the error, if `outcome` is one.
    pub fn of(outcome: Result<Status>) -> Status {
        outcome.unwrap_or_else(|error| {
            eprintln!("{BAD}error:{BAD:#} {error:#}");
            if error.is::<Failure>() {
                Status::Failed
            } else {
                Status::WrongCall
            }
        })
    }
}

/// Marks an error as a failed verdict, and not a wrong call.
#[derive(Debug)]
pub struct Failure(pub String);

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The problems called `names`. For no name it is all of them, less any that lack what is `needed`.
fn chosen<'a>(
    workspace: &'a Workspace,
    names: &[String],
    needed: Option<Companion>,
) -> Result<Vec<Problem<'a>>> {
    let all = workspace.problems(names)?;
    let Some(needed) = needed.filter(|_| names.is_empty()) else {
        return Ok(all);
    };
    let (able, unable): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|problem| problem.companion(needed).is_ok());
    if able.is_empty() {
        return Ok(unable);
    }
    unable.iter().for_each(|problem| {
        eprintln!("{}: left out, for it has no `{}` program", problem.name, needed.name)
    });
    Ok(able)
}

/// Does `work` for each problem. One failure does not stop the rest.
fn each(problems: &[Problem], mut work: impl FnMut(&Problem) -> Result<Status>) -> Status {
    problems.iter().map(|problem| Status::of(work(problem))).fold(Status::Well, Status::max)
}

/// Refuses an `option` that makes sense for one problem only.
fn only_one(problems: &[Problem], option: &str) -> Result<()> {
    let names: Vec<_> = problems.iter().map(|problem| problem.name).collect();
    anyhow::ensure!(
        names.len() == 1,
        "{option} is for one problem: name one of {}",
        names.join(", ")
    );
    Ok(())
}
