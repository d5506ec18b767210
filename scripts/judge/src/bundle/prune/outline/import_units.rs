//! A unit for each import of a `use`.

use super::{Module, Outliner};
use crate::bundle::imports::{flatten, Import};
use crate::bundle::prune::mentions::Usage;
use crate::bundle::prune::unit::{Definition, Reason};
use std::ops::Range;

/// Modules of the standard library from which no import adds a method to any type.
const TRAITLESS: [&str; 8] =
    ["boxed", "cell", "collections", "marker", "rc", "string", "sync", "vec"];

impl Outliner<'_> {
    pub(super) fn imports(&mut self, item: &syn::ItemUse, range: Range<usize>, module: &Module) {
        let is_private = matches!(item.vis, syn::Visibility::Inherited);
        for import in flatten(&item.tree) {
            if let Some(name) = &import.binding {
                self.record_name(name, &import, is_private, module);
            }
            let unit = self.add(module, module.unit, range.clone(), &[], self.reasons(&import));
            let unit = &mut self.outline.units[unit];
            (unit.import, unit.is_private) = (Some(import), is_private);
        }
    }

    fn reasons(&self, import: &Import) -> Vec<Reason> {
        let Some(name) = &import.binding else { return vec![Reason::Parent] };
        let from = self.plan.crates[self.krate].externs.get(&import.path[0]);
        if from.is_some_and(|&from| self.plan.crates[from].target.is_proc_macro()) {
            // A derive often has its trait's name, and using the trait does not use it.
            return vec![Reason::Named(Usage::Macro, name.clone())];
        }
        // A trait is used without being named, and which standard names are traits is not known.
        let is_plain = import.path.get(1).is_some_and(|module| TRAITLESS.contains(&&**module));
        let is_capital = import.original().starts_with(char::is_uppercase);
        let as_trait = match import.is_standard() && is_capital && !is_plain {
            true => Reason::Parent,
            false => Reason::MembersOf(import.original().into()),
        };
        let named = |usage| Reason::Named(usage, name.clone());
        vec![named(Usage::Item), named(Usage::Module), named(Usage::Macro), as_trait]
    }

    /// Notes what `name` now means, where that is not the bundled item of the same name.
    fn record_name(&mut self, name: &str, import: &Import, is_private: bool, module: &Module) {
        let outline = &mut *self.outline;
        if is_private {
            outline.private_imports.insert((module.unit, name.into()));
        }
        if import.is_standard() && !is_private {
            outline.define(name.into(), self.krate, Definition::Alias(Vec::new()));
            outline.foreign.insert(name.into());
        } else if name != import.original() && name != "_" {
            let original = (!import.is_standard()).then(|| import.original().to_string());
            outline.define(name.into(), self.krate, Definition::Alias(Vec::from_iter(original)));
            outline.renamed.insert(import.original().into());
        }
    }
}
