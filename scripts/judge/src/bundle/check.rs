//! Compiles a bundle as the judge does, and reports errors where the person wrote them.

use super::source::{Edits, Origin, Source};
use crate::toolchain::{is_error, Compiled, Compiler, Executable, Product};
use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use itertools::Itertools;
use std::thread::JoinHandle;

/// The lint for a pattern that edition 2024 refuses. Its fix suits every edition.
const PATTERN_LINT: &str = "rust_2024_incompatible_pat";
/// Errors for old spellings: a trait object with no `dyn`, and `...` in a pattern.
const EDITION_ERRORS: [&str; 2] = ["E0782", "E0783"];
const MOST_ROUNDS: usize = 4;
const MOST_SHOWN: usize = 5;

pub struct Checker<'a> {
    pub compiler: &'a Compiler,
    /// Whether to make an executable, or only to check types.
    pub link: bool,
    /// Whether code from there may be mended: it is a library of another edition or author.
    pub may_mend: &'a dyn Fn(&Origin) -> bool,
}

#[allow(clippy::type_complexity)]
impl Checker<'_> {
    /// Compiles `bundle`, mending it on the way. Returns the errors left, with their places.
    pub fn check(
        &self,
        bundle: &mut Source,
        edition: &str,
    ) -> Result<(Option<Executable>, Vec<(Option<Origin>, String)>)> {
        let mut round = 0;
        loop {
            // The first round stops early at a pattern to mend, if there is one.
            let probing = self.link && round == 0;
            let diagnostics = match self.compile(bundle, edition, probing)? {
                Compiled::Accepted(executable) => return Ok((executable, Vec::new())),
                Compiled::Rejected(errors) => errors,
            };
            let edits = self.mendings(bundle, &diagnostics);
            round += 1;
            let stopped = diagnostics
                .iter()
                .any(|one| one.code.as_ref().is_some_and(|code| code.code == PATTERN_LINT));
            if (!edits.is_empty() || probing && stopped) && round < MOST_ROUNDS {
                *bundle = bundle.edited(edits);
                continue;
            }
            let errors = diagnostics
                .iter()
                .filter(|one| is_error(one) && !one.message.starts_with("aborting due"));
            let errors = errors.map(|error| describe(error, bundle)).take(MOST_SHOWN).collect_vec();
            return Ok((None, errors));
        }
    }

    fn compile(&self, bundle: &Source, edition: &str, probing: bool) -> Result<Compiled> {
        let mut flags = vec![format!("--edition={edition}")];
        flags.extend(probing.then(|| format!("--deny={PATTERN_LINT}")));
        let product = if self.link { Product::Executable } else { Product::Errors };
        self.compiler.compile(&bundle.text, &flags, product)
    }

    /// The compiler's own fixes for what changed between editions, and an `allow` for each
    /// lint that Cargo would not have held against a dependency.
    fn mendings(&self, bundle: &Source, diagnostics: &[Diagnostic]) -> Edits {
        let mendable = |span: &DiagnosticSpan| {
            span.file_name == "Main.rs"
                && bundle.origin(span.byte_start as usize).is_some_and(self.may_mend)
        };
        let mut edits = Edits::default();
        let (mut fixes, mut lints) = (Vec::new(), Vec::new());
        for diagnostic in
            diagnostics.iter().filter(|diagnostic| diagnostic.spans.iter().any(mendable))
        {
            match diagnostic.code.as_ref().map(|code| code.code.as_str()) {
                Some(PATTERN_LINT) => {}
                _ if !is_error(diagnostic) => continue,
                Some(lint) if !lint.starts_with('E') => {
                    lints.push(lint);
                    continue;
                }
                Some(code) if !EDITION_ERRORS.contains(&code) => continue,
                _ => {}
            }
            // This one change of edition comes with no suggestion.
            if diagnostic.message == "extern blocks must be unsafe" {
                edits.insert(diagnostic.spans[0].byte_start as usize, "unsafe ");
            }
            let certain = |span: &DiagnosticSpan| {
                span.suggestion_applicability == Some(Applicability::MachineApplicable)
                    && mendable(span)
            };
            let fix = diagnostic
                .children
                .iter()
                .find(|help| !help.spans.is_empty() && help.spans.iter().all(certain));
            fixes.extend(fix.into_iter().flat_map(|help| &help.spans));
        }
        for span in fixes.into_iter().unique_by(|span| (span.byte_start, span.byte_end)) {
            edits.replace(
                span.byte_start as usize..span.byte_end as usize,
                span.suggested_replacement.clone().unwrap_or_default(),
            );
        }
        lints.into_iter().unique().for_each(|lint| edits.insert(0, format!("#![allow({lint})]\n")));
        edits
    }
}

/// Starts to find out whether `text` type-checks as it stands.
pub fn in_background(compiler: Compiler, text: String, edition: &'static str) -> JoinHandle<bool> {
    std::thread::spawn(move || {
        let compiled = compiler.compile(&text, &[format!("--edition={edition}")], Product::Errors);
        matches!(compiled, Ok(Compiled::Accepted(_)))
    })
}

fn describe(error: &Diagnostic, bundle: &Source) -> (Option<Origin>, String) {
    let code = error.code.as_ref().map_or(String::new(), |code| format!("[{}]", code.code));
    let primary = error.spans.iter().find(|span| span.is_primary);
    // An error inside one of the standard macros is reported at its call.
    let mut calls = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    let span = calls.find(|span| span.file_name == "Main.rs");
    let origin = span.and_then(|span| bundle.origin(span.byte_start as usize));
    let mut lines = vec![format!(
        "{}error{code}: {}",
        origin.map_or(String::new(), |origin| format!("{origin}: ")),
        error.message
    )];
    lines.extend(
        span.and_then(|span| span.text.first())
            .map(|line| format!("    {}", line.text.trim().chars().take(200).collect::<String>())),
    );
    lines.extend(primary.and_then(|span| span.label.as_ref()).map(|label| format!("    {label}")));
    lines.extend(
        error
            .children
            .iter()
            .filter(|note| note.spans.is_empty())
            .map(|note| format!("    {}", note.message)),
    );
    (origin.cloned(), lines.join("\n"))
}
