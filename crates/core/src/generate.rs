//! The `main` of an input generator.

use super::{ending::fail, run::print_answer, Input, Output};

/// Takes `SEED SIZE` from the command line, calls `write` with them, and prints the result.
///
/// SIZE must be at least 1. With other arguments, it prints an error and exits with status 2.
///
/// ```no_run
/// boj_core::generate(|seed, size, output| writeln!(output, "{}", seed % size as u64));
/// ```
pub fn generate(write: impl FnOnce(u64, usize, &mut Output)) {
    let Some((seed, size)) = seed_and_size() else {
        fail("expected two arguments: a SEED from 0 and a SIZE from 1");
    };
    print_answer(Input::default(), |_, output| {
        write(seed, size, output);
        Ok(())
    });
}

fn seed_and_size() -> Option<(u64, usize)> {
    let [_, seed, size] = <[_; 3]>::try_from(Vec::from_iter(std::env::args_os())).ok()?;
    let (seed, size) = (seed.to_str()?.parse().ok()?, size.to_str()?.parse().ok()?);
    (size > 0).then_some((seed, size))
}
