//! Baekjoon 1552: choose one cell in every row and column, for the lowest and highest score.
//! <https://www.acmicpc.net/problem/1552>
//!
//! Choose N cells of an N by N board, with exactly one in each row and each column. Read a
//! chosen cell in row i and column j as an arrow from i to j. The arrows form cycles, and
//! an arrow from i to i is a cycle too. The score is the product of the chosen values.
//! If the number of cycles is even, the score is multiplied by -1.
//!
//! Input: N (1 to 6), then N rows of N characters. `0` to `9` are the values 0 to 9, and
//! `A` to `I` are the values -1 to -9. This program also takes a larger N: see `solve`.
//!
//! Output: the lowest score on one line, and the highest score on the next.

mod solver;
pub mod textbook;

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod table;

pub use solver::solve;
