//! Baekjoon 14500: lay one tetromino on a board of numbers, to cover the largest sum.
//! <https://www.acmicpc.net/problem/14500>
//!
//! A tetromino is a piece of four cells that are joined by their edges. There are five
//! pieces, named after the letters that they look like: I, O, L, S and T. A piece may be
//! rotated and mirrored. That gives 19 different shapes, which we call *placements*.
//!
//! Input: N and M (4 to 500), then N rows of M numbers (1 to 1000).
//! This program also takes other sizes: see `solve`.
//!
//! Output: the largest sum of the four numbers under one piece.

mod solver;
pub mod textbook;

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod placements;
mod sums;

pub use solver::solve;
