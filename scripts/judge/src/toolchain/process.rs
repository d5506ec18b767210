//! Starts a tool, and reads its errors.

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::process::{Command, Output};

/// Marks an error that no change to the code would mend, such as a full disk or a missing tool.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MachineFault(pub String);

pub fn no_room() -> MachineFault {
    MachineFault("cannot write to the target folder or to the temporary folder".into())
}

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

/// Whether `error` is certainly about the code. A linker's error, for example, may also be about
/// a full disk.
pub fn blames_code(error: &Diagnostic) -> bool {
    !error.spans.is_empty() || error.code.is_some()
}

/// The `errors` as rustc would print them.
pub fn rendered<'a>(errors: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let texts = errors.into_iter().filter_map(|error| error.rendered.as_deref());
    texts.collect::<String>().trim_end().into()
}
