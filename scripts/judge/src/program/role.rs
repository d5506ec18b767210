//! What a program is there for. That decides how it is built, and what its failure means.

use crate::status::{NoVerdict, Status};
use crate::validator;
use anyhow::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It gets the verdict. As on the judge, its source file is alone in a clean folder.
    Tested,
    /// Its answers are taken to be right.
    Trusted,
    Checker,
    Generator,
    /// A testlib validator. It is compiled with our own header, which makes it run backwards.
    Validator,
    /// It draws an answer.
    Explainer,
}

impl Role {
    /// The flag for a C or C++ compiler. With testlib, `-O2` takes seconds more than `-O0`.
    pub fn optimisation(self) -> &'static str {
        match self {
            Role::Tested | Role::Trusted => "-O2",
            Role::Validator => validator::OPTIMISATION,
            Role::Checker | Role::Generator | Role::Explainer => "-O0",
        }
    }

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
            Role::Validator => "validator",
            Role::Explainer => "`explain` program",
        };
        error.context(NoVerdict(format!("{problem}'s {noun}")))
    }
}
