//! The command line.

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Bundles, tests, stresses, explains and times the problems of a Cargo workspace.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 all is well, 1 a verdict failed, 2 the call or the input is wrong."
)]
pub struct Cli {
    /// The workspace's Cargo.toml [default: the one around the current folder]
    #[arg(long, global = true, value_name = "FILE")]
    pub manifest_path: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write each problem as one file for the judge, once it compiles and passes its samples
    Bundle(Bundle),
    /// Run the bundle, or any other program, on samples/PROBLEM/*.in
    Test(Test),
    /// Find a small input on which the textbook version, or any other program, differs from the solver
    Stress(Stress),
    /// Draw why the answer is what it is
    Explain(Explain),
    /// Start a further problem
    New(New),
    /// Time the bundle beside the textbook version and a program that only reads
    Bench(Bench),
    #[command(hide = true)]
    Supervise { order: String },
}

#[derive(Args)]
pub struct Bundle {
    /// The problems [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Bundle the textbook version
    #[arg(long)]
    pub textbook: bool,
    /// Skip the samples, for a problem with several right answers
    #[arg(long)]
    pub no_test: bool,
    /// Where to write one problem's file, or - to print it [default: target/submit/PROBLEM.rs]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Test {
    /// The problems [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Test the textbook version
    #[arg(long, conflicts_with = "against")]
    pub textbook: bool,
    /// Test this program, such as 'python3 mine.py'. It is split into words, with no shell
    #[arg(long, value_name = "COMMAND")]
    pub against: Option<String>,
}

#[derive(Args)]
pub struct Stress {
    /// The problem
    pub problem: String,
    /// The program to compare with the solver [default: the textbook version]
    #[arg(long, value_name = "COMMAND")]
    pub against: Option<String>,
    /// The first case's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = positive())]
    pub cases: usize,
    /// The largest size to generate [default: max-size in the problem's Cargo.toml]
    #[arg(long, value_name = "N", value_parser = positive())]
    pub max_size: Option<usize>,
    /// Keep the failing input, with the solver's answer, as samples/PROBLEM/NAME.in and .out
    #[arg(long, value_name = "NAME")]
    pub save: Option<String>,
    /// Write the failing input to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Explain {
    /// The problem
    pub problem: String,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct New {
    /// Letters, digits, - and _, such as 1000 or two-sum
    pub name: String,
    /// Add a textbook version and a generator, which `stress` needs
    #[arg(long)]
    pub stress: bool,
}

#[derive(Args)]
pub struct Bench {
    /// The problems [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// The input [default: the generator's largest]
    #[arg(long, value_name = "FILE", conflicts_with = "max_size")]
    pub input: Option<PathBuf>,
    /// The size to generate [default: max-size in the problem's Cargo.toml]
    #[arg(long, value_name = "N", value_parser = positive())]
    pub max_size: Option<usize>,
    /// Time this program too
    #[arg(long, value_name = "COMMAND")]
    pub against: Option<String>,
}

fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1_000_000_000)
}
