//! The Cargo workspace that the toolkit works on.

use crate::problem::Problem;
use crate::terminal::{clipped, shown};
use crate::toolchain::{cargo, output, JUDGE_TARGET};
use anyhow::{bail, ensure, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Workspace {
    pub metadata: Metadata,
}

impl Workspace {
    /// The workspace of `manifest`, or the one around the current folder.
    pub fn open(manifest: Option<&Path>) -> Result<Workspace> {
        let mut cargo = cargo();
        cargo.args(["metadata", "--format-version=1", "--filter-platform", JUDGE_TARGET]);
        if let Some(manifest) = manifest {
            cargo.arg("--manifest-path").arg(manifest);
        }
        Ok(Workspace { metadata: MetadataCommand::parse(output(&mut cargo)?)? })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn samples(&self) -> PathBuf {
        self.root().join("samples")
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo();
        cargo.arg(subcommand).current_dir(self.root());
        cargo
    }

    /// Every binary of every package that has not opted out.
    pub fn all_problems(&self) -> Vec<Problem<'_>> {
        let packages = self
            .metadata
            .workspace_packages()
            .into_iter()
            .filter(|package| package.metadata["judge"]["problem"] != false);
        let binaries = packages.flat_map(|package| {
            package
                .targets
                .iter()
                .filter(|target| target.is_bin())
                .map(move |target| (package, target))
        });
        let problems = binaries.map(|(package, target)| Problem {
            workspace: self,
            name: &target.name,
            package,
            target,
        });
        problems.sorted_by_key(|problem| problem.name).collect()
    }

    /// The problems of these `names`, or all for none.
    pub fn problems(&self, names: &[String]) -> Result<Vec<Problem<'_>>> {
        let all = self.all_problems();
        ensure!(
            !all.is_empty(),
            "the workspace at {} has no problem: no package in it has a binary",
            self.root().display()
        );
        let chosen = match names {
            [] => all.iter().map(|problem| problem.name).collect_vec(),
            _ => names.iter().map(String::as_str).collect(),
        };
        let find = |name: &str| {
            let binaries = all.iter().filter(|problem| problem.name == name).collect_vec();
            let packages = all.iter().filter(|problem| problem.package.name == name).collect_vec();
            let has_alias = |problem: &&Problem| {
                let aliases = problem.package.metadata["judge"]["aliases"].as_array();
                aliases.is_some_and(|aliases| aliases.iter().any(|alias| alias == name))
            };
            let aliased = all.iter().filter(has_alias).collect_vec();
            match (&binaries[..], &packages[..], &aliased[..]) {
                ([one], _, _) | (_, [one], _) | ([], _, [one]) => Ok(**one),
                ([], _, _) => bail!(
                    "no problem is called '{}'. There are: {}",
                    clipped(name),
                    all.iter().map(|problem| problem.name).join(", ")
                ),
                _ => bail!(
                    "several packages have a binary called '{name}': name one of {}",
                    binaries.iter().map(|problem| &problem.package.name).join(", ")
                ),
            }
        };
        chosen.into_iter().unique().map(find).collect()
    }

    /// Tells if `cargo run --release` makes a check here that the judge's build does not.
    pub fn profile_warning(&self) -> Option<String> {
        let manifest: toml::Table =
            std::fs::read_to_string(self.root().join("Cargo.toml")).ok()?.parse().ok()?;
        let release = manifest.get("profile")?.get("release")?;
        let is_on = |check: &&str| release.get(check).and_then(toml::Value::as_bool) == Some(true);
        let check = ["overflow-checks", "debug-assertions"].into_iter().find(is_on)?;
        Some(format!("[profile.release] sets {check}, and the judge does not"))
    }

    /// Refuses a `file` to write that is a sample, a manifest or source code of the workspace.
    pub fn protect(&self, file: &Path) -> Result<()> {
        let Ok(real) = file.canonicalize() else {
            return Ok(());
        };
        let packages = self.metadata.workspace_packages();
        let targets = packages
            .iter()
            .flat_map(|package| &package.targets)
            .map(|target| target.src_path.as_std_path());
        // A crate's root file stands for its folder, unless that holds the whole workspace.
        let sources =
            targets.map(|root| if parent(root) == self.root() { root } else { parent(root) });
        let manifests = packages.iter().map(|package| package.manifest_path.as_std_path());
        let mut owned = sources
            .chain(manifests)
            .map(Path::to_path_buf)
            .chain([self.samples(), self.root().join("Cargo.toml")]);
        let is_owned =
            owned.any(|path| path.canonicalize().is_ok_and(|path| real.starts_with(path)));
        ensure!(!is_owned, "{} is part of the workspace, and is not overwritten", shown(file));
        Ok(())
    }
}

pub fn parent(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub fn folder_of(package: &Package) -> &Path {
    parent(package.manifest_path.as_std_path())
}
