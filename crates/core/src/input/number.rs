//! Whole numbers of any built-in type.

use super::Input;
use crate::{Error, Result};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// No number that fits any type is longer, but for its leading zeros.
const LONGEST: usize = 40;

/// The types that [`Input::number`] reads: `i8` to `i128`, `u8` to `u128`, `isize` and `usize`.
///
/// It is not meant to be implemented for others.
///
/// ```
/// use boj_core::{Input, Integer, Result};
///
/// fn pair<T: Integer>(input: &mut Input) -> Result<(T, T)> {
///     Ok((input.number()?, input.number()?))
/// }
/// assert_eq!(pair::<i8>(&mut Input::new(&b"-128 127"[..])).unwrap(), (-128, 127));
/// ```
pub trait Integer: Copy + Default + Display + Ord {
    #[doc(hidden)]
    const ALL: RangeInclusive<Self>;
    /// This number with one more digit on its right, unless that overflows.
    #[doc(hidden)]
    fn append(self, digit: u8, negative: bool) -> Option<Self>;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const ALL: RangeInclusive<Self> = Self::MIN..=Self::MAX;

            #[inline]
            fn append(self, digit: u8, negative: bool) -> Option<Self> {
                match negative {
                    true => self.checked_mul(10)?.checked_sub(digit as Self),
                    false => self.checked_mul(10)?.checked_add(digit as Self),
                }
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Input<'_> {
    /// The next number, with or without a sign. One that does not fit `T` is an error. O(digits).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("-007 256".as_bytes());
    /// assert_eq!(input.number::<i32>()?, -7);
    /// assert!(input.number::<u8>().is_err());
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn number<T: Integer>(&mut self) -> Result<T> {
        self.number_in(T::ALL, "a number")
    }

    /// The next `count` numbers, wherever their lines break. O(digits).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("3 10 -20\n30".as_bytes());
    /// let count = input.number()?;
    /// assert_eq!(input.numbers::<i64>(count)?, [10, -20, 30]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn numbers<T: Integer>(&mut self, count: usize) -> Result<Vec<T>> {
        (0..count).map(|_| self.number()).collect()
    }

    /// The next number, which must lie in `range`. An error calls it `name`. O(digits).
    ///
    /// ```
    /// let error = boj_core::Input::new("20".as_bytes()).number_in(1..=19, "N").unwrap_err();
    /// assert_eq!(error.to_string(), "expected N from 1 to 19, found '20', which is too large");
    /// ```
    #[inline]
    pub fn number_in<T: Integer>(&mut self, range: RangeInclusive<T>, name: &str) -> Result<T> {
        self.skip_space()?;
        #[cfg(feature = "local")]
        self.skip_to_number()?;
        let (value, length) = loop {
            let unread = self.unread();
            let (value, length) = parse::<T>(unread);
            if length < unread.len() {
                break (value, length);
            }
            if let Some(zeros) = length.checked_sub(LONGEST) {
                // However many leading zeros come, the window need only hold the sign.
                unread[zeros] = unread[0];
                self.cursor += zeros;
            }
            if !self.refill()? {
                break (value, length.min(LONGEST));
            }
        };
        match value {
            Some(value) if range.contains(&value) && self.parts_values(length)? => {
                self.cursor += length;
                Ok(value)
            }
            _ => Err(self.not_in(range, name, value, length)),
        }
    }

    #[cold]
    fn not_in<T: Integer>(
        &mut self,
        range: RangeInclusive<T>,
        name: &str,
        value: Option<T>,
        length: usize,
    ) -> Error {
        let unread = self.unread();
        let overflowed = unread.get(length).is_some_and(u8::is_ascii_digit) && unread[0] != b'-';
        let wanted = format!("{name} from {} to {}", range.start(), range.end());
        let error = self.unexpected(&wanted, usize::MAX);
        match overflowed || value > Some(*range.end()) {
            true => format!("{error}, which is too large").into(),
            false => error,
        }
    }
}

/// The number that starts `text`, and its length. `None` if it has no digit, or at the
/// digit that makes it overflow.
#[inline]
fn parse<T: Integer>(text: &[u8]) -> (Option<T>, usize) {
    let negative = text.first() == Some(&b'-');
    let sign = usize::from(negative || text.first() == Some(&b'+'));
    let (mut value, mut length) = (T::default(), sign);
    while let Some(digit @ b'0'..=b'9') = text.get(length) {
        match value.append(digit - b'0', negative) {
            Some(longer) => value = longer,
            None => return (None, length),
        }
        length += 1;
    }
    ((length > sign).then_some(value), length)
}
