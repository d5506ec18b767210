//! Adapts libraries of other editions to the file's edition, mostly with rustc's suggested fixes.

use crate::bundle::plan::{Plan, Role};
use crate::bundle::syntax::{walk, Edits, Source, Syntax};
use crate::toolchain::SOURCE;
use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use itertools::Itertools;

/// The lint for a pattern that edition 2024 refuses. Its fix suits every edition.
pub const PATTERN_LINT: &str = "rust_2024_incompatible_pat";
/// Errors for old spellings: a trait object with no `dyn`, and `...` in a pattern.
const EDITION_ERRORS: [&str; 2] = ["E0782", "E0783"];

/// Edition 2024 reserves `gen`, so in a file of that edition the older crates say `r#gen`.
/// `core` also gets `unsafe` before its `extern` block, which rustc sees only on Unix.
pub fn fit_keywords(plan: &Plan, source: &Source, edition: &str) -> Result<Source> {
    let mut edits = Edits::default();
    if edition >= "2024" {
        for word in walk(&Syntax::new(source.clone())?.tokens) {
            let owner = || plan.owner_at(source, word.range.start).map(|it| &plan.crates[it]);
            if word.is("gen") && !word.context.in_stringify {
                if owner().is_some_and(|owner| owner.edition() < "2024") {
                    edits.insert(word.range.start, "r#");
                }
            } else if word.is("extern") && word.after().get(1).is_some_and(|body| body.is("{")) {
                let is_old_core = owner().is_some_and(|it| it.is_core() && it.edition() < "2024");
                if is_old_core {
                    edits.insert(word.range.start, "unsafe ");
                }
            }
        }
    }
    Ok(source.edited(edits))
}

fn adds_dyn(span: &DiagnosticSpan) -> bool {
    span.suggested_replacement.as_ref().is_some_and(|text| text.contains("dyn "))
}

/// The fixes for those `errors` that come from a change of edition, and an `allow` for each lint
/// that Cargo would not have held against a dependency.
pub fn mendings(plan: &Plan, source: &Source, edition: &str, errors: &[Diagnostic]) -> Edits {
    // The user's own code of this edition is theirs to mend.
    let is_mendable = |span: &DiagnosticSpan| {
        let owner = plan.owner_at(source, span.byte_start as usize).map(|it| &plan.crates[it]);
        span.file_name == SOURCE
            && owner.is_some_and(|it| it.role == Role::ThirdParty || it.edition() != edition)
    };
    let is_certain = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable) && is_mendable(span)
    };
    let mut edits = Edits::default();
    let mut fixes = Vec::new();
    let mut lints = Vec::new();
    for error in errors.iter().filter(|error| error.spans.iter().any(is_mendable)) {
        match error.code.as_ref().map(|code| code.code.as_str()) {
            // This one change of edition comes with no suggestion.
            None if error.message == "extern blocks must be unsafe" => {
                edits.insert(error.spans[0].byte_start as usize, "unsafe ");
            }
            Some(lint) if !lint.starts_with('E') && lint != PATTERN_LINT => lints.push(lint),
            Some(code) if code.starts_with('E') && !EDITION_ERRORS.contains(&code) => {}
            _ => {
                let helps = error.children.iter().map(|help| &help.spans);
                let certain =
                    helps.filter(|spans| !spans.is_empty() && spans.iter().all(is_certain));
                // For a trait object, only `dyn` keeps the meaning. The other fixes make it generic.
                let fix = certain.min_by_key(|spans| !spans.iter().any(adds_dyn));
                fixes.extend(fix.into_iter().flatten());
            }
        }
    }
    for span in fixes.into_iter().unique_by(|span| (span.byte_start, span.byte_end)) {
        let replacement = span.suggested_replacement.clone().unwrap_or_default();
        edits.replace(span.byte_start as usize..span.byte_end as usize, replacement);
    }
    for lint in lints.into_iter().unique() {
        edits.insert(0, format!("#![allow({lint})]\n"));
    }
    edits
}
