//! A hash that stands for a large value, such as an input or the source of a program.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::hash::{Hash, Hasher};
use xxhash_rust::xxh64::Xxh64;

#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(value: &(impl Hash + ?Sized)) -> Fingerprint {
        // The standard hasher would be compiled into this crate, which is not optimised.
        let mut hasher = Xxh64::new(0);
        value.hash(&mut hasher);
        Fingerprint(hasher.finish())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
