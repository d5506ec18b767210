//! The plan: the list of crates, which every later stage reads.

use super::builds::Builds;
use super::settings::Rustflags;
use crate::bundle::syntax::Source;
use crate::toolchain::Compiler;
use crate::workspace::{folder_of, LIBRARY};
use cargo_metadata::{Package, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

/// The index of the program among the crates.
pub const PROGRAM: usize = 0;

/// In the order in which a bundle shows them.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Role {
    /// The program, and its package's library.
    Own,
    Workspace,
    /// The toolkit's own library for input and output, wherever it comes from.
    Core,
    ThirdParty,
    /// The judge has it, so it stays out of the file.
    Provided,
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

    pub fn is_core(&self) -> bool {
        self.target.name == LIBRARY
    }

    pub fn edition(&self) -> &'static str {
        self.target.edition.as_str()
    }
}

pub struct Plan<'a> {
    /// The workspace's folder.
    pub root: &'a Path,
    pub crates: Vec<Crate<'a>>,
    pub compiler: &'a Compiler,
    pub builds: Builds<'a>,
    pub rustflags: Rustflags,
    /// Where the plan is not what the user or Cargo means, and the crate that each is about.
    pub warnings: Vec<(usize, String)>,
}

impl Plan<'_> {
    /// The crate `index` and all that it depends on.
    pub fn visible_from(&self, index: usize) -> BTreeSet<usize> {
        let mut seen = BTreeSet::new();
        let mut due = vec![index];
        while let Some(next) = due.pop() {
            if seen.insert(next) {
                due.extend(self.crates[next].externs.values());
            }
        }
        seen
    }

    /// The crate whose package is the nearest around the file where `offset` was written.
    pub fn owner_at(&self, source: &Source, offset: usize) -> Option<usize> {
        let origin = source.origin(offset)?;
        let file = &origin.file.path;
        let folder = |index: &usize| folder_of(self.crates[*index].package);
        let around = (0..self.crates.len()).filter(|index| file.starts_with(folder(index)));
        around.max_by_key(|index| folder(index).as_os_str().len())
    }

    /// The error that says why the crate `index` cannot go into a bundle.
    pub fn refusal(&self, index: usize, cause: impl fmt::Display) -> anyhow::Error {
        let text = format!("in crate `{}`: {cause}", self.crates[index].package.name);
        anyhow::anyhow!(CrateRefusal { index, text })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{text}")]
pub struct CrateRefusal {
    pub index: usize,
    text: String,
}
