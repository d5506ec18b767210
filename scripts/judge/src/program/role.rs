//! What a program is there for. That decides how it is built, and what its failure means.

use crate::status::{NoVerdict, Status};
use anyhow::Error;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It gets the verdict. As on the judge, its source file is alone in a clean folder.
    Tested,
    /// Its answers are taken to be right.
    Trusted,
    Checker,
    Generator,
    /// It draws an answer.
    Explainer,
}

impl Role {
    /// The exit status after such a program has failed.
    pub fn status_of_failure(self) -> Status {
        match self {
            Role::Tested => Status::Failed,
            _ => Status::Error,
        }
    }

    /// Gives that status to an `error` of such a program of `problem`.
    pub fn blame(self, problem: &str, error: Error) -> Error {
        let noun = match self {
            Role::Tested => return error,
            Role::Trusted => "trusted program",
            Role::Checker => "checker",
            Role::Generator => "generator",
            Role::Explainer => "`explain` program",
        };
        error.context(NoVerdict(format!("{problem}'s {noun}")))
    }
}
