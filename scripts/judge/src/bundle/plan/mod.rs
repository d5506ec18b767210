//! The first stage: which crates a program may use, by what names, and with which features.

mod builds;
mod crates;
mod features;
mod settings;

pub use crates::{Crate, Plan, Refusal, Role, PROGRAM};
pub use features::LOCAL;
pub use settings::profile_warning;

use crate::toolchain::Compiler;
use anyhow::Result;
use builds::Builds;
use cargo_metadata::{Metadata, Package, Target};
use features::{library, Features, Merging};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The plan for `program`, a binary or an example of `package`.
pub fn plan<'a>(
    metadata: &'a Metadata,
    compiler: &'a Compiler,
    package: &'a Package,
    program: &'a Target,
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
    Ok(Plan { root, crates, compiler, builds })
}
