//! The exit statuses, and which status each error gives.

use crate::terminal::{note, BAD};
use crate::toolchain::MachineFault;
use anyhow::Result;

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
            if error.is::<Failure>() && !error.is::<MachineFault>() {
                Status::Failed
            } else {
                Status::Error
            }
        })
    }
}

/// Marks an error as a failed verdict.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub String);
