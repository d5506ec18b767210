//! Turns crates into modules of the program: gives each a name, and makes every path lead there.

mod exports;
mod macros;
mod paths;
mod scopes;

use super::plan::Plan;
use super::source::{Edits, Source};
use super::syntax::{cursors, Syntax, Token, STANDARD};
use super::Part;
use anyhow::Result;
use itertools::Itertools;
use macros::Macros;
use paths::Rewriter;
use scopes::Scopes;
use std::collections::{BTreeMap, BTreeSet};

/// Gives each library a module name that nothing at the program's root has.
pub fn name_modules(plan: &Plan, crates: Vec<(usize, Source)>) -> Result<Vec<Part>> {
    let mut parts = crates
        .into_iter()
        .map(|(index, source)| Part { index, module: None, source })
        .collect_vec();
    let syntaxes: Vec<_> = parts.iter().map(|part| Syntax::new(&part.source)).try_collect()?;
    let scopes = scopes(plan, &parts, &syntaxes);
    let mut names = Vec::<String>::new();
    for part in &parts[1..] {
        let own = plan.crates[part.index].name();
        let is_free = |name: &String| {
            let is_another =
                plan.crates[0].externs.get(name).is_some_and(|&index| index != part.index);
            let taken = is_another
                || names.contains(name)
                || STANDARD.contains(&name.as_str())
                || scopes.hides(&scopes.modules[0].declared, 0, name, None);
            !taken && syn::parse_str::<syn::Ident>(name).is_ok() && name != "gen"
        };
        names.extend(
            [own.clone()]
                .into_iter()
                .chain((2..).map(|count| format!("{own}_{count}")))
                .find(is_free),
        );
    }
    parts[1..].iter_mut().zip(names).for_each(|(part, name)| part.module = Some(name));
    Ok(parts)
}

fn scopes(plan: &Plan, parts: &[Part], syntaxes: &[Syntax]) -> Scopes {
    let names = |part: &Part| {
        let externs = plan.crates.iter().flat_map(|other| &other.externs);
        externs.filter(|(_, &index)| index == part.index).map(|(name, _)| name.clone()).collect()
    };
    Scopes::new(syntaxes.iter().zip(parts.iter().map(names)).collect())
}

/// The text of each part, with its paths rewritten.
pub fn rename(plan: &Plan, parts: &[Part]) -> Result<Vec<Source>> {
    let syntaxes: Vec<_> = parts.iter().map(|part| Syntax::new(&part.source)).try_collect()?;
    let scopes = &scopes(plan, parts, &syntaxes);
    let mut edits = parts.iter().map(|_| Edits::default()).collect_vec();
    let macros = Macros::export(&syntaxes, &mut edits);
    let rewrite = |(index, ((part, syntax), edits)): (usize, ((&Part, &Syntax), Edits))| {
        let externs = externs(plan, parts, part, &syntax.tokens);
        let part_of = |name: &str| {
            parts
                .iter()
                .position(|other| externs.get(name) == Some(&path_to(other.module.as_deref())))
        };
        let prelude = macros
            .prelude(index, scopes, part_of)
            .into_iter()
            .map(|(name, from, until)| (name, (path_to(parts[from].module.as_deref()), until)))
            .collect();
        let rewriter = Rewriter {
            syntax,
            scopes,
            part: index,
            module: part.module.as_deref(),
            edition: plan.crates[part.index].edition(),
            externs,
            prelude,
            helpers: macros.helpers(index),
            exported: &macros.names,
            edits,
            unbound: BTreeSet::new(),
        };
        part.source.edited(rewriter.rewrite())
    };
    Ok(parts.iter().zip(&syntaxes).zip(edits).enumerate().map(rewrite).collect())
}

fn path_to(module: Option<&str>) -> String {
    module.map_or("crate".into(), |module| format!("crate::{module}"))
}

/// The new path for each name by which `part`, whose root has `tokens`, knows a crate.
fn externs(plan: &Plan, parts: &[Part], part: &Part, tokens: &[Token]) -> BTreeMap<String, String> {
    let declared = plan.crates[part.index].externs.iter();
    let mut externs: BTreeMap<_, _> = declared
        .filter_map(|(name, &index)| {
            Some((
                name.clone(),
                path_to(parts.iter().find(|other| other.index == index)?.module.as_deref()),
            ))
        })
        .collect();
    // An `extern crate` at the root names a crate for every module.
    for keyword in
        cursors(tokens).filter(|keyword| keyword.has(0, "extern") && keyword.has(1, "crate"))
    {
        let (Some(name), Some(alias)) = (keyword.get(2), keyword.statement().last()) else {
            continue;
        };
        let path = match &*name.text {
            "self" => path_to(part.module.as_deref()),
            "alloc" if part.module.is_some() => "std".into(),
            name => externs.get(name).cloned().unwrap_or(name.into()),
        };
        if path != alias.text {
            externs.insert(alias.text.clone(), path);
        }
    }
    externs
}
