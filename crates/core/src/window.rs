//! A window that slides over the input, and a cursor in it. Only this module moves either.

#[cfg(feature = "local")]
pub mod guide;

use super::Result;
use std::io::{ErrorKind, Read};

/// Small enough to stay in the cache: holding all the input costs more in page faults.
const SIZE: usize = 1 << 17;
/// Spare bytes at each end, so that a vector can be loaded anywhere near the cursor.
const MARGIN: usize = 96;
/// Which bytes are white space. A look here is quicker than `is_ascii_whitespace`.
const SPACE: &[bool; 256] = &{
    let mut is = [false; 256];
    [is[9], is[10], is[12], is[13], is[32]] = [true; 5];
    is
};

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
    /// What `find` has seen ahead, for numbers and for words; or zeros.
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
        if self.peek(length)?.is_some_and(|next| !SPACE[next as usize]) {
            #[cfg(feature = "local")]
            if self.take_with_commas(length)? {
                return Ok(true);
            }
            return Ok(false);
        }
        self.advance(length);
        Ok(true)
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
        let blank = self.measure(known, |byte| SPACE[byte as usize])?;
        self.blank_end = self.cursor + blank;
        Ok(blank)
    }

    #[inline]
    pub fn skip_space(&mut self) -> Result<()> {
        while self.peek(0)?.is_some_and(|byte| SPACE[byte as usize]) {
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

/// The quick way to the usual number or word.
///
/// Nothing here reads from the source or reports an error. Whatever is odd, wrong, or cut by the
/// window's edge is declined, and left to the plain reader, which other processors always use.
///
/// To look for a value's end in its own bytes makes each read wait for the one before. So one
/// look at 64 bytes marks the *stops*: every byte that cannot be in a number. That finds the ends
/// of several numbers, and has checked all their digits. Words have a mask of their own.
///
/// ```text
/// text     _ 4 2 _ - 7 _ 1 . 5 _      the cursor rests on the space after the last value
/// stops    1 0 0 1 1 0 1 0 1 0 1      bit 0 is on the left
/// ```
///
/// The first stop past bit 1 is bit 3, a space: the number has two digits, and the mask moves
/// down by three. Then bit 1 is a stop, which only a minus may be. `1.5` stops at no space, and is
/// declined.
#[cfg(target_arch = "x86_64")]
impl Window<'_> {
    /// Takes a number that fits an `i64`, if `check` passes it. Only a `signed` one may have a minus.
    #[inline(always)]
    pub fn quick_number<T>(&mut self, signed: bool, check: impl Fn(i64) -> Option<T>) -> Option<T> {
        let (minus, end) = self.find(0, signed)?;
        let size = super::sse2::fold(&self.around()[MARGIN + end - 20..], end - 1 - minus)?;
        let number = check(if minus == 1 { -size } else { size })?;
        self.step(0, end);
        Some(number)
    }

    /// Takes a word of ASCII characters, and gives its length.
    #[inline(always)]
    pub fn quick_word(&mut self) -> Option<usize> {
        let (_, end) = self.find(1, false)?;
        self.step(1, end);
        Some(end - 1)
    }

    /// The word that `quick_word` took. Unlike `behind`, it compiles to no bounds check.
    #[inline(always)]
    pub fn quick_behind(&self, length: usize) -> &[u8] {
        &self.around()[MARGIN - length..MARGIN]
    }

    /// The unread bytes, with the last `back` that were taken before them.
    pub fn unread_with(&self, back: usize) -> &[u8] {
        &self.buffer[self.cursor - back..self.filled]
    }

    /// For the value after the space at the cursor: 1 if it has a minus, and its end.
    /// `kind` is 0 for a number and 1 for a word.
    #[inline(always)]
    fn find(&mut self, kind: usize, signed: bool) -> Option<(usize, usize)> {
        // Bit `i` of `stops` is set if the byte `i` ahead cannot be in the value.
        loop {
            let (stops, text) = (self.stops[kind], &self.around()[MARGIN..]);
            let minus = (stops >> 1 & 1) as usize;
            if stops < 4 {
                let fresh = super::sse2::outside(text, [(b'0', b'9'), (b'!', 127)][kind]);
                if fresh < 4 || !SPACE[text[0] as usize] {
                    return None;
                }
                self.stops[kind] = fresh;
            } else if minus == usize::from(signed && text[1] == b'-') {
                let end = (stops & !3).trailing_zeros() as usize;
                return SPACE[text[end] as usize].then_some((minus, end));
            } else if SPACE[text[1] as usize] {
                self.step(kind, 1);
            } else {
                return None;
            }
        }
    }

    fn step(&mut self, kind: usize, length: usize) {
        self.cursor += length;
        self.stops[kind] >>= length;
        self.stops[1 - kind] = 0;
    }

    /// The buffer's last margin is zeros, and no step passes a zero.
    fn around(&self) -> &[u8; 2 * MARGIN] {
        // SAFETY: the cursor never enters a margin.
        unsafe { &*self.buffer.as_ptr().add(self.cursor - MARGIN).cast() }
    }
}
