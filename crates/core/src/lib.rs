//! What every problem needs: fast checked [`Input`], [`run()`] for `main`,
//! and helpers for [`bits`] and each [`permutation`].
//!
//! ```
//! use boj_core::{Input, Output, Result};
//!
//! fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
//!     let (a, b): (i64, i64) = (input.number()?, input.number()?);
//!     writeln!(output, "{}", a + b);
//!     Ok(())
//! }
//!
//! // A program's `main` is `boj_core::run(solve)`.
//! assert_eq!(boj_core::answer(solve, "40 2".as_bytes())?, "42\n");
//! # Ok::<(), boj_core::Error>(())
//! ```
#![warn(missing_docs)]

pub mod bits;
mod generate;
mod input;
#[cfg(feature = "local")]
#[doc(hidden)]
pub mod local;
mod output;
pub mod permutation;
mod run;

pub use generate::generate;
pub use input::{Alphabet, Input, Integer};
pub use output::Output;
pub use run::{answer, run};

/// Why there is no answer. Any standard error converts with `?`, and any text with `into`.
///
/// ```
/// let error: boj_core::Error = "expected a tree, found a cycle".into();
/// assert_eq!(error.to_string(), "expected a tree, found a cycle");
/// ```
pub type Error = Box<dyn std::error::Error>;

/// A value, or the [`Error`] that [`run()`] reports.
///
/// ```
/// let half: boj_core::Result<f64> = "0.5".parse().map_err(Into::into);
/// assert_eq!(half.unwrap(), 0.5);
/// ```
pub type Result<T> = std::result::Result<T, Error>;
