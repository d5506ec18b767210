//! Evaluates `cfg!`, `env!` and a plain `crate::` inside exported macros.
//!
//! There they refer to the crate that calls the macro. The callers are known only after pruning.

use crate::bundle::load::Sources;
use crate::bundle::plan::Plan;
use crate::bundle::prune::Part;
use crate::bundle::syntax::{walk, Cursor, Edits, Source};
use anyhow::Result;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

struct ExportedRules<'a> {
    name: &'a str,
    part: usize,
    range: Range<usize>,
}

/// What makes the exported macros of each part mean what they do for their callers.
pub fn settle_exported(plan: &Plan, sources: &Sources, parts: &[Part]) -> Result<Vec<Edits>> {
    let mut exported = Vec::new();
    // Where each word is written: the part, and the token.
    let mut words = HashMap::<_, Vec<_>>::new();
    for (part, Part { syntax, module, .. }) in parts.iter().enumerate() {
        for cursor in walk(&syntax.tokens) {
            match cursor.definition() {
                Some(definition) if module.is_some() && cursor.is_exported() => {
                    let range = cursor.range.start..definition.rules.range.end;
                    exported.push(ExportedRules { name: definition.name, part, range });
                }
                _ => {}
            }
            if let Some(name) = cursor.token().name() {
                words.entry(name).or_default().push((part, cursor));
            }
        }
    }

    let mut edits = parts.iter().map(|_| Edits::default()).collect_vec();
    for ExportedRules { name, part, range } in &exported {
        let definition = parts[*part].syntax.source.part(range.clone());
        let mut versions = Vec::new();
        for caller in callers(name, &exported, &words) {
            versions.push(version_for(sources, &parts[caller], definition.clone())?);
        }
        if !versions.iter().map(|version| &version.text).all_equal() {
            let cause =
                format!("the macro `{name}!` means different things in the crates that call it");
            return Err(plan.refusal(parts[*part].index, cause));
        }
        if let Some(version) = versions.pop().filter(|version| version.text != definition.text) {
            edits[*part].replace(range.clone(), version);
        }
    }
    Ok(edits)
}

/// The parts in which the macro `wanted` may be expanded.
fn callers<'a>(
    wanted: &'a str,
    exported: &[ExportedRules<'a>],
    words: &HashMap<&str, Vec<(usize, Cursor<'a>)>>,
) -> BTreeSet<usize> {
    let mut callers = BTreeSet::new();
    let mut seen = BTreeSet::new();
    let mut due = vec![wanted];
    while let Some(name) = due.pop() {
        if !seen.insert(name) {
            continue;
        }
        for &(part, word) in words.get(name).into_iter().flatten() {
            let holds_it =
                |one: &&ExportedRules| one.part == part && one.range.contains(&word.range.start);
            if let Some(outer) = exported.iter().find(holds_it) {
                // It is expanded wherever that one is.
                due.push(outer.name);
            } else if let Some(new) = word.renamed_to() {
                due.extend(new.name());
            } else if word.call().is_some() {
                callers.insert(part);
            }
        }
    }
    callers
}

fn version_for(sources: &Sources, caller: &Part, definition: Source) -> Result<Source> {
    let syntax = sources.as_called_from(caller.index, definition)?;
    let mut edits = Edits::default();
    if let Some(module) = &caller.module {
        for root in walk(&syntax.tokens).filter(|word| word.is("crate") && word.precedes("::")) {
            edits.insert(root.range.end, format!("::{module}"));
        }
    }
    Ok(syntax.source.edited(edits))
}
