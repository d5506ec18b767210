//! The `simd` feature: faster ways to read and to print. They know nothing of `Input` or `Output`.
//!
//! - [`Tokens`] hands out the tokens of a *batch*, which lists the next 8 KB of the input.
//! - [`scan_row`] reads a row of short numbers, and needs no batch.
//! - [`push_integer`] formats an integer with a table.
//!
//! The first two use the `scanner`. It runs `avx2` if the processor has that, and otherwise `plain`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod digits;
mod plain;
mod scanner;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;
mod tokens;

pub use digits::push_integer;
pub use scanner::scan_row;
pub use tokens::Tokens;
