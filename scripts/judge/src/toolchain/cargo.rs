//! Runs Cargo, and reads what it reports.

use super::process::{blames_code, complaint, is_error, rendered, run, MachineFault};
use anyhow::{anyhow, bail, Error, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::Message;
use itertools::Itertools;
use std::process::Command;

/// The first Cargo whose `--package` takes the identifiers that `cargo metadata` prints.
const OLDEST_CARGO: Version = Version::new(1, 77, 0);

pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// What `command` prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = run(command)?;
    if !output.status.success() {
        return Err(too_old(command).unwrap_or_else(|| anyhow!(complaint(&output))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// What one `cargo build` or `cargo check` did.
pub struct Build {
    pub messages: Vec<Message>,
    /// What is wrong with the code, if the build failed.
    pub failure: Option<String>,
}

/// Runs a `cargo build` or `cargo check`. It is an error if it fails, and rustc blames no code.
pub fn try_build(command: &mut Command) -> Result<Build> {
    let output = run(command.args(["--quiet", "--message-format=json"]))?;
    let messages = Message::parse_stream(&output.stdout[..]).flatten().collect_vec();
    if output.status.success() {
        return Ok(Build { messages, failure: None });
    }
    let diagnostics = messages.iter().filter_map(|message| match message {
        Message::CompilerMessage(said) => Some(&said.message),
        _ => None,
    });
    let errors = diagnostics.filter(|diagnostic| is_error(diagnostic)).collect_vec();
    if errors.iter().any(|error| blames_code(error)) {
        let failure = Some(rendered(errors));
        return Ok(Build { messages, failure });
    }
    let cause = format!("Cargo cannot build here: {}\n{}", complaint(&output), rendered(errors));
    Err(too_old(command).unwrap_or_else(|| anyhow!(MachineFault(cause.trim_end().into()))))
}

/// The messages of a `cargo build` that must succeed.
pub fn cargo_build(command: &mut Command) -> Result<Vec<Message>> {
    match try_build(command)? {
        Build { failure: Some(failure), .. } => bail!(failure),
        Build { messages, .. } => Ok(messages),
    }
}

/// The real cause, if `failed` was a call of a Cargo that is too old to understand it.
fn too_old(failed: &Command) -> Option<Error> {
    let mut ask = Command::new(failed.get_program());
    if let Some(folder) = failed.get_current_dir() {
        ask.current_dir(folder);
    }
    let answer = String::from_utf8(run(ask.arg("--version")).ok()?.stdout).ok()?;
    let version: Version =
        answer.strip_prefix("cargo ")?.split_whitespace().next()?.parse().ok()?;
    if version >= OLDEST_CARGO {
        return None;
    }
    let cause = format!("Cargo {OLDEST_CARGO} or later is needed, and this is Cargo {version}");
    Some(anyhow!(MachineFault(cause)))
}
