//! The first stage: finds the crates that a program may use, their names and their features.

mod builds;
mod crates;
mod features;
mod licences;
mod settings;

#[cfg(test)]
mod tests;

pub use crates::{Crate, CrateRefusal, Plan, Role, PROGRAM};
pub use features::LOCAL;
pub use licences::{is_public_domain, licence_files};
pub use settings::{profile_with, rust_version, JUDGES, RUSTFLAGS};

use crate::toolchain::Compiler;
use crate::workspace::LIBRARY;
use anyhow::Result;
use builds::Builds;
use cargo_metadata::{Metadata, Package, Target};
use features::{library, Features, Merging};
use itertools::Itertools;
use settings::Rustflags;
use std::collections::BTreeMap;

/// The plan for `program`, a binary or an example of `package`. The judge provides the
/// crates to `exclude`.
pub fn plan<'a>(
    metadata: &'a Metadata,
    compiler: &'a Compiler,
    package: &'a Package,
    program: &'a Target,
    exclude: &[String],
) -> Result<Plan<'a>> {
    let features = Features::resolve(metadata, compiler, package, program, Merging::Linked)?;
    let libraries = features.packages().filter_map(|package| Some((package, library(package)?)));
    let libraries = libraries.sorted_by_key(|(package, _)| (&package.name, &package.version));
    let targets = [(package, program)].into_iter().chain(libraries).collect_vec();
    let library_of =
        |wanted: &Package| targets.iter().rposition(|(owner, _)| owner.id == wanted.id);

    let mut crates = Vec::new();
    for &(owner, target) in &targets {
        let mut externs = BTreeMap::new();
        for link in features.links(owner)? {
            externs.extend(library_of(link.package).map(|index| (link.name.into(), index)));
        }
        let role = if owner.id == package.id {
            Role::Own
        } else if exclude.iter().any(|name| is_called(owner, name, metadata)) {
            Role::Provided
        } else if target.name == LIBRARY {
            Role::Core
        } else if metadata.workspace_members.contains(&owner.id) {
            Role::Workspace
        } else {
            Role::ThirdParty
        };
        crates.push(Crate { package: owner, target, role, features: features.of(owner), externs });
    }
    if let Some(own) = library_of(package).filter(|&index| index != PROGRAM) {
        let name = crates[own].name();
        crates[PROGRAM].externs.insert(name, own);
    }
    let root = metadata.workspace_root.as_std_path();
    let builds = Builds::new(root, package, program, &crates[PROGRAM].features);

    let mut warnings = Vec::new();
    for name in exclude {
        if !metadata.packages.iter().any(|package| is_called(package, name, metadata)) {
            warnings.push((
                PROGRAM,
                format!("there is no crate {name:?} in this workspace to exclude"),
            ));
        }
    }
    let rustflags = Rustflags::read(compiler).unwrap_or_else(|error| {
        warnings.push((PROGRAM, format!("cannot read Cargo's `rustflags`: {error:#}")));
        Rustflags::default()
    });
    warnings.extend(rustflags.cfg_warnings().map(|warning| (PROGRAM, warning)));
    if settings::has_old_resolver(root, &metadata.packages) {
        let merged = Features::resolve(metadata, compiler, package, program, Merging::All)?;
        for (index, owner) in crates.iter().enumerate() {
            warnings.extend(missed_features(owner, &merged).map(|warning| (index, warning)));
        }
    }
    Ok(Plan { root, crates, compiler, builds, rustflags, warnings })
}

/// Whether `name` is that of the `package`, of its library, or one that a member gives it.
fn is_called(package: &Package, name: &str, metadata: &Metadata) -> bool {
    let members = metadata.workspace_packages().into_iter();
    let declarations = members.flat_map(|it| &it.dependencies).filter(|it| package.name == it.name);
    let mut names = declarations.filter_map(|declared| declared.rename.as_ref()).collect_vec();
    names.extend(library(package).map(|target| &target.name));
    names.push(&package.name);
    names.iter().any(|own| own.replace('-', "_") == name.replace('-', "_"))
}

/// Tells of the features that Cargo's old resolver would have `merged` into `owner`.
fn missed_features(owner: &Crate, merged: &Features) -> Option<String> {
    let all = merged.of(owner.package);
    let missed = all.difference(&owner.features).map(|name| format!("`{name}`")).join(", ");
    if missed.is_empty() || owner.role == Role::Provided {
        return None;
    }
    Some(format!(
        "with resolver 1, Cargo gives `{}` features that only dev-dependencies, build scripts or \
         other platforms ask for: {missed}. The bundle does not have them. To make Cargo do the \
         same, set `resolver = \"2\"` in the workspace's Cargo.toml",
        owner.package.name
    ))
}
