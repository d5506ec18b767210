//! A window that slides over the input, and a cursor in it. Only this module moves either.

#[cfg(feature = "local")]
pub mod guide;
#[cfg(target_arch = "x86_64")]
mod quick;

use super::Result;
use std::io::{ErrorKind, Read};

/// Small enough to stay in the cache: holding all the input costs more in page faults.
const SIZE: usize = 1 << 17;
/// Spare bytes at each end, so that a vector can be loaded anywhere near the cursor.
const MARGIN: usize = 96;

#[derive(Default)]
pub struct Window<'a> {
    /// `None` once it has ended, for a terminal would wait for a second end of file.
    source: Option<Box<dyn Read + 'a>>,
    /// `buffer[cursor..filled]` is unread, and a zero follows it.
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    /// Each read asks for 1 KB more than the last. A short input so touches few pages, and a
    /// long one makes few system calls.
    growth: usize,
    /// All is white space from the cursor up to here.
    blank_end: usize,
    /// What `quick` has seen ahead, for numbers and for words; or zeros.
    stops: [u64; 2],
    #[cfg(feature = "local")]
    guided: Option<guide::Guided<'a>>,
}

impl<'a> Window<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let (mut buffer, cursor, filled) = (vec![0; SIZE], MARGIN, MARGIN);
        buffer[cursor - 1] = b'\n';
        Window { source: Some(Box::new(source)), buffer, cursor, filled, ..Default::default() }
    }

    /// The bytes that have arrived and are not yet taken.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// Moves the cursor past `length` of the unread bytes.
    pub fn advance(&mut self, length: usize) {
        self.cursor += length.min(self.filled - self.cursor);
        self.stops = [0; 2];
    }

    /// Takes `length` bytes, unless the word goes on after them.
    pub fn take_whole(&mut self, length: usize) -> Result<bool> {
        if self.peek(length)?.is_some_and(|next| !next.is_ascii_whitespace()) {
            #[cfg(feature = "local")]
            if self.take_with_commas(length)? {
                return Ok(true);
            }
            return Ok(false);
        }
        self.advance(length);
        Ok(true)
    }

    /// The unread bytes, with the last `back` that were taken before them.
    pub fn unread_with(&self, back: usize) -> &[u8] {
        &self.buffer[self.cursor - back..self.filled]
    }

    /// The last `length` bytes taken. There is a line end before the first of all.
    #[inline]
    pub fn behind(&self, length: usize) -> &[u8] {
        &self.buffer[self.cursor - length..self.cursor]
    }

    /// The byte that lies `ahead` of the cursor, or `None` past the end of the input.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while ahead >= self.filled - self.cursor {
            if !self.refill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.cursor + ahead]))
    }

    /// How far ahead the first byte lies that is not `wanted`, looking from `ahead` on.
    pub fn measure(&mut self, mut ahead: usize, wanted: impl Fn(u8) -> bool) -> Result<usize> {
        while self.peek(ahead)?.is_some_and(&wanted) {
            ahead += self.unread()[ahead..].iter().take_while(|&&byte| wanted(byte)).count();
        }
        Ok(ahead)
    }

    /// How much white space lies ahead. Asked again and again, it looks at each byte once.
    pub fn measure_blank(&mut self) -> Result<usize> {
        let known = self.blank_end.saturating_sub(self.cursor);
        let blank = self.measure(known, |byte| byte.is_ascii_whitespace())?;
        self.blank_end = self.cursor + blank;
        Ok(blank)
    }

    #[inline]
    pub fn skip_space(&mut self) -> Result<()> {
        while self.peek(0)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            (self.cursor, self.stops) = (self.cursor + 1, [0; 2]);
        }
        Ok(())
    }

    /// Slides the window up to the cursor, less a margin for those who look back, and reads more.
    /// False at the end of the input.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let Some(source) = &mut self.source else { return Ok(false) };
        if self.cursor > MARGIN {
            self.buffer.copy_within(self.cursor - MARGIN..=self.filled, 0);
            (self.cursor, self.filled) = (MARGIN, MARGIN + self.filled - self.cursor);
        } else if self.filled + MARGIN == self.buffer.len() {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        (self.blank_end, self.stops) = (0, [0; 2]);
        self.growth = SIZE.min(self.growth + 1024);
        let end = (self.buffer.len() - MARGIN).min(self.filled + self.growth + SIZE / 6);
        let count = loop {
            match source.read(&mut self.buffer[self.filled..end]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read.map_err(|error| format!("cannot read the input: {error}"))?,
            }
        };
        self.filled = end.min(self.filled + count);
        self.buffer[self.filled] = 0;
        if count == 0 {
            self.source = None;
        }
        Ok(count > 0)
    }
}
