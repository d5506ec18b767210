//! Chooses the name of each crate's module in the bundle.

use super::scopes::Scopes;
use crate::bundle::plan::{Plan, Role, PROGRAM};
use crate::bundle::prune::Part;
use crate::bundle::syntax::{cursors, Cursor, ExternCrate, STANDARD};
use std::collections::{BTreeMap, BTreeSet};

/// Gives each library its own name as a module, or `name_2` if that is taken at the program's root.
pub fn name_modules(plan: &Plan, parts: &mut [Part]) {
    let scopes = Scopes::new(plan, parts);
    let mut given = Vec::new();
    for part in &mut parts[1..] {
        let is_free = |name: &String| {
            let other_crate = plan.crates[PROGRAM].externs.get(name);
            let is_taken = other_crate.is_some_and(|&index| index != part.index)
                || given.contains(name)
                || plan.crates.iter().any(|it| it.role == Role::Provided && it.name() == *name)
                || STANDARD.contains(&name.as_str())
                || scopes.is_taken_at_root(name);
            let is_keyword = syn::parse_str::<syn::Ident>(name).is_err() || name == "gen";
            !is_taken && !is_keyword
        };
        let own = plan.crates[part.index].name();
        let numbered = (2..).map(|count| format!("{own}_{count}"));
        part.module = [own.clone()].into_iter().chain(numbered).find(is_free);
        given.extend(part.module.clone());
    }
}

pub fn path_to(part: &Part) -> String {
    part.module.as_ref().map_or("crate".into(), |module| format!("crate::{module}"))
}

/// The new path for each name by which `part` knows a crate.
pub fn externs(plan: &Plan, parts: &[Part], part: &Part) -> BTreeMap<String, String> {
    let mut externs = BTreeMap::new();
    for (name, &index) in &plan.crates[part.index].externs {
        if let Some(other) = parts.iter().find(|other| other.index == index) {
            externs.insert(name.clone(), path_to(other));
        } else if plan.crates[index].role == Role::Provided && *name != plan.crates[index].name() {
            // The judge knows it only by its own name.
            externs.insert(name.clone(), format!("::{}", plan.crates[index].name()));
        }
    }
    // An `extern crate` at the root names a crate for every module.
    for ExternCrate { name, alias } in cursors(&part.syntax.tokens).filter_map(Cursor::extern_crate)
    {
        let path = match &*name.text {
            "self" => path_to(part),
            // A library's root is no longer the root, but `std` has all that `alloc` has.
            "alloc" if part.module.is_some() => "::std".into(),
            name => externs.get(name).cloned().unwrap_or(name.into()),
        };
        if path != alias.text {
            externs.insert(alias.text.clone(), path);
        }
    }
    externs
}

/// The `#[macro_use] extern crate` for each crate that the judge provides, and whose macros some
/// part takes in that way. It is allowed only at the root.
pub fn macro_uses(plan: &Plan, parts: &[Part]) -> BTreeSet<String> {
    let mut items = BTreeSet::new();
    for part in parts {
        for keyword in cursors(&part.syntax.tokens) {
            let Some(linked) = keyword.extern_crate() else { continue };
            let Some(&index) = plan.crates[part.index].externs.get(&linked.name.text) else {
                continue;
            };
            let owner = &plan.crates[index];
            if owner.role == Role::Provided && keyword.marked("macro_use").is_some() {
                items.insert(format!("\n#[macro_use]\nextern crate {} as _;\n", owner.name()));
            }
        }
    }
    items
}
