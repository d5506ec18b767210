//! One module for each command. They share `protection` and `selection`.

pub mod bench;
pub mod bundle;
pub mod explain;
pub mod listen;
pub mod new;
pub mod stress;
pub mod test;

mod protection;
mod selection;
