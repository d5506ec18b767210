//! Finds a workspace's problems by the names that people give them.

use super::definition::Problem;
use super::settings::one_key;
use crate::terminal::clipped;
use crate::workspace::{folder_of, parent, Workspace};
use anyhow::{bail, ensure, Result};
use itertools::Itertools;
use std::path::Path;

/// Every binary of every package that has not opted out.
pub fn all(workspace: &Workspace) -> Vec<Problem<'_>> {
    let mut problems = Vec::new();
    for package in workspace.metadata.workspace_packages() {
        if matches!(one_key(package, "problem"), Ok(Some(false))) {
            continue;
        }
        for target in package.targets.iter().filter(|target| target.is_bin()) {
            problems.push(Problem {
                workspace,
                name: &target.name,
                package,
                target,
                also_excluded: &[],
            });
        }
    }
    problems.sort_by_key(|problem| problem.name);
    problems
}

/// The problems of these `names`, or all for none.
pub fn several<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<Problem<'a>>> {
    let all = all(workspace);
    let root = workspace.root().display();
    ensure!(!all.is_empty(), "the workspace at {root} has no problem: no package has a binary");
    let names = match names {
        [] => all.iter().map(|problem| problem.name).collect_vec(),
        _ => names.iter().map(String::as_str).collect(),
    };
    let problems: Vec<_> = names.into_iter().map(|name| find(&all, name)).try_collect()?;
    Ok(problems.into_iter().unique_by(|problem| (&problem.package.id, problem.name)).collect())
}

pub fn one<'a>(workspace: &'a Workspace, name: &str) -> Result<Problem<'a>> {
    Ok(several(workspace, &[name.into()])?[0])
}

pub fn has_alias(problem: &Problem, name: &str) -> bool {
    let aliases = one_key::<Vec<String>>(problem.package, "aliases");
    matches!(aliases, Ok(Some(aliases)) if aliases.iter().any(|alias| alias == name))
}

/// The problem whose binary, or else whose package, or else whose alias is `name`.
fn find<'a>(all: &[Problem<'a>], name: &str) -> Result<Problem<'a>> {
    if name == "." || name == "./" {
        return around_here(all);
    }
    let binaries = all.iter().filter(|problem| problem.name == name).collect_vec();
    let packages = all.iter().filter(|problem| problem.package.name == name).collect_vec();
    let aliased = all.iter().filter(|problem| has_alias(problem, name)).collect_vec();
    match (&binaries[..], &packages[..], &aliased[..]) {
        ([one], _, _) | (_, [one], _) | ([], _, [one]) => Ok(**one),
        ([], _, []) => {
            // A list that cannot be read may be where the name is.
            for problem in all {
                one_key::<Vec<String>>(problem.package, "aliases")?;
            }
            bail!("no problem is called '{}'. There are: {}", clipped(name), listed(all))
        }
        ([], _, _) => {
            bail!("several problems have the alias '{name}': name one of {}", listed(aliased))
        }
        _ => {
            let packages = binaries.iter().map(|problem| &problem.package.name).join(", ");
            bail!("several packages have a binary called '{name}': name one of {packages}")
        }
    }
}

/// The problem whose package, source or samples are the nearest around the current folder.
fn around_here<'a>(all: &[Problem<'a>]) -> Result<Problem<'a>> {
    let here = std::env::current_dir()?.canonicalize()?;
    for folder in here.ancestors() {
        let is_here = |path: &Path| path.canonicalize().is_ok_and(|real| real == folder);
        let owns = |problem: &&Problem| {
            is_here(folder_of(problem.package))
                || is_here(parent(problem.target.src_path.as_std_path()))
                || is_here(&problem.workspace.samples().join(problem.name))
        };
        match all.iter().filter(owns).collect_vec()[..] {
            [] => {}
            [one] => return Ok(*one),
            ref owners => {
                bail!("this folder has several problems: name one of {}", listed(owners.to_vec()))
            }
        }
    }
    bail!("this folder belongs to no problem: name one of {}", listed(all))
}

/// Their names, with commas between.
pub fn listed<'a>(problems: impl IntoIterator<Item = &'a Problem<'a>>) -> String {
    problems.into_iter().map(|problem| problem.name).join(", ")
}
