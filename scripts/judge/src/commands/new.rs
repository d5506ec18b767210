//! `new`: creates a problem, or adds the programs that `stress` needs to an existing one.

use crate::cli;
use crate::problem::creation::{add_stress, create, Draft};
use crate::problem::{catalogue, Problem};
use crate::status::Status;
use crate::terminal::{say, shown, toolkit};
use crate::workspace::Workspace;
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;

pub fn run(workspace: &Workspace, options: &cli::New) -> Result<Status> {
    let name = options.name.as_str();
    // An alias does not count: people solve a problem again under its number.
    let is_binary = catalogue::all(workspace).iter().any(|other| other.target.name == name);
    let exists = is_binary || name == "." || name.contains('/');
    if exists && options.stress {
        return complete(&catalogue::one(workspace, name)?);
    }
    list(&create(workspace, name, Draft { with_stress: options.stress, ..Draft::default() })?)?;
    let sample = workspace.samples().join(name).join("1.in");
    say(format!("Next: cargo run --bin {name} -- {}", shown(&sample)))?;
    say(format!("      {} test {name}", toolkit()))?;
    Ok(Status::Well)
}

fn complete(problem: &Problem) -> Result<Status> {
    let (name, files) = (&problem.called, add_stress(problem)?);
    if files.is_empty() {
        say(format!("{name} has a textbook version and a generator already"))?;
    } else {
        list(&files)?;
        say(format!("Next: rewrite what is new, which is for A + B, for {name}"))?;
        say(format!("      {} stress {name}", toolkit()))?;
    }
    Ok(Status::Well)
}

fn list(files: &[PathBuf]) -> Result<()> {
    say(files.iter().map(|file| shown(file)).join("\n"))
}
