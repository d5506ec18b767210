//! Drops the code that `main` does not reach. It goes by names, and keeps more when unsure.

mod expansion;
mod header;
mod mentions;
mod outline;
mod reach;
mod unit;

use super::imports::reduced;
use super::plan::{Plan, Role};
use super::source::{Edits, Source};
use super::syntax::{all_cursors, span_of, Syntax};
use anyhow::Result;
use expansion::Macros;
use itertools::Itertools;
use outline::Outliner;
use std::ops::Range;
use unit::Outline;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Reached,
    /// All of the program's package, and what that reaches.
    OwnPackage,
    /// All of each crate that is named.
    Everything,
}

pub struct Pruner<'a> {
    plan: &'a Plan<'a>,
    /// Each crate's tokens, or why it could not be read.
    syntaxes: Vec<Result<Syntax<'a>, String>>,
    outline: Outline,
    roots: Vec<usize>,
}

impl<'a> Pruner<'a> {
    pub fn new(plan: &'a Plan<'a>, sources: &'a [Result<Source>]) -> Pruner<'a> {
        let parse = |source: &'a Result<Source>| {
            let syntax = Syntax::new(source.as_ref().map_err(|error| format!("{error:#}"))?)
                .map_err(|error| error.to_string())?;
            Ok::<_, String>((syntax.items().map_err(|error| error.to_string())?, syntax))
        };
        let parsed = sources.iter().map(parse).collect_vec();
        let mut macros = Macros::new();
        let everywhere = parsed
            .iter()
            .flatten()
            .flat_map(|(_, syntax)| all_cursors(&syntax.tokens))
            .collect_vec();
        for (name, rules) in everywhere.iter().filter_map(|cursor| cursor.definition()) {
            macros.entry(name.into()).or_default().push(rules);
        }
        for renaming in everywhere.iter().filter(|cursor| cursor.has(1, "as")) {
            if let Some((rules, new)) =
                macros.get(&renaming.token().text).cloned().zip(renaming.get(2))
            {
                macros.entry(new.text.clone()).or_default().extend(rules);
            }
        }
        let macro_names = macros.keys().cloned().collect();
        let mut outline = Outline::default();
        let mut roots = Vec::new();
        for (krate, parsed) in parsed.iter().enumerate() {
            let root = outline.units.len();
            roots.push(root);
            outline.units.push(unit::Unit {
                krate,
                module: root,
                parent: root,
                is_module: true,
                ..Default::default()
            });
            if let Ok((file, syntax)) = parsed {
                let (macros, macro_names, outline) = (&macros, &macro_names, &mut outline);
                Outliner { plan, krate, syntax, macros, macro_names, outline }
                    .module(root, &file.items);
            }
        }
        let syntaxes = parsed.into_iter().map(|parsed| parsed.map(|(_, syntax)| syntax)).collect();
        Pruner { plan, syntaxes, outline, roots }
    }

    /// The index of each crate that is reached, and what is left of it.
    pub fn prune(&self, keep: Keep) -> Result<Vec<(usize, Source)>> {
        let kept = reach::reach(self.plan, &self.outline, &self.roots, keep);
        let mut pruned = Vec::new();
        for (index, owner) in
            self.plan.crates.iter().enumerate().filter(|(index, _)| kept[self.roots[*index]])
        {
            let syntax = self.syntaxes[index].as_ref().map_err(|cause| owner.refusal(cause))?;
            let units = self.outline.units.iter().zip(&kept);
            let units = units.filter(|(unit, _)| {
                unit.krate == index && kept[unit.parent] && !unit.range.is_empty()
            });
            let mut edits = Edits::default();
            // The imports of one `use` share its range.
            for (range, group) in &units.chunk_by(|(unit, _)| &unit.range) {
                let (units, kept): (Vec<_>, Vec<bool>) = group.unzip();
                if !kept.contains(&true) {
                    // A comment above the person's first import is seldom about that import.
                    let spares_comments = owner.role == Role::Own && units[0].import.is_some();
                    edits.remove(if spares_comments {
                        syntax.source.lines_of(range.clone())
                    } else {
                        syntax.removal(range)
                    });
                } else if owner.target.is_proc_macro() {
                    let name = all_cursors(syntax.within(range))
                        .into_iter()
                        .find_map(|cursor| cursor.definition());
                    let name = name.map_or("", |(name, _)| name);
                    return Err(owner.refusal(format!(
                        "the program uses `{name}`, a procedural macro, which one file cannot hold"
                    )));
                } else if kept.contains(&false) {
                    thin_import(syntax, range, kept, owner.role, &mut edits)?;
                }
            }
            pruned.push((index, syntax.source.edited(edits)));
        }
        Ok(pruned)
    }
}

/// Leaves only the `kept` imports in the `use` at `range`. The person's comments move above it.
fn thin_import(
    syntax: &Syntax,
    range: &Range<usize>,
    kept: Vec<bool>,
    role: Role,
    edits: &mut Edits,
) -> Result<()> {
    let tree = syn::parse_str::<syn::ItemUse>(syntax.text(range.clone()))?.tree;
    let within = range.start + span_of(&tree).start..range.start + span_of(&tree).end;
    for line in syntax.text(within.clone()).lines().filter(|_| role == Role::Own) {
        edits.insert(
            range.start,
            line.find("//").map_or(String::new(), |start| format!("{}\n", &line[start..])),
        );
    }
    edits.replace(within, reduced(&tree, &mut kept.into_iter()).unwrap_or_default());
    Ok(())
}
