//! The migration lints that show a change of meaning, and the fixes that come with them.

use crate::bundle::syntax::{Edits, Source};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use itertools::Itertools;

/// Each lint, with the edition in which the meaning changes.
///
/// `tail_expr_drop_order` and `if_let_rescope` are left out. They warn of harmless code in
/// libraries such as itertools, often with no fix, so those would be refused.
const LINTS: [(&str, &str); 9] = [
    ("2021", "array_into_iter"),
    ("2021", "non_fmt_panics"),
    ("2021", "rust_2021_incompatible_closure_captures"),
    ("2021", "rust_2021_incompatible_or_patterns"),
    ("2021", "rust_2021_prelude_collisions"),
    ("2024", "boxed_slice_into_iter"),
    ("2024", "edition_2024_expr_fragment_specifier"),
    ("2024", "never_type_fallback_flowing_into_unsafe"),
    ("2024", "rust_2024_prelude_collisions"),
];

/// The lints for code that moves from the `old` edition to the `new` one.
pub fn between(old: &str, new: &str) -> Vec<&'static str> {
    let passed = LINTS.into_iter().filter(|&(edition, _)| old < edition && edition <= new);
    passed.map(|(_, lint)| lint).collect()
}

/// A place whose meaning would change.
pub struct Change<'a> {
    warning: &'a Diagnostic,
    /// The replacements that keep the meaning, if rustc is certain of them.
    pub fix: Option<&'a [DiagnosticSpan]>,
}

/// Those `warnings` that come from one of the `lints`.
pub fn changes<'a>(warnings: &'a [Diagnostic], lints: &[&str]) -> Vec<Change<'a>> {
    let is_certain = |span: &DiagnosticSpan| {
        // A fix inside a macro would also change its other calls, where it may be wrong.
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
            && span.expansion.is_none()
    };
    let mut changes = Vec::new();
    for warning in warnings {
        if warning.code.as_ref().is_some_and(|code| lints.contains(&&*code.code)) {
            let mut helps = warning.children.iter().map(|help| &help.spans[..]);
            let fix = helps.find(|spans| !spans.is_empty() && spans.iter().all(is_certain));
            changes.push(Change { warning, fix });
        }
    }
    changes
}

pub fn fixes(changes: &[Change]) -> Edits {
    let mut edits = Edits::default();
    for span in changes.iter().flat_map(|change| change.fix).unique().flatten() {
        let replacement = span.suggested_replacement.clone().unwrap_or_default();
        edits.replace(span.byte_start as usize..span.byte_end as usize, replacement);
    }
    edits
}

impl Change<'_> {
    /// Why a file of this `edition` cannot have this code of `source`.
    pub fn complaint(&self, source: &Source, edition: &str) -> String {
        let span = self.warning.spans.iter().find(|span| span.is_primary);
        let place = source.place(span.map_or(0, |span| span.byte_start as usize));
        format!(
            "{place}: this code means something else in edition {edition}, and rustc has no \
             certain fix for it: {}",
            self.warning.message
        )
    }
}
