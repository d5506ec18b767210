//! One program holds all the tests, since each one more is linked again.

mod drawing;
mod input;
mod solver;

#[allow(dead_code)]
#[path = "../../examples/explain.rs"]
mod explain;
#[allow(dead_code)]
#[path = "../../examples/generate.rs"]
mod generate;
