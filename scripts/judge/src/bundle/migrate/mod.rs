//! The fourth stage: keeps the meaning of code that is older than the file's edition.
//!
//! Each crate has its own edition, but a bundle has only one. Some code compiles in two editions
//! and means different things: `[1].into_iter()` gives `&1` in edition 2018, and `1` in 2021.
//!
//! rustc's *migration lints* find such code, but only in its old edition. So this stage compiles
//! what is left of each older crate as a library of its own, and applies the fixes that rustc
//! suggests. It refuses code that has no certain fix.

mod lints;

use super::plan::{Plan, Role};
use super::prune::Part;
use super::syntax::Syntax;
use crate::toolchain::{Executable, MachineFault, Product};
use crate::workspace::parent;
use anyhow::Result;
use itertools::Itertools;
use std::collections::BTreeMap;

/// Of two fixes that overlap, only one can be applied. The other waits for the next round.
const MOST_ROUNDS: usize = 4;

pub fn migrate(plan: &Plan, mut parts: Vec<Part>) -> Result<Vec<Part>> {
    let edition_of = |part: &Part| plan.crates[part.index].edition();
    let newest = parts.iter().map(edition_of).fold("2021", Ord::max);
    let older = parts.iter().filter(|part| part.has_code && edition_of(part) < newest);
    let needed = older.flat_map(|part| plan.visible_from(part.index)).collect_vec();

    // A crate sees more crates than any of its dependencies does, so those come before it.
    let in_order = parts.iter_mut().sorted_by_key(|part| plan.visible_from(part.index).len());
    let mut migration = Migration { plan, newest, libraries: BTreeMap::new() };
    for part in in_order.filter(|part| needed.contains(&part.index)) {
        match migration.fix(part)? {
            Some(library) => drop(migration.libraries.insert(part.index, library)),
            None => part.is_unchecked = edition_of(part) < newest,
        }
    }
    Ok(parts)
}

struct Migration<'a> {
    plan: &'a Plan<'a>,
    /// The newest edition that the file may get.
    newest: &'static str,
    /// The crates that have been compiled so far.
    libraries: BTreeMap<usize, Executable>,
}

impl Migration<'_> {
    /// Fixes `part` until no lint is left. Returns it as a library, if it compiles as one.
    fn fix(&self, part: &mut Part) -> Result<Option<Executable>> {
        let lints = lints::between(self.plan.crates[part.index].edition(), self.newest);
        let mut flags = self.flags(part)?;
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        let mut round = 1;
        loop {
            let source = &part.syntax.source;
            let library = match self.plan.compiler.make(&source.text, &flags, Product::Library) {
                Ok(library) => library,
                Err(error) if error.is::<MachineFault>() => return Err(error),
                // The bundle will most likely have the same error, and `check` explains it.
                Err(_) => return Ok(None),
            };
            let changes = lints::changes(&library.warnings, &lints);
            let Some(first) = changes.first() else { return Ok(Some(library)) };
            let unfixed = changes.iter().find(|change| change.fix.is_none());
            if unfixed.is_some() || round == MOST_ROUNDS {
                let cause = unfixed.unwrap_or(first).complaint(source, self.newest);
                return Err(self.plan.refusal(part.index, cause));
            }
            part.syntax = Syntax::new(source.edited(lints::fixes(&changes)))?;
            round += 1;
        }
    }

    /// The flags that compile `part` in its own edition, with its dependencies.
    fn flags(&self, part: &Part) -> Result<Vec<String>> {
        let owner = &self.plan.crates[part.index];
        let mut flags = vec![
            format!("--edition={}", owner.edition()),
            "--cap-lints=allow".into(),
            // All these libraries have the same name, so this tells them apart.
            format!("-Cmetadata={}", part.index),
        ];
        for (name, index) in &owner.externs {
            if let Some(library) = self.libraries.get(index) {
                flags.push(format!("--extern={name}={}", library.path().display()));
            }
        }
        for index in self.plan.visible_from(part.index) {
            let other = &self.plan.crates[index];
            if let Some(library) = self.libraries.get(&index) {
                flags.push(format!("-Ldependency={}", parent(library.path()).display()));
            } else if other.role == Role::Provided
                && part.syntax.source.text.contains(&other.name())
            {
                flags.extend(self.plan.builds.flags_for(other.package, other.target)?);
            }
        }
        Ok(flags)
    }
}
