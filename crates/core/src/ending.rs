//! How a run ends: with its answer on standard output, or with an error on standard error.

use super::{Error, Result};
use std::{cell::Cell, io, io::Write};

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

impl Record {
    /// Returns the recorded error. If there is none, it prints `answer`.
    pub fn finish(&self, answer: &[u8]) -> Result<()> {
        self.run_review();
        match self.failure.take() {
            Some(error) => Err(error),
            None => send(answer).map(drop),
        }
    }

    #[cfg(feature = "local")]
    fn run_review(&self) {
        if let Some(review) = self.review.take() {
            review(self);
        }
    }

    #[cfg(not(feature = "local"))]
    fn run_review(&self) {}
}

/// Writes `bytes` to standard output. Returns false if standard output is closed.
pub fn send(bytes: &[u8]) -> Result<bool> {
    match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(format!("cannot write the answer: {error}").into()),
    }
}

/// Prints one line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn report(line: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints `error`, and ends the program with exit status 2.
pub fn fail(error: impl std::fmt::Display) -> ! {
    report(error);
    std::process::exit(2)
}
