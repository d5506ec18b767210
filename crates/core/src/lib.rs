//! What every problem needs: a fast and checked [`Input`], a fast [`Output`], [`run()`] for
//! `main`, and helpers for [`bits`] and [`permutation`]s.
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
//!
//! # A map of the source
//!
//! ```text
//! run.rs, generate.rs      The `main` of a solver, and of an input generator.
//! local/                   Files, pasted text and line numbers. Never in a submitted file.
//! input/                   `Input`, with one file for each kind of read, such as number.rs.
//! |                        guide.rs links them to local/. They read from the layers below.
//! +- tokens.rs             Hands out tokens from a batch, and keeps the window in step.
//!    +- scanner/           Finds and parses many tokens at once, with plain.rs or avx2/.
//!    +- visible.rs         Says which characters a word may have.
//!    +- window.rs          The buffer over the input stream. record.rs keeps its last error.
//! output/                  `Output`: the buffer, print.rs for values and digits.rs for integers.
//!                          stream.rs sends a part early, and ending.rs prints the rest.
//! bits.rs, permutation.rs  Helpers that use none of the above.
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
pub use input::{Alphabet, Input, Integer, Value};
pub use output::{Output, Printable};
pub use run::{answer, run, run_deep};

/// The reason why there is no answer. `?` converts any standard error to it, and `into` any text.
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

/// Makes `cargo test` compile and run the examples in the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Cookbook;
