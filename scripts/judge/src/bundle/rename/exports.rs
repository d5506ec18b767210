//! Moves each `#[macro_export]` macro to the root of its crate's module.
//!
//! Left alone it would land at the root of the bundle, where two crates' names can clash.

use crate::bundle::source::Edits;
use crate::bundle::syntax::{cursors, starts_with, Cursor, Syntax, Token};
use itertools::Itertools;

/// Re-exports a library's exported macros from its root, and returns their names.
pub fn export(syntax: &Syntax, edits: &mut Edits) -> Vec<String> {
    let mut names = Vec::new();
    for (conditions, name) in carriers(&syntax.tokens, syntax, edits) {
        let carrier = carrier(&name);
        edits.insert(
            syntax.source.text.len(),
            format!("{conditions}pub(crate) use self::{carrier}::{name};\n"),
        );
        names.push(name.trim_start_matches("r#").to_string());
    }
    names
}

/// A `use` takes along any function of the same name, so a module of its own carries the macro.
fn carrier(name: &str) -> String {
    format!("__export_{}", name.trim_start_matches("r#"))
}

/// Brings into this module a carrier for each macro exported in or below it. Returns the
/// `cfg` attributes that each is under, and its name.
fn carriers(tokens: &[Token], syntax: &Syntax, edits: &mut Edits) -> Vec<(String, String)> {
    let mut found = Vec::new();
    let conditions = |keyword: Cursor| {
        let attributes =
            keyword.attributes().into_iter().filter(|(_, says)| starts_with(says, "cfg"));
        attributes.map(|(range, _)| format!("{} ", syntax.text(range))).join("")
    };
    for keyword in cursors(tokens) {
        let Some(name) =
            keyword.get(if keyword.has(0, "mod") { 1 } else { 2 }).map(|name| &name.text)
        else {
            continue;
        };
        if let (Some((_, rules)), Some((attribute, _))) =
            (keyword.definition(), keyword.marked("macro_export"))
        {
            let end = keyword.get(4).filter(|next| next.is(";")).unwrap_or(rules).range.end;
            let conditions = conditions(keyword);
            edits.remove(syntax.source.lines_of(attribute));
            edits.insert(
                end,
                format!(
                    "\n{conditions}pub(crate) mod {} {{ pub(crate) use {name}; }}",
                    carrier(name)
                ),
            );
            found.push((conditions, name.clone()));
        } else if let Some((_, body)) = keyword.module() {
            for (inner, exported) in carriers(&body.inner, syntax, edits) {
                let conditions = conditions(keyword) + &inner;
                edits.insert(
                    body.range.end,
                    format!("\n{conditions}pub(crate) use self::{name}::{};", carrier(&exported)),
                );
                found.push((conditions, exported));
            }
        }
    }
    found
}
