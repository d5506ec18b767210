//! Baekjoon 14500: lay one tetromino on a board of numbers, to cover the largest sum.
//!
//! The five pieces may be turned and mirrored, which makes 19 placements.

mod solver;
pub mod textbook;

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod placements;
mod sums;

pub use solver::solve;
