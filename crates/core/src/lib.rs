//! What every problem needs: fast checked [`Input`], fast [`Output`], [`run()`] for `main`,
//! and helpers for [`bits`] and each [`permutation`].
//!
//! ```
//! use boj_core::{Input, Output, Result};
//!
//! fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
//!     let (a, b): (i64, i64) = input.value()?;
//!     output.print_line(a + b);
//!     Ok(())
//! }
//!
//! // A program's `main` is `boj_core::run(solve)`.
//! assert_eq!(boj_core::answer(solve, "40 2".as_bytes())?, "42\n");
//! # Ok::<(), boj_core::Error>(())
//! ```
#![warn(missing_docs)]

mod alphabet;
#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod bits;
mod generate;
mod grid;
mod input;
#[cfg(feature = "local")]
#[doc(hidden)]
pub mod local;
mod number;
mod output;
pub mod permutation;
mod print;
mod row;
mod run;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod text;
mod value;
mod window;

pub use alphabet::Alphabet;
pub use generate::generate;
pub use input::Input;
pub use number::Integer;
pub use output::Output;
pub use print::Printable;
pub use run::{answer, run, run_deep};
pub use value::Value;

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

/// Has the tests compile and run the cookbook.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Cookbook;
