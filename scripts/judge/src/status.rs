//! The exit statuses, and which status each error gives.

use crate::terminal::{note, BAD};
use crate::toolchain::MachineFault;
use anyhow::{Error, Result};

/// Of several, the highest counts.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Status {
    Well = 0,
    /// A verdict failed.
    Failed = 1,
    /// There is no verdict: the call, the input or the machine is at fault.
    Error = 2,
}

impl Status {
    /// Reports the error, if `outcome` is one.
    pub fn of(outcome: Result<Status>) -> Status {
        outcome.unwrap_or_else(|error| {
            note(format!("{BAD}error:{BAD:#} {error:#}"));
            if Failure::is_cause_of(&error) && !error.is::<NoVerdict>() {
                Status::Failed
            } else {
                Status::Error
            }
        })
    }
}

/// Marks an error as the fault of a program's code, which is a failed verdict.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub String);

impl Failure {
    pub fn is_cause_of(error: &Error) -> bool {
        error.is::<Failure>() && !error.is::<MachineFault>()
    }
}

/// Marks an error as that of a program which is not the tested one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoVerdict(pub String);
