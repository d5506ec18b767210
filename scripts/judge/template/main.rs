//! Print A + B.

use boj_core::{Input, Output, Result};

fn main() {
    boj_core::run(solve);
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let a: i64 = input.number()?;
    let b: i64 = input.number()?;
    writeln!(output, "{}", i128::from(a) + i128::from(b));
    Ok(())
}
