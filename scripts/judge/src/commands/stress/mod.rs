//! `stress`: finds a small input on which two solutions differ.
//!
//! One of them is trusted, and the other is the suspect: the solver against the person's own
//! program, or else the textbook version against the solver.

mod command;
mod report;
mod search;
mod sizes;

pub use command::run;
