//! The toolkit behind `cargo judge`. It has no code for any particular problem.
//!
//! Imports go in one direction. A module uses only the rows below it, and the modules to its right:
//!
//! | modules | about |
//! | --- | --- |
//! | `commands`, `cli` | The commands and their options. |
//! | `search` | Looking for a generated input on which a program fails. |
//! | `verdict`, `problem` | Problems, their samples, and the verdict for a run. |
//! | `program`, `bundle`, `validator` | Running programs, making the file to submit, and making inputs. |
//! | `status`, `files`, `workspace`, `toolchain` | The exit status, the disk, Cargo and rustc. |
//! | `terminal`, `interrupt`, `journal`, `processes`, `scratch`, `fingerprint` | Printing, undoing, cleaning up and hashing. |
//!
//! This crate is built without optimisation, which halves the wait for the first command. So a loop
//! over a whole input or answer belongs in an optimised library, such as `memchr`, or uses indices.

mod bundle;
mod cli;
mod commands;
mod files;
mod fingerprint;
mod interrupt;
mod journal;
mod problem;
mod processes;
mod program;
mod scratch;
mod search;
mod status;
mod terminal;
mod toolchain;
mod validator;
mod verdict;
mod workspace;

use anyhow::Result;
use clap::Parser;
use cli::{Cli, Command};
use status::Status;
use std::process::ExitCode;
use workspace::Workspace;

fn main() -> ExitCode {
    let status = Status::of(run(Cli::parse()));
    interrupt::obey();
    ExitCode::from(status as u8)
}

fn run(cli: Cli) -> Result<Status> {
    interrupt::watch()?;
    let workspace = || Workspace::open(cli.manifest_path.as_deref());
    match &cli.command {
        Command::Bundle(options) => commands::bundle::run(&workspace()?, options),
        Command::Test(options) => commands::test::run(&workspace()?, options),
        Command::Stress(options) => commands::stress::run(&workspace()?, options),
        Command::Explain(options) => commands::explain::run(&workspace()?, options),
        Command::New(options) => commands::new::run(&workspace()?, options),
        Command::Listen(options) => commands::listen::run(&workspace()?, options),
        Command::Bench(options) => commands::bench::run(&workspace()?, options),
        Command::Supervise => program::supervise().map(|()| Status::Well),
    }
}
