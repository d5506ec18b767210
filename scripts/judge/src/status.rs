//! The exit statuses, and which status each error gives.

use crate::terminal::{note, BAD};
use crate::toolchain::MachineFault;
use anyhow::Result;
use std::fmt;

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
#[derive(Debug)]
pub struct Failure(pub String);

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
