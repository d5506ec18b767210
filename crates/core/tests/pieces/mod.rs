//! An input that arrives in pieces, as from a pipe.

use std::io::Read;

/// Delivers at most `.1` bytes a read.
pub struct Pieces<'a>(pub &'a [u8], pub usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Read::take(&mut self.0, self.1 as u64).read(buffer)
    }
}
