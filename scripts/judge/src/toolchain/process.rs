//! Starts a tool, and decides whether the machine or the code caused its failure.

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::process::{Command, Output};

/// Marks an error that no change to the code would mend, such as a full disk or a missing tool.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MachineFault(pub String);

/// Runs `command` to its end. It is a fault of the machine if the command cannot start.
pub fn run(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    command.output().context(MachineFault(format!("cannot run {name}")))
}

/// What a tool that failed said about it.
pub fn complaint(output: &Output) -> String {
    let printed = String::from_utf8_lossy(&output.stderr);
    match printed.trim().trim_start_matches("error: ") {
        "" => output.status.to_string(),
        complaint => complaint.into(),
    }
}

/// Whether this is an error, other than the count of them with which rustc ends.
pub fn is_error(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
        && !diagnostic.message.starts_with("aborting due to")
}

/// Whether `error` is about the code: it points into it, or a linker misses what it names.
/// The others are about files and tools, as "failed to write" and "linker not found" are.
pub fn blames_code(error: &Diagnostic) -> bool {
    let misses_a_symbol = |note: &Diagnostic| {
        let said = note.message.to_lowercase();
        ["undefined symbol", "undefined reference", "unresolved external"]
            .iter()
            .any(|it| said.contains(it))
    };
    !error.spans.is_empty() || error.code.is_some() || error.children.iter().any(misses_a_symbol)
}

/// The `errors` as rustc would print them.
pub fn rendered<'a>(errors: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let texts = errors.into_iter().filter_map(|error| error.rendered.as_deref());
    texts.collect::<String>().trim_end().into()
}
