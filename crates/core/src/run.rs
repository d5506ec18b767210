//! From standard input to standard output and an exit status.

use super::{output::fail, Input, Output, Result};
use std::thread;

/// The whole of a solver's `main`: solves standard input and prints the answer.
///
/// An error prints no answer, but one line on standard error, and exits with status 2.
/// A closed standard output ends the program quietly.
///
/// With the `local` feature it also takes a file argument, `--help` and `--version`, holds the
/// whole input (256 MB at most), tidies what people paste, and names the line of an error.
///
/// ```no_run
/// boj_core::run(|input, output| {
///     output.print_line(input.word()?.len());
///     Ok(())
/// });
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let mut output = Output::default();
    output.may_stream = true;
    #[cfg(feature = "local")]
    let outcome = crate::local::respond(solve, &mut output);
    #[cfg(not(feature = "local"))]
    let outcome = solve(&mut Input::new(std::io::stdin()), &mut output);
    outcome.unwrap_or_else(|error| fail(error));
    output.send_to_stdout();
}

/// [`run`], on a stack of 1 GB: enough for a million nested calls of up to 1 KB each.
///
/// Only what the calls reach counts as memory. Where the system limits address space, the stack
/// is the largest of 256, 64 and 16 MB that it grants.
///
/// ```no_run
/// fn depth(n: u32) -> u32 {
///     if n == 0 { 0 } else { 1 + depth(n - 1) }
/// }
/// boj_core::run_deep(|input, output| Ok(output.print_line(depth(input.number()?))));
/// ```
pub fn run_deep(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()> + Send) {
    // A thread that fails to start would drop `solve`, so each attempt only borrows it.
    let mut solve = Some(solve);
    for megabytes in [1024, 256, 64, 16] {
        let builder = thread::Builder::new().name("solve".into()).stack_size(megabytes << 20);
        let attempt = thread::scope(|scope| {
            builder.spawn_scoped(scope, || solve.take().map(run)).map(|thread| thread.join())
        });
        match attempt {
            Ok(Ok(_)) => return,
            Ok(Err(panic)) => std::panic::resume_unwind(panic),
            Err(_) => {}
        }
    }
    fail("cannot start a thread with a deep stack");
}

/// What `solve` prints for `source`, read as a submitted file reads it. Made for tests: it
/// holds the whole answer even after [`Output::stream`], and that must be UTF-8.
///
/// ```
/// let double = |input: &mut boj_core::Input, output: &mut boj_core::Output| {
///     output.print_line(2 * input.number::<i32>()?);
///     Ok(())
/// };
/// assert_eq!(boj_core::answer(double, &b"-21"[..]).unwrap(), "-42\n");
/// assert!(boj_core::answer(double, &b"x"[..]).is_err());
/// ```
pub fn answer(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    source: impl std::io::Read,
) -> Result<String> {
    let mut output = Output::default();
    solve(&mut Input::new(source), &mut output)?;
    output.into_text()
}
