//! Finishes the exported macros. In one, `cfg!`, `env!` and a plain `crate::` mean the crate
//! that calls it, and which crates those are is known only once the rest is pruned.

use super::configure::{configure, Configuration};
use super::embed::Embedder;
use super::environment::Environment;
use super::plan::Plan;
use super::source::{Edits, Source};
use super::syntax::{all_cursors, Syntax};
use super::Part;
use anyhow::{bail, Result};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

struct Exported<'a> {
    name: &'a str,
    part: usize,
    range: Range<usize>,
}

/// The text of each part, with its exported macros made to mean what they do for their callers.
pub fn settle_exported(plan: &Plan, parts: &[Part]) -> Result<Vec<Source>> {
    let syntaxes: Vec<_> = parts.iter().map(|part| Syntax::new(&part.source)).try_collect()?;
    let mut exported = Vec::new();
    for (part, syntax) in syntaxes.iter().enumerate().skip(1) {
        for keyword in all_cursors(&syntax.tokens) {
            if let Some((name, rules)) = keyword.definition().filter(|_| keyword.is_exported()) {
                exported.push(Exported {
                    name,
                    part,
                    range: keyword.token().range.start..rules.range.end,
                });
            }
        }
    }
    let mut edits = parts.iter().map(|_| Edits::default()).collect_vec();
    for one in &exported {
        let definition = parts[one.part].source.part(one.range.clone());
        let callers = callers(one, &exported, &syntaxes);
        let versions: Vec<_> = callers
            .iter()
            .map(|&caller| version_for(plan, &parts[caller], &definition))
            .try_collect()?;
        if !versions.iter().map(|version| &version.text).all_equal() {
            let cause = format!(
                "the macro `{}!` means different things in the crates that call it",
                one.name
            );
            return Err(plan.crates[parts[one.part].index].refusal(cause));
        }
        versions
            .into_iter()
            .take(1)
            .for_each(|version| edits[one.part].replace(one.range.clone(), version));
    }
    Ok(parts.iter().zip(edits).map(|(part, edits)| part.source.edited(edits)).collect())
}

/// The parts in which `wanted` may be expanded, be it through other exported macros.
fn callers(wanted: &Exported, exported: &[Exported], syntaxes: &[Syntax]) -> BTreeSet<usize> {
    let (mut callers, mut names, mut done) = (BTreeSet::new(), vec![wanted.name], 0);
    while let Some(&name) = names.get(done) {
        done += 1;
        for (part, syntax) in syntaxes.iter().enumerate() {
            for cursor in all_cursors(&syntax.tokens)
                .into_iter()
                .filter(|cursor| cursor.token().name() == Some(name))
            {
                let around = exported.iter().find(|one| {
                    one.part == part && one.range.contains(&cursor.token().range.start)
                });
                let renamed =
                    cursor.get(2).filter(|_| cursor.has(1, "as")).and_then(|new| new.name());
                match around.map(|one| one.name).or(renamed) {
                    Some(other) if !names.contains(&other) => names.push(other),
                    None if cursor.call().is_some() => drop(callers.insert(part)),
                    _ => {}
                }
            }
        }
    }
    callers
}

fn version_for(plan: &Plan, caller: &Part, definition: &Source) -> Result<Source> {
    let environment = Environment { plan, owner: &plan.crates[caller.index] };
    let has = |option: &str| environment.has(option);
    let source = configure(
        definition,
        &Configuration { has: &has, keep_docs: true, defer_exported: false },
    )?;
    let load = |file: &Path| bail!("an exported macro includes {}", file.display());
    let source =
        Embedder { environment, folder: Path::new(""), load: &load, defer_exported: false }
            .embed(source)?;
    let mut edits = Edits::default();
    if let Some(module) = &caller.module {
        for cursor in all_cursors(&Syntax::new(&source)?.tokens) {
            if cursor.has(0, "crate") && cursor.has(1, "::") {
                edits.insert(cursor.token().range.end, format!("::{module}"));
            }
        }
    }
    Ok(source.edited(edits))
}
