//! Removes the units that are not kept from a crate's text.

use super::unit::{Form, Outline};
use crate::bundle::load::Sources;
use crate::bundle::plan::{Plan, Role};
use crate::bundle::syntax::{cursors, reduced, span_of, Cursor, Edits, Syntax};
use anyhow::Result;
use itertools::Itertools;
use std::ops::Range;

/// What the program reaches of one crate.
pub struct Part {
    /// The crate's index in the plan.
    pub index: usize,
    pub syntax: Syntax,
    /// Whether anything was cut from it.
    pub is_pruned: bool,
    /// Whether more is left of it than modules and imports.
    pub has_code: bool,
    /// Whether `migrate` could not compile it, and so may have missed a change of meaning.
    pub is_unchecked: bool,
    /// The module that `rename` makes of it, unless it is the program.
    pub module: Option<String>,
}

/// The crate `index`, with only the units of the `outline` that are `kept`.
pub fn cut(
    plan: &Plan,
    sources: &Sources,
    index: usize,
    outline: &Outline,
    kept: &[bool],
) -> Result<Part> {
    let owner = &plan.crates[index];
    let syntax = &sources.get(index)?.syntax;
    let units = outline.units.iter().zip(kept).skip(plan.crates.len());
    // What is inside a unit that goes, goes with it.
    let units = units.filter(|(unit, _)| unit.krate == index && kept[unit.parent]);
    let mut edits = Edits::default();
    let mut has_code = false;
    // The imports of one `use` share its range.
    for (range, group) in &units.chunk_by(|(unit, _)| &unit.range) {
        let (units, kept): (Vec<_>, Vec<bool>) = group.unzip();
        let is_import = matches!(units[0].form, Form::Import { .. });
        let is_extern_crate = cursors(syntax.within(range)).any(|it| it.extern_crate().is_some());
        has_code |= kept[0] && !is_import && !is_extern_crate && units[0].form != Form::Module;
        if !kept.contains(&true) {
            // A comment above the user's first import is seldom about that import.
            if is_import && owner.role == Role::Own {
                edits.remove(syntax.source.lines_of(range.clone()));
            } else {
                edits.remove(syntax.removal(range));
            }
        } else if owner.target.is_proc_macro() {
            let stand_in = cursors(syntax.within(range)).find_map(Cursor::definition);
            let name = stand_in.map_or("", |definition| definition.name);
            let cause = format!(
                "the program uses `{name}`, a procedural macro. A single file cannot contain one"
            );
            return Err(plan.refusal(index, cause));
        } else if kept.contains(&false) {
            thin_import(syntax, range, kept, owner.role, &mut edits)?;
        }
    }
    let is_pruned = !edits.is_empty();
    let syntax = Syntax::new(syntax.source.edited(edits))?;
    Ok(Part { index, syntax, is_pruned, has_code, is_unchecked: false, module: None })
}

/// Leaves only the `kept` imports in the `use` at `range`. The user's comments move above it.
fn thin_import(
    syntax: &Syntax,
    range: &Range<usize>,
    kept: Vec<bool>,
    role: Role,
    edits: &mut Edits,
) -> Result<()> {
    let tree = syn::parse_str::<syn::ItemUse>(syntax.text(range.clone()))?.tree;
    let within = range.start + span_of(&tree).start..range.start + span_of(&tree).end;
    if role == Role::Own {
        for (_, comment) in syntax.text(within.clone()).lines().flat_map(|it| it.split_once("//")) {
            edits.insert(range.start, format!("//{comment}\n"));
        }
    }
    edits.replace(within, reduced(&tree, &mut kept.into_iter()).unwrap_or_default());
    Ok(())
}
