//! `explain`: passes an input to the problem's own program that draws the answer.

use crate::cli;
use crate::problem::{catalogue, EXPLAIN};
use crate::status::Status;
use crate::terminal::shown;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::fs::File;
use std::process::{Command, Stdio};

pub fn run(workspace: &Workspace, options: &cli::Explain) -> Result<Status> {
    let problem = catalogue::one(workspace, &options.problem)?;
    let input = match &options.file {
        Some(file) if file.as_os_str() != "-" => {
            File::open(file).with_context(|| format!("cannot read {}", shown(file)))?.into()
        }
        _ => Stdio::inherit(),
    };
    Ok(match Command::new(problem.build(EXPLAIN)?).stdin(input).status()?.code() {
        Some(0) => Status::Well,
        Some(2) => Status::Error,
        _ => Status::Failed,
    })
}
