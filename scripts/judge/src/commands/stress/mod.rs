//! `stress`: finds a small input on which two solutions differ.
//!
//! One solution is trusted, and the other is the suspect:
//!
//! | options | trusted | suspect |
//! | --- | --- | --- |
//! | none | the textbook version | the solver |
//! | `--against A` | the solver | A |
//! | `--reference R` | R | the solver |
//! | both | R | A |

mod command;
mod report;
mod search;
mod sizes;

pub use command::run;
