//! What `core` promises of a submitted file alone: streaming, and a deep stack.
#![cfg(target_os = "linux")]

use crate::support::{compile, feed, Scratch};
use std::process::Command;
use testing::command_line::check_closed_output;

const PROGRAM: &str = r#"
use boj_core::{Input, Output, Result};
use std::hint::black_box;

fn main() {
    match std::env::args().nth(1) {
        Some(_) => boj_core::run_deep(solve),
        None => boj_core::run(solve),
    }
}

struct Zeros(usize);

impl std::fmt::Display for Zeros {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (0..self.0).try_for_each(|_| formatter.write_str("0000\n"))
    }
}

fn depth(calls: usize) -> usize {
    let frame = black_box([1u8; 100]);
    if calls == 0 { 0 } else { depth(calls - 1) + usize::from(black_box(&frame)[0]) }
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    while !input.at_end()? {
        let (job, count): (String, usize) = input.value()?;
        match &*job {
            "stream" => output.stream(),
            "lines" => (0..count).for_each(|number| output.print_line(number)),
            "row" => output.print_row(0..count),
            "format" => write!(output, "{}", Zeros(count)),
            "depth" => output.print_line(depth(count)),
            _ => panic!("no such job"),
        }
    }
    Ok(())
}
"#;

#[test]
fn a_bundle_streams_and_recurses_within_its_limits() {
    let scratch = Scratch::with_core("crates/*");
    scratch.judge(&["new", "jobs"]).exits(0);
    scratch.write("crates/jobs/src/main.rs", PROGRAM);
    scratch.judge(&["bundle", "jobs", "--no-test", "-o", "jobs.rs"]).exits(0);
    // None of the six files has the token scanner, so its code is checked as edition 2024 here.
    compile(&scratch.path().join("jobs.rs"), &["--edition=2024", "--emit=metadata"]);
    let program = compile(&scratch.path().join("jobs.rs"), &["--edition=2021", "-O"]);
    let within = |megabytes: usize, arguments: &str, jobs: &str| {
        let script = format!("ulimit -v {} && exec \"$0\" {arguments}", megabytes << 10);
        let mut shell = Command::new("sh");
        // Printing a backtrace hangs when memory runs out.
        shell.args(["-c", &script]).arg(&program).env_remove("RUST_BACKTRACE");
        feed(&mut shell, jobs.as_bytes())
    };

    let lines = within(16, "", "stream 0 lines 10000000").exits(0).stdout;
    assert!(lines.lines().map(|line| line.parse::<usize>().unwrap()).eq(0..10_000_000));
    let others = within(16, "", "lines 1 stream 0 row 3000000 format 4000000").exits(0).stdout;
    assert_eq!(others.split_ascii_whitespace().count(), 1 + 3_000_000 + 4_000_000);
    check_closed_output(&program, "stream 0 lines 1000000000000");
    within(16, "", "lines 100000 row x").refuses("found 'x'");

    assert_eq!(within(2048, "deep", "depth 1000000").exits(0).stdout, "1000000\n");
    assert_eq!(within(128, "deep", "depth 200000").exits(0).stdout, "200000\n");
    within(128, "deep", "depth x").refuses("found 'x'");
    within(128, "deep", "other 0").exits(101).says("no such job");
}
