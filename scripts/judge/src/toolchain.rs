//! Calls of `cargo` and `rustc`.

use anyhow::{ensure, Context, Result};
use std::process::Command;

/// What the judge compiles for, and how, given an edition.
pub const JUDGE_TARGET: &str = "x86_64-unknown-linux-gnu";
pub const JUDGE_FLAGS: [&str; 4] = ["-O", "-o", EXECUTABLE, "Main.rs"];
pub const EXECUTABLE: &str = if cfg!(windows) { "Main.exe" } else { "Main" };

pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// A compiler that sees none of Cargo's variables, as the judge's does not.
pub fn rustc() -> Command {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO") && name != "CARGO_HOME" || name == "OUT_DIR"
        {
            rustc.env_remove(name);
        }
    }
    rustc
}

/// What `command` prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
