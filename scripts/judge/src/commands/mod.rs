//! One module for each command. They share `selection`.

pub mod bench;
pub mod bundle;
pub mod explain;
pub mod listen;
pub mod new;
pub mod stress;
pub mod test;

mod selection;
