//! Print A + B.

use boj_core::{Input, Output, Result};

fn main() {
    boj_core::run(solve);
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let (a, b): (i64, i64) = input.value()?;
    output.print_line(a + b);
    Ok(())
}
