//! A verdict, and the evidence for it.

use crate::program::{Ending, Run};
use crate::terminal::{BAD, GOOD, UNSURE};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    Wrong,
    Crashed,
    TooSlow,
    TooBig,
    /// A textbook version refused the input as too large.
    Skipped,
    /// It answered, and there is nothing to compare with.
    Unknown,
    /// It answered, and the checker failed on that answer.
    Undecided,
}

impl Verdict {
    pub fn failed(self) -> bool {
        !matches!(self, Verdict::Right | Verdict::Skipped | Verdict::Unknown)
    }

    pub fn has_broken_limit(self) -> bool {
        matches!(self, Verdict::TooSlow | Verdict::TooBig)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (style, word) = match self {
            Verdict::Right => (GOOD, "right"),
            Verdict::Wrong => (BAD, "wrong"),
            Verdict::Crashed => (BAD, "crashed"),
            Verdict::TooSlow => (BAD, "too slow"),
            Verdict::TooBig => (BAD, "too big"),
            Verdict::Skipped => (UNSURE, "skipped"),
            Verdict::Unknown => (UNSURE, "-"),
            Verdict::Undecided => (UNSURE, "the checker itself failed"),
        };
        write!(formatter, "{style}{word:width$}{style:#}", width = formatter.width().unwrap_or(0))
    }
}

/// Its two texts are indented lines, or empty.
pub struct Judgement {
    pub run: Run,
    pub verdict: Verdict,
    /// How the answer differs, or how the run ended.
    pub evidence: String,
    /// What may have led to a failure, such as standard error.
    pub clues: String,
}

impl Judgement {
    /// What it printed, if it ran to its end.
    pub fn answer(&self) -> Option<&[u8]> {
        match self.run.ending {
            Ending::Answered => Some(&self.run.stdout),
            _ => None,
        }
    }

    /// The evidence and the clues, without the last line end.
    pub fn details(&self) -> String {
        format!("{}{}", self.evidence, self.clues).trim_end().into()
    }

    /// The verdict and its details, as the cause of an error.
    pub fn cause(&self) -> anyhow::Error {
        anyhow::anyhow!("{}\n{}", self.verdict, self.details())
    }
}

/// Why an answer is not accepted, in the parts that a `Judgement` has.
pub struct Objection {
    pub verdict: Verdict,
    pub evidence: String,
    pub clues: String,
}
