//! The `main` of a solver. It prints the answer when the solver returns or calls `process::exit`.

use super::{at_exit::print_at_exit, output::send, Error, Input, Output, Result};
use std::{cell::Cell, io, io::Write, process::exit};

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
    print_answer(Input::new(io::stdin()), solve);
}

/// What the reader writes down for the end of a run. It is shared, because a solver that calls
/// `process::exit` never gives the reader back.
#[derive(Default)]
pub struct Record {
    /// The error that replaces the answer. It is the solver's own, or else that of the last read,
    /// while the text that caused it is still unread.
    pub failure: Cell<Option<Error>>,
    /// The position in the input up to which everything has been read.
    #[cfg(feature = "local")]
    pub position: Cell<usize>,
    /// The last check of a person's input. It may change `failure`.
    #[cfg(feature = "local")]
    pub review: Cell<Option<Review>>,
}

#[cfg(feature = "local")]
type Review = Box<dyn FnOnce(&Record)>;

/// Prints the recorded error, or else the `answer`. Returns false after an error.
pub fn finish(record: &Record, answer: &[u8]) -> bool {
    #[cfg(feature = "local")]
    if let Some(review) = record.review.take() {
        review(record);
    }
    let Some(error) = record.failure.take().or_else(|| send(answer).err()) else { return true };
    let _ = writeln!(io::stderr(), "{error}");
    false
}

/// Lets `solve` read `input` and fill an output, and then prints that output.
pub fn print_answer(mut input: Input, solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let (record, mut output) = (input.record.clone(), Output::default());
    // The bundler removes this line from a program that names neither `exit` nor `stream`.
    print_at_exit(&record, &output);
    if let Err(error) = solve(&mut input, &mut output) {
        record.failure.set(Some(error));
    }
    // This leaves nothing to print at the exit.
    if !finish(&record, &output.buffer.take()) {
        exit(2);
    }
}

/// Prints `error` on standard error, and ends the program with exit status 2.
pub fn fail(error: impl std::fmt::Display) -> ! {
    let _ = writeln!(io::stderr(), "{error}");
    exit(2)
}
