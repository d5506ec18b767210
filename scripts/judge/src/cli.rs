//! The command line.

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Bundles, tests, stresses, explains and times the problems of a Cargo workspace.
#[derive(Parser)]
#[command(
    version,
    after_help = "PROBLEM is a binary's name, one of its aliases, or . for the one whose folder this is.\n\
        Exit status: 0 all is well, 1 a verdict failed, 2 the call, the input or the machine is at fault."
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
    /// Start each problem that the Competitive Companion browser extension sends, until Ctrl-C
    Listen(Listen),
    /// Time the bundle beside the textbook version and a program that only reads
    Bench(Bench),
    #[command(hide = true)]
    Supervise,
}

#[derive(Args)]
pub struct Bundle {
    /// The problems [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Bundle the textbook version
    #[arg(long)]
    pub textbook: bool,
    /// Skip the samples
    #[arg(long)]
    pub no_test: bool,
    /// Leave this crate to a judge that provides it. Repeatable
    #[arg(long, value_name = "CRATE")]
    pub exclude: Vec<String>,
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
    /// Test this .c, .cpp, .cc, .java, .py or .rs file, or a command such as 'pypy3 mine.py'
    #[arg(long, value_name = "PROGRAM")]
    pub against: Option<String>,
    /// Replaces the problem's time limit, and any allowance for a language
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
}

#[derive(Args)]
pub struct Stress {
    /// The problem
    pub problem: String,
    /// The source file or command to compare with the solver [default: the textbook version]
    #[arg(long, value_name = "PROGRAM")]
    pub against: Option<String>,
    /// Replaces the problem's time limit, and any allowance for a language
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// The first case's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = positive())]
    pub cases: usize,
    /// The largest size to generate [default: max-size in the problem's Cargo.toml]
    #[arg(long, value_name = "N", value_parser = positive())]
    pub max_size: Option<usize>,
    /// Keep the failing input, with the trusted answer, as samples/PROBLEM/NAME.in and .out
    #[arg(long, value_name = "NAME")]
    pub save: Option<String>,
    /// Write the failing input to this file, or - to print it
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
    /// Add a textbook version and a generator, which `stress` needs. The problem may exist
    #[arg(long)]
    pub stress: bool,
}

#[derive(Args)]
pub struct Listen {
    /// The port, on this machine only. 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 10043)]
    pub port: u16,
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
    /// Time this source file or command too
    #[arg(long, value_name = "PROGRAM")]
    pub against: Option<String>,
    /// Replaces the problem's time limit, and any allowance for a language
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
}

fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1_000_000_000)
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= 1e6 => Ok(seconds),
        _ => Err("expected a number above 0 and up to a million, such as 2 or 0.5"),
    }
}
