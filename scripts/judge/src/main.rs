//! The toolkit behind `cargo judge`. It knows no problem by name.

mod bundle;
mod cli;
mod commands;
mod problem;
mod program;
mod samples;
mod terminal;
mod toolchain;
mod verdict;
mod workspace;

use clap::Parser;
use cli::{Cli, Command};
use commands::Status;
use std::process::ExitCode;
use workspace::Workspace;

fn main() -> ExitCode {
    ExitCode::from(Status::of(run(Cli::parse())) as u8)
}

fn run(cli: Cli) -> anyhow::Result<Status> {
    let workspace = || Workspace::open(cli.manifest_path.as_deref());
    match &cli.command {
        Command::Bundle(options) => commands::bundle::run(&workspace()?, options),
        Command::Test(options) => commands::test::run(&workspace()?, options),
        Command::Stress(options) => commands::stress::run(&workspace()?, options),
        Command::Explain(options) => commands::explain::run(&workspace()?, options),
        Command::New(options) => commands::new::run(&workspace()?, options),
        Command::Bench(options) => commands::bench::run(&workspace()?, options),
        Command::Supervise { order } => program::supervise(order),
    }
}
