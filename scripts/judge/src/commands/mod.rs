//! One module for each command. They share `protection`, `search` and `selection`.

pub mod bench;
pub mod bundle;
pub mod explain;
pub mod listen;
pub mod new;
pub mod stress;
pub mod test;

mod protection;
mod search;
mod selection;
