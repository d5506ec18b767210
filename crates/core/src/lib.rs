//! What every problem needs: a checked [`Input`], an [`Output`], [`run()`] for `main`,
//! and helpers for [`bits`] and [`permutation`]s.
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
//! run.rs                   The `main` of a solver.
//! at_exit.rs               Keeps the answer after `process::exit`.
//! deep.rs, generate.rs     The `main` with a deep stack, and that of an input generator.
//! answer.rs                Runs a solver in a test.
//! local/                   The `local` feature: files, pasted text, line numbers and the stack.
//! input/                   `Input`. mod.rs has its buffer, and each kind of read has a file.
//! output/                  `Output`. mod.rs has its buffer, and print.rs formats values.
//! simd/                    The `simd` feature: vector scanners and a table formatter.
//! ending.rs                Prints the answer or the error.
//! visible.rs               Characters that a person cannot see.
//! bits.rs, permutation.rs  Helpers that use none of the above.
//! ```
#![warn(missing_docs)]

mod answer;
mod at_exit;
pub mod bits;
mod deep;
mod ending;
mod generate;
mod input;
#[cfg(feature = "local")]
#[doc(hidden)]
pub mod local;
mod output;
pub mod permutation;
mod run;
#[cfg(feature = "simd")]
mod simd;
mod visible;

pub use answer::answer;
pub use deep::run_deep;
pub use generate::generate;
pub use input::{Alphabet, Input, Integer, Value};
pub use output::{Output, Printable};
pub use run::run;

/// The sizes that a large stack may have. Each is tried if the system refuses the one before it.
const STACK_MEGABYTES: [usize; 4] = [1024, 256, 64, 16];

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
