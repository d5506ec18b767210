//! Turns crates into modules of the program: gives each a name, and makes every path lead there.

mod exports;
mod paths;
mod scopes;

use super::plan::Plan;
use super::source::{Edits, Source};
use super::syntax::{all_cursors, cursors, Syntax, Token, STANDARD};
use super::Part;
use anyhow::Result;
use itertools::Itertools;
use paths::Rewriter;
use scopes::Scopes;
use std::collections::{BTreeMap, HashMap, HashSet};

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
            let taken = names.contains(name)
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
    let scopes = scopes(plan, parts, &syntaxes);
    let mut edits = parts.iter().map(|_| Edits::default()).collect_vec();
    // The program's own macros can stay exported: its root is still the root.
    let libraries = syntaxes
        .iter()
        .zip(&mut edits)
        .skip(1)
        .map(|(syntax, edits)| exports::export(syntax, edits));
    let exported = [Vec::new()].into_iter().chain(libraries).collect_vec();
    let mut macro_names: HashSet<String> = exported.iter().flatten().cloned().collect();
    for word in syntaxes.iter().rev().flat_map(|syntax| all_cursors(&syntax.tokens)) {
        if word.has(-1, "as")
            && word.get(-2).is_some_and(|original| macro_names.contains(&original.text))
        {
            macro_names.insert(word.token().text.clone());
        }
    }
    let defined = |part: usize| {
        all_cursors(&syntaxes[part].tokens)
            .into_iter()
            .filter_map(|cursor| Some(cursor.definition()?.0))
            .collect_vec()
    };

    let mut sources = Vec::new();
    for (position, ((part, syntax), edits)) in parts.iter().zip(&syntaxes).zip(edits).enumerate() {
        let externs = externs(plan, parts, part, &syntax.tokens);
        let mut prelude = HashMap::new();
        for keyword in cursors(&syntax.tokens).filter(|keyword| keyword.has(0, "extern")) {
            let Some(((_, says), name)) = keyword.marked("macro_use").zip(keyword.get(2)) else {
                continue;
            };
            let Some(from) = parts.iter().position(|other| {
                externs.get(&name.text) == Some(&path_to(other.module.as_deref()))
            }) else {
                continue;
            };
            let root = &scopes.modules[from].declared;
            let offered = macro_names.iter().filter(|name| {
                exported[from].contains(name) || root.imports(name) || root.has_glob()
            });
            let chosen = offered.filter(|name| {
                says.get(1).is_none_or(|list| list.inner.iter().any(|word| word.is(name)))
            });
            let own = defined(position);
            prelude.extend(
                chosen
                    .filter(|name| !own.contains(&name.as_str()))
                    .map(|name| (name.clone(), path_to(parts[from].module.as_deref()))),
            );
        }
        // A caller's macro of the same name would win, unless the library has asked otherwise.
        let theirs =
            (0..parts.len()).filter(|&other| other != position).flat_map(defined).collect_vec();
        let always = syntax.source.text.contains("local_inner_macros");
        let helpers = exported[position]
            .iter()
            .filter(|name| always || !theirs.contains(&name.as_str()))
            .cloned()
            .collect();
        let (module, edition) = (part.module.as_deref(), plan.crates[part.index].edition());
        let (scopes, exported) = (&scopes, &macro_names);
        let rewriter = Rewriter {
            syntax,
            scopes,
            part: position,
            module,
            edition,
            externs,
            prelude,
            helpers,
            exported,
            edits,
        };
        sources.push(part.source.edited(rewriter.rewrite()));
    }
    Ok(sources)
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
