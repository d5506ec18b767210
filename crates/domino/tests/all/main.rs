//! All the tests are in one program, because each extra program takes time to link.

mod drawing;
mod input;
mod lesson;
mod solver;

#[allow(dead_code)]
#[path = "../../examples/explain.rs"]
mod explain;
#[allow(dead_code)]
#[path = "../../examples/generate.rs"]
mod generate;
