//! The commands and options, with their `--help` texts.

use crate::program::source_endings;
use crate::validator::Scale;
use crate::verdict::Overrides;
use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Bundles, tests, stresses, explains and times the problems of a Cargo workspace.
#[derive(Parser)]
#[command(version, after_help = notes())]
pub struct Cli {
    /// The workspace's Cargo.toml [default: the one around the current folder]
    #[arg(long, global = true, value_name = "FILE")]
    pub manifest_path: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write each problem as one file for the judge, if it compiles and passes its samples
    Bundle(Bundle),
    /// Judge the bundle, or any other program, on the samples and then on generated inputs
    #[command(after_help = notes())]
    Test(Test),
    /// Find a small input on which two solutions give different answers
    #[command(after_help = notes())]
    Stress(Stress),
    /// Draw the answer to an input, to show why it is right
    Explain(Explain),
    /// Create a new problem
    New(New),
    /// Create each problem that the Competitive Companion browser extension sends, until Ctrl-C
    Listen(Listen),
    /// Time the bundle, the textbook version, and a program that only reads the input
    #[command(after_help = notes())]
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
    /// Do not run the samples
    #[arg(long)]
    pub no_test: bool,
    /// Leave out this crate, because the judge provides it. Can be repeated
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
    /// Test this source file or command instead of the bundle
    #[arg(long, value_name = "PROGRAM")]
    pub against: Option<String>,
    /// Run only the sample NAME.in or this input file, and show its standard error even if it passes
    #[arg(long, value_name = "NAME|FILE")]
    pub sample: Option<String>,
    /// How many generated inputs follow the samples [default: generated-tests in the problem's Cargo.toml]
    #[arg(long, value_name = "N", conflicts_with_all = ["sample", "textbook"])]
    pub cases: Option<usize>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Stress {
    /// The problem
    pub problem: String,
    /// Test this program. The solver's answers are trusted, unless there is a --reference
    #[arg(long, value_name = "PROGRAM")]
    pub against: Option<String>,
    /// Trust this program's answers [default: the `reference` key, or the textbook version]
    #[arg(long, value_name = "PROGRAM")]
    pub reference: Option<String>,
    /// The program that takes SEED and SIZE, and prints an input [default: the problem's own]
    #[arg(long, value_name = "PROGRAM")]
    pub generator: Option<String>,
    #[command(flatten)]
    pub limits: Limits,
    /// The first case's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = positive())]
    pub cases: usize,
    /// The largest size to generate [default: max-size in the problem's Cargo.toml]
    #[arg(long, value_name = "N", value_parser = positive())]
    pub max_size: Option<usize>,
    /// Take all the inputs from the validator: at its upper bounds, or with counts of up to about N
    #[arg(long, value_name = "full|N", value_parser = validator_size, conflicts_with_all = ["generator", "max_size"])]
    pub validator_size: Option<Scale>,
    /// Save the failing input and the trusted answer as samples/PROBLEM/NAME.in and .out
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
    /// Add a textbook version and a generator, which `stress` needs. Also for an existing problem
    #[arg(long)]
    pub stress: bool,
    /// Copy the samples, generators, validator and solutions from your copy of testcase-ac, or from one problem's folder in it. Also for an existing problem
    #[arg(long, value_name = "FOLDER", conflicts_with = "stress")]
    pub from: Option<PathBuf>,
}

#[derive(Args)]
pub struct Listen {
    /// The port to listen on, on this machine only. 0 chooses a free one
    #[arg(long, value_name = "N", default_value_t = 10043)]
    pub port: u16,
    /// Also copy what your copy of testcase-ac has for each Baekjoon problem
    #[arg(long, value_name = "FOLDER")]
    pub from: Option<PathBuf>,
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
    /// Also time this source file or command
    #[arg(long, value_name = "PROGRAM")]
    pub against: Option<String>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Limits {
    /// Use this time limit instead of the problem's, with no extra time for any language
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// Use this memory limit instead of the problem's, with no extra memory for any language
    #[arg(long, value_name = "MB", value_parser = RangedU64ValueParser::<u64>::new().range(1..=1_000_000))]
    pub memory_limit: Option<u64>,
}

impl Limits {
    pub fn overrides(&self) -> Overrides {
        Overrides { seconds: self.time_limit, megabytes: self.memory_limit }
    }
}

/// The end of `--help`.
fn notes() -> String {
    format!(
        "PROBLEM is a binary's name, PACKAGE/BINARY, an alias, or . for the current folder's problem.\n\
         PROGRAM is a command such as 'pypy3 mine.py', or one source file: {}\n\
         No shell runs a command, so it cannot have pipes, && or variables.\n\
         Exit status: 0 success, 1 a failed verdict, 2 an error in the command, the input or the machine.",
        source_endings()
    )
}

fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1_000_000_000)
}

fn validator_size(text: &str) -> Result<Scale, &'static str> {
    match text.parse() {
        Ok(size @ 1..=1_000_000_000) => Ok(Scale::Narrow(size)),
        _ if text == "full" => Ok(Scale::Full),
        _ => Err("expected `full`, or a number from 1 to 1000000000"),
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= 1e6 => Ok(seconds),
        _ => Err("expected a number above 0 and up to a million, such as 2 or 0.5"),
    }
}
