//! What the reader writes down for the last check of a run.

use crate::Result;
use std::cell::Cell;

/// The reader shares it with `run`, because a solver that calls `process::exit` never gives
/// the reader back.
#[derive(Default)]
pub struct Record {
    /// The error of the last read, while the text that caused it is still unread.
    pub failure: Cell<Option<String>>,
    /// The position in the input up to which everything has been read.
    #[cfg(feature = "local")]
    pub position: Cell<usize>,
}

impl Record {
    /// Adds to the solver's `outcome` an error that it ignored, as `while let Ok(…)` does.
    pub fn review(&self, outcome: Result<()>) -> Result<()> {
        match (outcome, self.failure.take()) {
            (Ok(()), Some(failure)) => Err(failure.into()),
            (outcome, _) => outcome,
        }
    }
}
