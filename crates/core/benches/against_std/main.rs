//! Compares `core` with plain `std`: `cargo bench -p core --no-default-features [-- WORD]`.
//!
//! Each row of the table is one input and one small task. The task is written twice, once with
//! each library. Both versions run as whole processes, in turns, and read the input from a file.
//! The ratio is the median of the ratios in each round, so noise affects it less than the times.
//! With a WORD, only the rows whose names contain it are run.

mod rows;
mod with_core;
mod with_std;

use rows::{rows, Row};
use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 15;
/// This program also runs itself. These variables then tell it which row's task to run.
const CORE_ROW: &str = "BENCH_CORE_ROW";
const STD_ROW: &str = "BENCH_STD_ROW";

fn main() {
    let rows = rows();
    let chosen = |variable| rows.iter().find(|row| env::var(variable).as_ref() == Ok(&row.name));
    if env::var_os(CORE_ROW).is_some() {
        boj_core::run(chosen(CORE_ROW).expect("no such row").with_core);
    } else if env::var_os(STD_ROW).is_some() {
        with_std::run(chosen(STD_ROW).expect("no such row").with_std);
    } else {
        print_table(&rows);
    }
}

fn print_table(rows: &[Row]) {
    if cfg!(feature = "local") {
        println!("This times a local run. For a submitted file, add --no-default-features.\n");
    }
    let word = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.in", std::process::id()));
    println!("{:40}{:>9}{:>9}{:>12}", "task", "core ms", "std ms", "std / core");
    for row in rows.iter().filter(|row| row.name.contains(&word)) {
        fs::write(&file, (row.input)(&mut fastrand::Rng::with_seed(1))).unwrap();
        let [core, std, ratio] = measure(row, &file);
        fs::remove_file(&file).unwrap();
        println!("{:40}{core:9.1}{std:9.1}{ratio:12.2}", row.name);
    }
}

/// The median time of `core` and of `std` in milliseconds, and the median ratio.
fn measure(row: &Row, file: &Path) -> [f64; 3] {
    let command = |variable| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.env(variable, &row.name).stdin(File::open(file).unwrap());
        command
    };
    let [core, std] = [CORE_ROW, STD_ROW].map(|variable| command(variable).output().unwrap());
    assert!(core.status.success() && core == std, "{}: the answers differ", row.name);

    let milliseconds = |variable| {
        let start = Instant::now();
        assert!(command(variable).stdout(Stdio::null()).status().unwrap().success());
        start.elapsed().as_secs_f64() * 1000.0
    };
    let (mut core_times, mut std_times, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (core, std) = (milliseconds(CORE_ROW), milliseconds(STD_ROW));
        core_times.push(core);
        std_times.push(std);
        ratios.push(std / core);
    }
    [core_times, std_times, ratios].map(median)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
