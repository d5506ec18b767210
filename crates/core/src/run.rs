//! The `main` of a solver.

#[cfg(not(feature = "local"))]
use super::output::ending::print_answer;
use super::{output::fail, Input, Output, Result};
use std::thread;

/// Runs `solve` on standard input. Prints its answer when it returns or calls `process::exit`.
///
/// After an error it prints no answer. It prints one line on standard error, and exits with
/// status 2. It is also an error if the last read failed on text that is still unread.
/// If standard output is closed, the program ends quietly.
#[cfg_attr(
    feature = "local",
    doc = "
With the `local` feature, the program also takes a file name, `--help` and `--version`. It holds
the whole input (at most 256 MB), cleans pasted text, and gives the line number of an error."
)]
///
/// ```no_run
/// boj_core::run(|input, output| {
///     output.print_line(input.word()?.len());
///     Ok(())
/// });
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    #[cfg(feature = "local")]
    crate::local::run(solve);
    #[cfg(not(feature = "local"))]
    run_on_stdin(solve);
}

#[cfg(not(feature = "local"))]
fn run_on_stdin(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let mut input = Input::new(std::io::stdin());
    let record = input.record();
    print_answer(|output| solve(&mut input, output), move |outcome| record.review(outcome));
}

/// Like [`run`], but with a stack of 1 GB. That is enough for a million nested calls of 1 KB.
///
/// Only the part of the stack that is used counts as memory. If the system does not allow 1 GB,
/// it tries 256, 64 and 16 MB.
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

/// Returns what `solve` prints for `source`, which is read as in a submitted file.
///
/// Use it in tests. It holds the whole answer, even after [`Output::stream`]. The answer must
/// be UTF-8.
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
    let (mut input, mut output) = (Input::new(source), Output::default());
    let outcome = solve(&mut input, &mut output);
    input.record().review(outcome)?;
    output.into_text()
}
