//! `new`: creates a problem, or adds what `--stress` or `--from` brings to an existing one.

use crate::cli;
use crate::problem::creation::{add_stress, create, Draft};
use crate::problem::{catalogue, import, Problem};
use crate::status::Status;
use crate::terminal::{clipped, counted, say, shown, toolkit, warn};
use crate::workspace::{parent, Workspace};
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::path::{Path, PathBuf};

pub fn run(workspace: &Workspace, options: &cli::New) -> Result<Status> {
    let name = options.name.as_str();
    let is_binary = catalogue::all(workspace).iter().any(|other| other.target.name == name);
    let exists = is_binary || name == "." || name.contains('/');
    if let Some(folder) = &options.from {
        return copy_from(workspace, name, exists, folder);
    }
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

fn copy_from(workspace: &Workspace, name: &str, exists: bool, typed: &Path) -> Result<Status> {
    let problem = if exists { Some(catalogue::one(workspace, name)?) } else { None };
    let number = problem.as_ref().map_or(name, |problem| &problem.target.name);
    let in_copy = import::folder_in(typed, number);
    if let Some(folder) = &in_copy {
        ensure!(
            folder.is_dir(),
            "{} has no Baekjoon problem '{}'. To use another name than its number, give the \
             problem's own folder. Without --from, you get an empty problem",
            shown(typed),
            clipped(number)
        );
    }
    let folder = in_copy.as_deref().unwrap_or(typed);
    let imported = match &problem {
        Some(problem) => import::complete(problem, folder)?,
        None => import::create(workspace, name, folder)?,
    };
    if imported.files.is_empty() {
        say(format!("{name} has everything from that folder already"))?;
    } else {
        list_briefly(&imported.files)?;
    }
    for caveat in imported.caveats {
        warn(format!("{name} {caveat}"));
    }
    say(format!("Next: {} test {name}", toolkit()))?;
    Ok(Status::Well)
}

/// One line for each folder.
fn list_briefly(files: &[PathBuf]) -> Result<()> {
    for folder in files.iter().map(|file| parent(file)).unique() {
        match &files.iter().filter(|file| parent(file) == folder).collect_vec()[..] {
            [file] => list(&[file.into()])?,
            several => say(format!("{}: {}", shown(folder), counted(several.len(), "file")))?,
        }
    }
    Ok(())
}

fn list(files: &[PathBuf]) -> Result<()> {
    say(files.iter().map(|file| shown(file).replace(char::is_control, "?")).join("\n"))
}
