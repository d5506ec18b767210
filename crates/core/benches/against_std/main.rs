//! Compares `core` with plain `std`, both by default and with `simd`:
//!
//! `cargo bench -p core --no-default-features --features simd [-- WORD]`
//!
//! Each row of the table is one input and one small task. The task is written twice, once with
//! each library. All versions run as whole processes, in turns, and read the input from a file.
//! A ratio is the median of the ratios in each round, so noise affects it less than the times.
//! With a WORD, only the rows whose names contain it are run.
#![allow(clippy::duplicate_mod)]

mod rows;
mod with_std;

#[path = "."]
mod plain {
    use plain_core as library;
    pub mod with_core;
}

#[path = "."]
mod simd {
    use boj_core as library;
    pub mod with_core;
}

use rows::{rows, Row};
use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wait4::Wait4;

const ROUNDS: usize = 15;
/// This program also runs itself. These variables then tell it which task to run, and how.
const ROW: &str = "BENCH_ROW";
const VERSION: &str = "BENCH_VERSION";
/// The others are compared with the first.
const VERSIONS: &[&str] =
    if cfg!(feature = "simd") { &["std", "default", "simd"] } else { &["std", "default"] };

fn main() {
    let rows = rows();
    let (Ok(name), Ok(version)) = (env::var(ROW), env::var(VERSION)) else {
        return print_table(&rows);
    };
    let row = rows.iter().find(|row| row.name == name).expect("no such row");
    match &*version {
        "default" => plain_core::run(row.plain),
        "simd" => boj_core::run(row.simd),
        _ => with_std::run(row.with_std),
    }
}

fn print_table(rows: &[Row]) {
    if cfg!(feature = "local") || !cfg!(feature = "simd") {
        println!(
            "To time both kinds of submitted file, add --no-default-features --features simd.\n"
        );
    }
    let word = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.in", std::process::id()));
    print!("{:36}{:>8}", "task", "std ms");
    for version in &VERSIONS[1..] {
        print!("{:>12}{:>15}", format!("{version} ms"), format!("std / {version}"));
    }
    println!();
    for row in rows.iter().filter(|row| row.name.contains(&word)) {
        fs::write(&file, (row.input)(&mut fastrand::Rng::with_seed(1))).unwrap();
        let times = measure(row, &file);
        fs::remove_file(&file).unwrap();
        print!("{:36}{:8.1}", row.name, median(times[0].clone()));
        for own in &times[1..] {
            let ratios = times[0].iter().zip(own).map(|(std, core)| std / core).collect();
            print!("{:12.1}{:15.2}", median(own.clone()), median(ratios));
        }
        println!();
    }
}

/// For each version, its time in each round, in milliseconds.
fn measure(row: &Row, file: &Path) -> Vec<Vec<f64>> {
    let command = |version| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.env(ROW, &row.name).env(VERSION, version).stdin(File::open(file).unwrap());
        command
    };
    let expected = command(VERSIONS[0]).output().unwrap();
    for version in &VERSIONS[1..] {
        let ran = command(version).output().unwrap();
        assert!(ran.status.success() && ran == expected, "{}: {version} differs", row.name);
    }

    let mut times = vec![Vec::new(); VERSIONS.len()];
    for _ in 0..ROUNDS {
        for (version, times) in VERSIONS.iter().zip(&mut times) {
            times.push(time_of(command(version)).as_secs_f64() * 1000.0);
        }
    }
    times
}

/// The processor time of one run. A busy machine changes it much less than the wall-clock time.
fn time_of(mut command: Command) -> Duration {
    let start = Instant::now();
    let ended = command.stdout(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success());
    if cfg!(windows) {
        // Windows counts processor time in steps of about 16 ms, which is too coarse here.
        return start.elapsed();
    }
    ended.rusage.utime + ended.rusage.stime
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
