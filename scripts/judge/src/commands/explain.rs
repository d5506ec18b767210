//! `explain`: hands an input to the problem's own drawing program.

use super::Status;
use crate::cli;
use crate::problem::EXPLAIN;
use crate::terminal::shown;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::fs::File;
use std::process::Command;

pub fn run(workspace: &Workspace, options: &cli::Explain) -> Result<Status> {
    let problem = workspace.problems(std::slice::from_ref(&options.problem))?[0];
    let file = options.file.as_deref().filter(|file| file.as_os_str() != "-");
    let input = file
        .map(|file| File::open(file).with_context(|| format!("cannot read {}", shown(file))))
        .transpose()?;
    let mut explain = Command::new(problem.build(EXPLAIN)?);
    if let Some(input) = input {
        explain.stdin(input);
    }
    Ok(match explain.status()?.code() {
        Some(0) => Status::Well,
        Some(2) => Status::WrongCall,
        _ => Status::Failed,
    })
}
