//! A unit for each macro that is defined, or called among items.

use super::{as_type, Module, Outliner};
use crate::bundle::prune::expansion::Expansion;
use crate::bundle::prune::header::Scope;
use crate::bundle::prune::unit::{Definition, Reason};
use crate::bundle::syntax::{cursors, name_of, Cursor};
use std::ops::Range;

impl Outliner<'_> {
    pub(super) fn macro_item(
        &mut self,
        item: &syn::ItemMacro,
        range: Range<usize>,
        module: &Module,
    ) {
        let tokens = self.syntax.within(&range);
        let call = cursors(tokens).find_map(Cursor::call).filter(|_| item.ident.is_none());
        let Some((name, input)) = call else {
            let reason =
                item.ident.as_ref().map_or(Reason::Crate, |name| Reason::Called(name_of(name)));
            let unit = self.add(module, module.unit, range, tokens, vec![reason]);
            self.outline.units[unit].is_macro = true;
            return;
        };
        let expansion = Expansion::of(name, &input.inner, self.macros);
        let unit =
            self.add(module, module.unit, range, tokens, reasons(name, &expansion, &module.scope));

        let Expansion { names, keywords, words, .. } = expansion;
        if keywords.contains("use") {
            self.outline.foreign.extend(words);
        } else if keywords.contains("trait") {
            self.outline.foreign.extend(names.iter().cloned());
        }
        for name in names {
            let definition = match keywords.contains("type") {
                true => Definition::Alias(Vec::new()),
                false => Definition::Perhaps(unit),
            };
            self.outline.define(name, self.krate, definition);
        }
    }
}

/// A call stays for any reason that one of the items it may expand to would.
fn reasons(name: &str, expansion: &Expansion, scope: &Scope) -> Vec<Reason> {
    let Expansion { headers, names, keywords, words, .. } = expansion;
    let impls = headers.iter().map(|header| match scope.subjects(header) {
        subjects if subjects.is_empty() => Reason::AnySubject(words.iter().cloned().collect()),
        subjects => Reason::Subjects(subjects),
    });
    let mut reasons: Vec<_> = impls.chain(names.iter().cloned().flat_map(as_type)).collect();
    let is_nameless = keywords.contains("use") || keywords.contains("trait") || names.contains("_");
    if is_nameless || name == "compile_error" {
        reasons.push(Reason::Parent);
    }
    if keywords.contains("macro_rules") || reasons.is_empty() {
        reasons.push(Reason::Crate);
    }
    reasons
}
