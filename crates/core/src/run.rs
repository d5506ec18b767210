//! The `main` of a solver. It prints the answer when the solver returns or calls `process::exit`.

use super::{at_exit::print_at_exit, ending::fail, Input, Output, Result};

/// The most bytes of its answer that a program holds. A local run holds all of them, because the
/// review of its input can reject a complete answer.
#[cfg(not(feature = "local"))]
const ANSWER_LIMIT: Option<usize> = Some(1 << 20);
#[cfg(feature = "local")]
const ANSWER_LIMIT: Option<usize> = None;

/// Runs `solve` on standard input. Prints its answer when it returns or calls `process::exit`.
///
/// After an error it prints no answer. It prints one line on standard error, and exits with
/// status 2. It is also an error if the last read failed on text that is still unread.
/// If standard output is closed, the program ends quietly.
///
/// A submitted file holds at most 1 MB of its answer, and sends a longer answer in pieces.
/// So an error can follow the first part of a long answer.
#[cfg_attr(
    feature = "local",
    doc = "
With the `local` feature, the program also takes a file name, `--help` and `--version`. It holds
the whole input (at most 256 MB), cleans pasted text, and gives the line number of an error.
It holds the whole answer too, and `solve` gets a stack of 1 GB."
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
    run_locally(solve);
    #[cfg(not(feature = "local"))]
    print_answer(Input::new(std::io::stdin()), solve);
}

#[cfg(feature = "local")]
fn run_locally(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let input = crate::local::open_input();
    crate::local::with_large_stack(|| print_answer(input, solve));
}

/// Lets `solve` read `input` and fill an output, and then prints that output.
pub fn print_answer(mut input: Input, solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let record = input.record.clone();
    let mut output = Output { limit: ANSWER_LIMIT, ..Output::default() };
    // The bundler removes this line from a program that does not name `exit`.
    print_at_exit(&record, &mut output);
    if let Err(error) = solve(&mut input, &mut output) {
        record.failure.set(Some(error));
    }
    if let Err(error) = record.finish(&output.buffer.take()) {
        fail(error);
    }
    output.note_unsent(0, 0);
}
