//! Reads integers.

use super::Input;
use crate::{Error, Result};
use std::{fmt::Display, ops::RangeInclusive};

/// The integer types that can be read: `i8` to `i128`, `u8` to `u128`, `isize` and `usize`.
///
/// Do not implement it for other types.
///
/// ```
/// use boj_core::{Input, Integer, Result};
///
/// fn pair<T: Integer>(input: &mut Input) -> Result<(T, T)> {
///     Ok((input.number()?, input.number()?))
/// }
/// assert_eq!(pair::<i8>(&mut Input::new(&b"-128 127"[..])).unwrap(), (-128, 127));
/// ```
pub trait Integer: Digits {
    #[doc(hidden)]
    const ALL: RangeInclusive<Self>;
    /// The same number in this type, if it fits.
    #[doc(hidden)]
    fn narrow(wide: i128) -> Option<Self>;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const ALL: RangeInclusive<Self> = Self::MIN..=Self::MAX;

            #[inline]
            fn narrow(wide: i128) -> Option<Self> {
                wide.try_into().ok()
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// An integer type that can be read one digit at a time.
pub trait Digits: Copy + Default + Display + Ord {
    /// This number with one more digit on its right, unless that overflows.
    fn append(self, digit: u8, negative: bool) -> Option<Self>;
}

macro_rules! digits {
    ($($type:ty)*) => {$(
        impl Digits for $type {
            #[inline]
            fn append(self, digit: u8, negative: bool) -> Option<Self> {
                let tens = self.checked_mul(10)?;
                if negative {
                    tens.checked_sub(digit as Self)
                } else {
                    tens.checked_add(digit as Self)
                }
            }
        }
    )*};
}
digits!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl Input<'_> {
    /// Reads an integer, with or without a sign. It is an error if it does not fit `T`. O(digits).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("-007 256".as_bytes());
    /// assert_eq!(input.number::<i32>()?, -7);
    /// assert!(input.number::<u8>().is_err());
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn number<T: Integer>(&mut self) -> Result<T> {
        self.number_in(T::ALL, "a number")
    }

    /// Reads `count` integers. Line breaks between them do not matter. O(digits).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("3 10 -20\n30".as_bytes());
    /// let count = input.number()?;
    /// assert_eq!(input.numbers::<i64>(count)?, [10, -20, 30]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn numbers<T: Integer>(&mut self, count: usize) -> Result<Vec<T>> {
        self.repeated(count, Self::number)
    }

    /// Reads an integer, which must be in `range`. An error message calls it `name`. O(digits).
    ///
    /// ```
    /// let error = boj_core::Input::new("20".as_bytes()).number_in(1..=19, "N").unwrap_err();
    /// assert_eq!(error.to_string(), "expected N from 1 to 19, found '20', which is too large");
    /// ```
    #[inline(always)]
    pub fn number_in<T: Integer>(&mut self, range: RangeInclusive<T>, name: &str) -> Result<T> {
        // The usual case: the batch has already parsed this number.
        if let Some(number) = self.tokens.peek_number().and_then(|n| T::narrow(n.into())) {
            if range.contains(&number) {
                self.skip_token();
                return Ok(number);
            }
        }
        self.number_from_token(*range.start(), *range.end(), name)
    }

    /// Reads a number that the batch has no value for. For example, it is the first number of
    /// a new batch, or it is too large for an `i64`. `#[cold]` keeps it out of the caller's loop.
    #[cold]
    fn number_from_token<T: Integer>(&mut self, low: T, high: T, name: &str) -> Result<T> {
        if self.prepare_token() {
            // More numbers are likely to follow.
            self.tokens.prepare_numbers();
            if let Some(number) = self.tokens.peek_wide_number().and_then(T::narrow) {
                if low <= number && number <= high {
                    self.skip_token();
                    return Ok(number);
                }
            }
        }
        self.plain_number(low, high, name)
    }

    /// Reads a size or a count, which must be in `range`. An error message calls it `name`.
    ///
    /// It reads one digit at a time, so it adds no SIMD code to a submitted file. O(digits).
    ///
    /// ```
    /// assert_eq!(boj_core::Input::new("6".as_bytes()).size_in(1..=19, "N")?, 6);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn size_in(&mut self, range: RangeInclusive<usize>, name: &str) -> Result<usize> {
        self.plain_number(*range.start(), *range.end(), name)
    }

    /// Reads a number one digit at a time. All the errors about integers come from here.
    #[inline(never)]
    pub(super) fn plain_number<T: Digits>(&mut self, low: T, high: T, name: &str) -> Result<T> {
        self.window().skip_space()?;
        #[cfg(feature = "local")]
        self.skip_titles_and_commas()?;

        // The cursor stays before the number until it is accepted, so an error can quote it.
        let window = self.window();
        let first = window.peek(0)?;
        let negative = first == Some(b'-');
        let sign_length = usize::from(negative || first == Some(b'+'));
        let (mut number, mut length) = (T::default(), sign_length);
        while let Some(digit @ b'0'..=b'9') = window.peek(length)? {
            match number.append(digit - b'0', negative) {
                Some(longer) => number = longer,
                None => return Err(self.bad_number(low, high, name, !negative)),
            }
            length += 1;
        }
        let next = window.peek(length)?;

        let has_digits = length > sign_length;
        if !has_digits || number < low || number > high || !self.is_separator(next) {
            return Err(self.bad_number(low, high, name, has_digits && number > high));
        }
        self.window().advance(length);
        #[cfg(feature = "local")]
        self.skip_commas()?;
        Ok(number)
    }

    #[cold]
    fn bad_number<T: Digits>(&mut self, low: T, high: T, name: &str, too_large: bool) -> Error {
        let error = self.unexpected(&format!("{name} from {low} to {high}"), usize::MAX);
        let remark = if too_large { ", which is too large" } else { "" };
        self.window().refuse(format!("{error}{remark}"))
    }
}
