//! Which crates a program may use, by what names, and with which features.
//!
//! `cargo metadata` resolves features for the whole workspace, merging in those of siblings.
//! So they are worked out again here, from the one package.

use super::build_script::BuildScripts;
use crate::toolchain::{output, rustc, JUDGE_TARGET};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package, PackageId, Target, TargetKind};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// The feature that is always off in a bundle.
pub const LOCAL: &str = "local";

/// In the order in which a bundle shows them.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Role {
    /// The program, and its package's library.
    Own,
    Workspace,
    ThirdParty,
}

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub role: Role,
    pub features: BTreeSet<String>,
    /// The crates that this one can name, as indices into the plan.
    pub externs: BTreeMap<String, usize>,
}

impl Crate<'_> {
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn edition(&self) -> &'static str {
        self.target.edition.as_str()
    }

    /// The error that says why this crate cannot go into a bundle.
    pub fn refusal(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow::anyhow!("in crate `{}`: {cause}", self.package.name)
    }
}

pub struct Plan<'a> {
    /// The program comes first.
    pub crates: Vec<Crate<'a>>,
    pub build_scripts: BuildScripts<'a>,
}

impl<'a> Plan<'a> {
    pub fn new(
        workspace: &'a Workspace,
        package: &'a Package,
        program: &'a Target,
    ) -> Result<Plan<'a>> {
        let mut resolver = Resolver {
            workspace,
            with_dev: program.is_example().then_some(&package.id),
            features: BTreeMap::new(),
            judge_cfg: OnceCell::new(),
        };
        resolver.features.insert(&package.id, BTreeSet::from(["default".to_string()]));
        while resolver.spread()? {}

        let libraries = resolver.features.keys().map(|&id| &workspace.metadata[id]);
        let libraries = libraries.filter_map(|package| Some((package, library(package)?)));
        let libraries = libraries.sorted_by_key(|(package, _)| (&package.name, &package.version));
        let targets = [(package, program)].into_iter().chain(libraries).collect_vec();
        let index_of =
            |id: &PackageId| (1..targets.len()).find(|&index| targets[index].0.id == *id);
        let mut crates = Vec::new();
        for &(owner, target) in &targets {
            let mut externs = BTreeMap::new();
            for (_, name, id) in resolver.active(owner)? {
                externs.extend(index_of(id).map(|index| (name.to_string(), index)));
            }
            let role = match owner.source {
                _ if owner.id == package.id => Role::Own,
                None if workspace.metadata.workspace_members.contains(&owner.id) => Role::Workspace,
                _ => Role::ThirdParty,
            };
            let mut features = resolver.features[&owner.id].clone();
            features.retain(|feature| owner.features.contains_key(feature));
            crates.push(Crate { package: owner, target, role, features, externs });
        }
        if let Some(own) = index_of(&package.id) {
            let name = crates[own].name();
            crates[0].externs.insert(name, own);
        }
        let build_scripts = BuildScripts::new(workspace, &crates[0]);
        Ok(Plan { crates, build_scripts })
    }

    /// The crate `index` and all that it depends on.
    pub fn visible_from(&self, index: usize) -> BTreeSet<usize> {
        let (mut seen, mut due) = (BTreeSet::new(), vec![index]);
        while let Some(next) = due.pop() {
            if seen.insert(next) {
                due.extend(self.crates[next].externs.values());
            }
        }
        seen
    }
}

fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| kinds.contains(kind)))
}

struct Resolver<'a> {
    workspace: &'a Workspace,
    /// The package whose dev-dependencies count, because the program is its example.
    with_dev: Option<&'a PackageId>,
    /// What is switched on in each package so far: features, `dep:name` and `name/feature`.
    features: BTreeMap<&'a PackageId, BTreeSet<String>>,
    judge_cfg: OnceCell<String>,
}

impl<'a> Resolver<'a> {
    /// Switches on what follows directly from what is on, and tells whether anything did.
    fn spread(&mut self) -> Result<bool> {
        let before = self.features.clone();
        for (&id, enabled) in &before {
            let package = &self.workspace.metadata[id];
            let mut implied = enabled
                .iter()
                .filter_map(|name| package.features.get(name))
                .flatten()
                .cloned()
                .collect_vec();
            for (dependency, _) in enabled.iter().filter_map(|entry| entry.split_once('/')) {
                // Unlike `name?/feature`, `name/feature` also switches the dependency on.
                implied.extend([format!("dep:{dependency}"), dependency.to_string()]);
            }
            self.enable(id, implied);
            for (declared, _, id) in self.active(package)? {
                let forwarded = enabled.iter().filter_map(|entry| entry.split_once('/'));
                let forwarded =
                    forwarded.filter(|(name, _)| name.trim_end_matches('?') == key(declared));
                let mut wanted = forwarded.map(|(_, feature)| feature.to_string()).collect_vec();
                wanted.extend(declared.features.iter().cloned());
                wanted.extend(declared.uses_default_features.then(|| "default".to_string()));
                self.enable(id, wanted);
            }
        }
        Ok(self.features != before)
    }

    fn enable(&mut self, id: &'a PackageId, features: Vec<String>) {
        self.features
            .entry(id)
            .or_default()
            .extend(features.into_iter().filter(|feature| feature != LOCAL));
    }

    /// The dependencies that `package` has now: as declared, its name in code, and its package.
    fn active(
        &self,
        package: &'a Package,
    ) -> Result<Vec<(&'a Dependency, &'a str, &'a PackageId)>> {
        let metadata = &self.workspace.metadata;
        let resolve = metadata.resolve.as_ref().context("cargo resolved no dependencies")?;
        let mut active = Vec::new();
        // What a procedural macro depends on runs inside the compiler.
        if library(package).is_some_and(Target::is_proc_macro) {
            return Ok(active);
        }
        for declared in &package.dependencies {
            let linked = declared.kind == DependencyKind::Normal
                || declared.kind == DependencyKind::Development
                    && self.with_dev == Some(&package.id);
            let chosen = !declared.optional
                || self.features[&package.id].contains(&format!("dep:{}", key(declared)));
            if !(linked && chosen && self.suits_judge(declared)?) {
                continue;
            }
            let resolved = resolve[&package.id].deps.iter().find(|resolved| {
                let found = &metadata[&resolved.pkg];
                let name = declared.rename.as_ref().or(library(found).map(|target| &target.name));
                // A requirement of `*` stands for none, and admits a pre-release too.
                let version =
                    declared.req.comparators.is_empty() || declared.req.matches(&found.version);
                found.name == declared.name
                    && version
                    && name.is_some_and(|name| name.replace('-', "_") == resolved.name)
            });
            active
                .extend(resolved.map(|resolved| (declared, resolved.name.as_str(), &resolved.pkg)));
        }
        Ok(active)
    }

    fn suits_judge(&self, declared: &Dependency) -> Result<bool> {
        let Some(platform) = &declared.target else {
            return Ok(true);
        };
        if self.judge_cfg.get().is_none() {
            let printed = output(rustc().args(["--print=cfg", "--target", JUDGE_TARGET]))?;
            self.judge_cfg.get_or_init(|| printed);
        }
        let lines = self.judge_cfg.get().into_iter().flat_map(|printed| printed.lines());
        Ok(platform
            .matches(JUDGE_TARGET, &lines.filter_map(|line| line.parse().ok()).collect_vec()))
    }
}

/// What a manifest's features call this dependency.
fn key(declared: &Dependency) -> &str {
    declared.rename.as_ref().unwrap_or(&declared.name)
}
