//! The tests of `core`'s reader and writer, run again without the `simd` feature.

extern crate plain_core as boj_core;

#[path = "../tests/local.rs"]
mod local;
#[path = "../tests/output.rs"]
mod output;
#[path = "../tests/reader.rs"]
mod reader;
#[path = "../tests/released.rs"]
mod released;
#[path = "../tests/values.rs"]
mod values;
