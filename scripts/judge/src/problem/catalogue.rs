//! Finds a workspace's problems by name: a binary, a package, `PACKAGE/BINARY`, an alias or `.`.

use super::definition::Problem;
use super::samples;
use super::settings::one_key;
use crate::terminal::clipped;
use crate::workspace::{folder_of, parent, Workspace};
use anyhow::{bail, ensure, Result};
use itertools::Itertools;
use std::path::Path;

/// Every binary of every package that has not opted out.
pub fn all(workspace: &Workspace) -> Vec<Problem<'_>> {
    let mut binaries = Vec::new();
    for package in workspace.metadata.workspace_packages() {
        if !matches!(one_key(package, "problem"), Ok(Some(false))) {
            let targets = package.targets.iter().filter(|target| target.is_bin());
            binaries.extend(targets.map(|target| (package, target)));
        }
    }
    let packages_with = binaries.iter().counts_by(|(_, target)| &target.name);
    let mut problems = Vec::new();
    for &(package, target) in &binaries {
        let is_shared = packages_with[&target.name] > 1;
        let name = if is_shared {
            format!("{}/{}", package.name, target.name)
        } else {
            target.name.clone()
        };
        let (called, also_excluded) = (name.clone(), &[]);
        problems.push(Problem {
            workspace,
            name,
            called,
            is_shared,
            package,
            target,
            also_excluded,
        });
    }
    problems.sort_by(|one, other| one.name.cmp(&other.name));
    problems
}

/// The problems of these `names`, or all for none.
pub fn several<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<Problem<'a>>> {
    let all = all(workspace);
    let root = workspace.root().display();
    ensure!(!all.is_empty(), "the workspace at {root} has no problem: no package has a binary");
    if names.is_empty() {
        return Ok(all);
    }
    let problems: Vec<_> = names.iter().map(|name| find(&all, name)).try_collect()?;
    // A problem that is named twice runs once, unless an alias gives it other limits.
    let unique = problems.into_iter().unique_by(|problem| {
        let limits = &problem.package.metadata["judge"]["alias"][&problem.called];
        (&problem.package.id, &problem.target.name, limits.to_string())
    });
    Ok(unique.collect())
}

pub fn one<'a>(workspace: &'a Workspace, name: &str) -> Result<Problem<'a>> {
    Ok(several(workspace, &[name.into()])?.remove(0))
}

pub fn has_alias(problem: &Problem, name: &str) -> bool {
    let aliases = one_key::<Vec<String>>(problem.package, "aliases");
    matches!(aliases, Ok(Some(aliases)) if aliases.iter().any(|alias| alias == name))
}

/// The problem whose binary, or else whose package, or else whose alias is `name`.
fn find<'a>(all: &[Problem<'a>], name: &str) -> Result<Problem<'a>> {
    if name == "." || name == "./" {
        return match around_here(&all.iter().collect_vec())?[..] {
            [] => bail!("this folder belongs to no problem: name one of {}", listed(all)),
            [one] => Ok(one.clone()),
            ref several => {
                bail!("this folder has several problems: name one of {}", listed(several.to_vec()))
            }
        };
    }
    let is_binary = |problem: &&Problem| match name.split_once('/') {
        Some((package, binary)) => problem.package.name == package && problem.target.name == binary,
        None => problem.target.name == name,
    };
    let binaries = all.iter().filter(is_binary).collect_vec();
    let packages = all.iter().filter(|problem| problem.package.name == name).collect_vec();
    let aliased = all.iter().filter(|problem| has_alias(problem, name)).collect_vec();
    if binaries.len() > 1 {
        if let [one] = around_here(&binaries)?[..] {
            return Ok(one.clone());
        }
    }
    let (what, choices) = match (&binaries[..], &packages[..], &aliased[..]) {
        (&[one], _, _) | (_, &[one], _) => return Ok(one.clone()),
        ([], _, &[one]) => return Ok(Problem { called: name.into(), ..one.clone() }),
        ([], [], []) => {
            // A list that cannot be read may be where the name is.
            for problem in all {
                one_key::<Vec<String>>(problem.package, "aliases")?;
            }
            bail!("no problem is called '{}'. There are: {}", clipped(name), listed(all))
        }
        ([], _, []) => ("several problems are in the package", packages),
        ([], _, _) => ("several problems have the alias", aliased),
        _ => ("several packages have a binary called", binaries),
    };
    bail!("{what} '{name}': name one of {}", listed(choices))
}

/// Those `problems` whose package, source or samples are the nearest around the current folder.
fn around_here<'a, 'b>(problems: &[&'b Problem<'a>]) -> Result<Vec<&'b Problem<'a>>> {
    let here = std::env::current_dir()?.canonicalize()?;
    for folder in here.ancestors() {
        let is_here = |path: &Path| path.canonicalize().is_ok_and(|real| real == folder);
        let owns = |problem: &&Problem| {
            is_here(folder_of(problem.package))
                || is_here(parent(problem.target.src_path.as_std_path()))
                || is_here(&samples::folder(problem))
        };
        let owners = problems.iter().copied().filter(owns).collect_vec();
        if !owners.is_empty() {
            return Ok(owners);
        }
    }
    Ok(Vec::new())
}

/// Their names, with commas between.
pub fn listed<'a>(problems: impl IntoIterator<Item = &'a Problem<'a>>) -> String {
    problems.into_iter().map(|problem| &problem.name).join(", ")
}
