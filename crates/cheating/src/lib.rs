//! Baekjoon 1014 and 11014: seat the most students so that nobody can copy.
//!
//! Call two seats rivals when they cannot both be taken: they are in neighbouring
//! columns, and at most one row apart. A seating is a set of seats with no rivals.

mod solver;
pub mod textbook;

#[doc(hidden)]
pub mod augmenting;
#[doc(hidden)]
pub mod matching;
#[doc(hidden)]
pub mod room;
#[doc(hidden)]
pub mod seating;

pub use solver::solve;
