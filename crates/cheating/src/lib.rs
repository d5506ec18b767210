//! Baekjoon 1014 and 11014: seat the most students so that nobody can copy.
//! <https://www.acmicpc.net/problem/1014>, <https://www.acmicpc.net/problem/11014>
//!
//! A room has N rows and M columns. A student can copy from the left, the right, the
//! front-left and the front-right. We call two seats *rivals* if they cannot both be
//! taken: they are in neighbouring columns, and at most one row apart.
//!
//! Input: the number of rooms. For each room, N and M, then N rows of M characters.
//! `.` is a seat, and `x` is a broken seat that nobody can take.
//! N and M are from 1 to 10 in problem 1014, and from 1 to 80 in problem 11014.
//! This program also takes larger rooms: see `solve`.
//!
//! Output: for each room, one line with the largest number of students.

mod solver;
pub mod textbook;

#[doc(hidden)]
pub mod augmenting;
mod format;
#[doc(hidden)]
pub mod matching;
#[doc(hidden)]
pub mod room;
#[doc(hidden)]
pub mod seating;

pub use solver::solve;
