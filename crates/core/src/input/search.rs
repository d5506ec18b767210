//! A fast search for the end of a word or a line.

/// How many bytes at the start of `text` are surely not below `limit`, which must be ASCII.
/// It looks only at whole blocks of eight bytes, so the caller must go on from there.
///
/// A loop over single bytes takes a different number of turns for each word, and the processor
/// mispredicts its end. So this takes a block as one `u64`, and tests all its bytes together.
#[inline]
pub fn skip_blocks(text: &[u8], limit: u8) -> usize {
    let each_byte = |byte| u64::from_le_bytes([byte; 8]);
    let mut length = 0;
    while let Some(block) = text.get(length..length + 8) {
        let block = u64::from_le_bytes(block.try_into().unwrap());
        // A byte below `limit` wraps around, which sets its top bit. `!block` leaves out the bytes
        // whose top bit was already set. A borrow can change only the bytes after the first mark.
        let marks = block.wrapping_sub(each_byte(limit)) & !block & each_byte(0x80);
        if marks != 0 {
            return length + marks.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length
}
