//! Baekjoon 1552: choose one cell in every row and column, for the lowest and highest score.
//!
//! A choice is a permutation, and its score is the product of its cells, negated
//! when it has an even number of cycles.

mod solver;
pub mod textbook;

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod table;

pub use solver::solve;
