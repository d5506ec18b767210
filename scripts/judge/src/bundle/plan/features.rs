//! Works out which dependencies and features are enabled.
//!
//! `cargo metadata` cannot tell us. It merges the features that all packages of the workspace ask
//! for, and it cannot disable a dependency's `local` feature.

use crate::toolchain::{Compiler, JUDGE_TARGET};
use anyhow::{Context, Result};
use cargo_metadata::cargo_platform::Cfg;
use cargo_metadata::{Dependency, DependencyKind, Metadata, Package, PackageId};
use cargo_metadata::{Target, TargetKind};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// The feature that is always off in a bundle.
pub const LOCAL: &str = "local";

pub fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| kinds.contains(kind)))
}

/// Whose wishes for features count.
#[derive(Clone, Copy, PartialEq)]
pub enum Merging {
    /// Those of the crates that go into the program.
    Linked,
    /// As with Cargo's resolver 1, also those of tests, build scripts and other platforms.
    All,
}

/// A dependency that is on.
pub struct Link<'a> {
    declared: &'a Dependency,
    /// What code calls it.
    pub name: &'a str,
    pub package: &'a Package,
}

pub struct Features<'a> {
    metadata: &'a Metadata,
    compiler: &'a Compiler,
    merging: Merging,
    /// The package whose dev-dependencies count.
    with_dev: Option<&'a PackageId>,
    /// What is on in each package, as manifests spell it: `feature`, `dep:name`, `name/feature`.
    enabled: BTreeMap<&'a PackageId, BTreeSet<String>>,
    judge_cfg: OnceCell<Vec<Cfg>>,
}

impl<'a> Features<'a> {
    pub fn resolve(
        metadata: &'a Metadata,
        compiler: &'a Compiler,
        package: &'a Package,
        program: &Target,
        merging: Merging,
    ) -> Result<Features<'a>> {
        let with_dev = (program.is_example() || merging == Merging::All).then_some(&package.id);
        let (enabled, judge_cfg) = Default::default();
        let mut features = Features { metadata, compiler, merging, with_dev, enabled, judge_cfg };
        features.enable(package, ["default".into()]);
        // Cargo builds the program only when these are on.
        features.enable(package, program.required_features.iter().cloned());
        loop {
            let before = features.enabled.clone();
            for (&id, enabled) in &before {
                features.spread(&metadata[id], enabled)?;
            }
            if features.enabled == before {
                return Ok(features);
            }
        }
    }

    pub fn packages(&self) -> impl Iterator<Item = &'a Package> + '_ {
        self.enabled.keys().map(|&id| &self.metadata[id])
    }

    pub fn of(&self, package: &Package) -> BTreeSet<String> {
        let enabled = self.enabled.get(&package.id).into_iter().flatten();
        enabled.filter(|name| package.features.contains_key(*name)).cloned().collect()
    }

    fn enable(&mut self, package: &'a Package, wanted: impl IntoIterator<Item = String>) {
        let wanted = wanted.into_iter().filter(|feature| feature != LOCAL);
        self.enabled.entry(&package.id).or_default().extend(wanted);
    }

    /// Switches on what follows directly from what is `enabled` in `package`.
    fn spread(&mut self, package: &'a Package, enabled: &BTreeSet<String>) -> Result<()> {
        let implied = enabled.iter().filter_map(|name| package.features.get(name));
        self.enable(package, implied.flatten().cloned());

        let forwarded = enabled.iter().filter_map(|entry| entry.split_once('/')).collect_vec();
        for &(name, _) in &forwarded {
            // Unlike `name?/feature`, `name/feature` also switches an optional dependency on.
            if package.dependencies.iter().any(|it| it.optional && key(it) == name) {
                self.enable(package, [format!("dep:{name}"), name.into()]);
            }
        }
        for Link { declared, package: dependency, .. } in self.links(package)? {
            let mut wanted = declared.features.clone();
            if declared.uses_default_features {
                wanted.push("default".into());
            }
            for &(name, feature) in &forwarded {
                if name.trim_end_matches('?') == key(declared) {
                    wanted.push(feature.into());
                }
            }
            self.enable(dependency, wanted);
        }
        Ok(())
    }

    /// The dependencies that `package` has with the features that are on so far.
    pub fn links(&self, package: &'a Package) -> Result<Vec<Link<'a>>> {
        let resolve = self.metadata.resolve.as_ref().context("cargo resolved no dependencies")?;
        let resolved = &resolve[&package.id].deps;
        let mut links = Vec::new();
        for declared in &package.dependencies {
            let mut candidates = resolved.iter().map(|resolved| Link {
                declared,
                name: &resolved.name,
                package: &self.metadata[&resolved.pkg],
            });
            if let Some(link) = candidates.find(is_as_declared) {
                if self.counts(package, declared)? {
                    links.push(link);
                }
            }
        }
        Ok(links)
    }

    fn counts(&self, package: &Package, declared: &Dependency) -> Result<bool> {
        let switch = format!("dep:{}", key(declared));
        let is_off = declared.optional && !self.enabled[&package.id].contains(&switch);
        let is_for_tests =
            declared.kind == DependencyKind::Development && self.with_dev != Some(&package.id);
        if is_off || is_for_tests {
            return Ok(false);
        }
        if self.merging == Merging::All {
            return Ok(true);
        }
        // What a build script or a procedural macro depends on runs while compiling.
        if declared.kind == DependencyKind::Build
            || library(package).is_some_and(Target::is_proc_macro)
        {
            return Ok(false);
        }
        match &declared.target {
            Some(platform) => Ok(platform.matches(JUDGE_TARGET, self.judge_cfg()?)),
            None => Ok(true),
        }
    }

    fn judge_cfg(&self) -> Result<&[Cfg]> {
        if let Some(known) = self.judge_cfg.get() {
            return Ok(known);
        }
        let printed = self.compiler.ask(&["--print=cfg", "--target", JUDGE_TARGET])?;
        Ok(self.judge_cfg.get_or_init(|| printed.lines().flat_map(str::parse).collect()))
    }
}

/// Cargo does not say which declaration it resolved to which package, and two may share a name.
fn is_as_declared(Link { declared, name, package }: &Link) -> bool {
    let written = declared.rename.as_ref().or(library(package).map(|target| &target.name));
    // A requirement of `*` stands for none, and admits a pre-release too.
    let suits = declared.req.comparators.is_empty() || declared.req.matches(&package.version);
    package.name == declared.name
        && suits
        && written.is_some_and(|it| it.replace('-', "_") == *name)
}

/// What a manifest's features call this dependency.
fn key(declared: &Dependency) -> &str {
    declared.rename.as_ref().unwrap_or(&declared.name)
}
