//! A buffer that slides over the input, and a cursor in it.

use super::record::Record;
use crate::{Error, Result};
use std::io::{ErrorKind, Read};
use std::rc::Rc;

/// The buffer's size. It fits in the cache, which is faster than holding the whole input.
const BUFFER_SIZE: usize = 128 * 1024;
/// How many bytes the first read asks for. A short input then touches only a few memory pages.
const FIRST_READ_SIZE: usize = 22 * 1024;
/// Each read asks for this many more bytes, so that a long input needs fewer system calls.
const READ_SIZE_STEP: usize = 1024;

/// The part of the input that is in memory. A *position* counts bytes from the start of the input.
#[derive(Default)]
pub struct Window<'a> {
    /// `None` after the end of the input, because a terminal would wait if we read it again.
    source: Option<Box<dyn Read + 'a>>,
    /// `buffer[cursor..filled]` is unread.
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    /// The position of `buffer[0]`.
    buffer_position: usize,
    /// How many bytes the next read asks for.
    read_size: usize,
    pub record: Rc<Record>,
}

impl<'a> Window<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Window {
            source: Some(Box::new(source)),
            buffer: vec![0; BUFFER_SIZE],
            read_size: FIRST_READ_SIZE,
            ..Window::default()
        }
    }

    /// The position of the cursor.
    #[inline]
    pub fn cursor_position(&self) -> usize {
        self.buffer_position + self.cursor
    }

    /// The bytes after the cursor that are already in the buffer.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// The byte before the cursor, or `None` at the start of the input.
    pub fn previous_byte(&self) -> Option<u8> {
        self.buffer[..self.cursor].last().copied()
    }

    /// Moves the cursor past `length` of the unread bytes.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        assert!(length <= self.unread().len());
        self.cursor += length;
        self.record.failure.set(None);
        #[cfg(feature = "local")]
        self.record.position.set(self.cursor_position());
    }

    /// The error for a read that failed at the cursor. It is recorded, unless the input has ended.
    pub fn refuse(&self, message: String) -> Error {
        if self.source.is_some() || !self.unread().is_empty() {
            self.record.failure.set(Some(message.clone()));
        }
        message.into()
    }

    /// Moves the cursor past `length` of the unread bytes, and returns them.
    pub fn take_bytes(&mut self, length: usize) -> &[u8] {
        self.advance(length);
        &self.buffer[self.cursor - length..self.cursor]
    }

    /// The byte that is `ahead` bytes after the cursor, or `None` if the input ends before it.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while ahead >= self.filled - self.cursor {
            if !self.refill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.cursor + ahead]))
    }

    /// The distance from the cursor to the first byte for which `is_end` is true, or to the end
    /// of the input.
    pub fn distance_to(&mut self, is_end: impl Fn(u8) -> bool) -> Result<usize> {
        let mut ahead = 0;
        while self.peek(ahead)?.is_some() {
            let rest = &self.unread()[ahead..];
            match find_byte(rest, &is_end) {
                Some(index) => return Ok(ahead + index),
                None => ahead += rest.len(),
            }
        }
        Ok(ahead)
    }

    /// Moves the cursor past any white space.
    #[inline]
    pub fn skip_space(&mut self) -> Result<()> {
        while self.peek(0)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.advance(1);
        }
        Ok(())
    }

    /// Reads more of the input into the buffer. Returns false at the end of the input.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let Some(source) = &mut self.source else { return Ok(false) };
        if self.cursor > 1 {
            // Make room: drop the bytes that have been read, except the last one.
            let dropped = self.cursor - 1;
            self.buffer.copy_within(dropped..self.filled, 0);
            self.buffer_position += dropped;
            self.filled -= dropped;
            self.cursor -= dropped;
        } else if self.filled == self.buffer.len() {
            // One word or line fills the whole buffer.
            self.buffer.resize(2 * self.buffer.len(), 0);
        }

        let end = self.buffer.len().min(self.filled + self.read_size);
        self.read_size = BUFFER_SIZE.min(self.read_size + READ_SIZE_STEP);
        let count = loop {
            match source.read(&mut self.buffer[self.filled..end]) {
                Ok(count) => break count,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(self.refuse(format!("cannot read the input: {error}"))),
            }
        };
        // A faulty source may claim more bytes than it had room for.
        self.filled = end.min(self.filled + count);
        if count == 0 {
            self.source = None;
        }
        Ok(count > 0)
    }
}

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    // `||` would add a branch, which stops `find_byte` from using SIMD.
    (byte == b'\r') | (byte == b'\n')
}

/// The index of the first byte of `text` for which `is_wanted` is true.
#[inline]
pub fn find_byte(text: &[u8], is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    const BLOCK: usize = 16;
    let mut start = 0;
    // Skip whole blocks first. `fold` never stops early, so the compiler tests all the bytes
    // of a block together.
    for block in text.chunks_exact(BLOCK) {
        if block.iter().fold(false, |found, &byte| found | is_wanted(byte)) {
            break;
        }
        start += BLOCK;
    }
    let index = text[start..].iter().position(|&byte| is_wanted(byte))?;
    Some(start + index)
}
