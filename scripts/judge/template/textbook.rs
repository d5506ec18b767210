//! The slow and plain method, which `stress` holds the solver against: count from A, B times.

use boj_core::{Input, Output, Result};

fn main() {
    boj_core::run(solve);
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    // A case that is too large for these ranges shows as skipped.
    let a: i64 = input.number_in(-1_000_000..=1_000_000, "A")?;
    let b: i64 = input.number_in(-1_000_000..=1_000_000, "B")?;
    let sum = (0..b.abs()).fold(a, |sum, _| sum + b.signum());
    writeln!(output, "{sum}");
    Ok(())
}
