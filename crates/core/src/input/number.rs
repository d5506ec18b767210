//! Reads integers.

use super::{Input, Result};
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
pub trait Integer: Copy + Default + Display + Ord + TryFrom<i128> {
    #[doc(hidden)]
    const ALL: RangeInclusive<Self>;
    /// This number times `scale`, plus `digits`, if that fits. For a negative number, `digits` is
    /// negative too.
    #[doc(hidden)]
    fn append(self, scale: i64, digits: i64) -> Option<Self>;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const ALL: RangeInclusive<Self> = Self::MIN..=Self::MAX;

            #[inline]
            fn append(self, scale: i64, digits: i64) -> Option<Self> {
                self.checked_mul(scale.try_into().ok()?)?.checked_add(digits.try_into().ok()?)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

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
        self.next_number(*range.start(), *range.end(), name)
    }

    /// Reads a size or a count, which must be in `range`. An error message calls it `name`.
    ///
    /// It takes no shortcut, so it adds little code to a submitted file. O(digits).
    ///
    /// ```
    /// assert_eq!(boj_core::Input::new("6".as_bytes()).size_in(1..=19, "N")?, 6);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn size_in(&mut self, range: RangeInclusive<usize>, name: &str) -> Result<usize> {
        self.careful_number(*range.start(), *range.end(), name)
    }

    /// Fills `row` with numbers, which must be in `range`. An error message calls one `name`.
    /// With the `simd` feature, this is the fastest way to read numbers below 10,000. O(bytes).
    ///
    /// `cargo run` also checks that the row fills exactly one line. A submitted file does not.
    ///
    /// ```
    /// let mut row = [0; 3];
    /// boj_core::Input::new("7 1000 42".as_bytes()).number_row(&mut row, 0..=1000, "a height")?;
    /// assert_eq!(row, [7, 1000, 42]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn number_row(
        &mut self,
        row: &mut [u16],
        range: RangeInclusive<u16>,
        name: &str,
    ) -> Result<()> {
        self.note_number_row(row.len());
        self.fill_row(row, *range.start(), *range.end(), name)
    }

    /// Reads a number one digit at a time. All the errors about integers come from here.
    #[inline(never)]
    pub(super) fn careful_number<T: Integer>(&mut self, low: T, high: T, name: &str) -> Result<T> {
        self.skip_space()?;
        self.skip_titles_and_commas()?;
        let first = self.peek(0)?;
        let sign = if first == Some(b'-') { -1 } else { 1 };
        let start = usize::from(matches!(first, Some(b'-' | b'+')));
        let mut number = T::default();
        let mut end = start;
        while let Some(digit @ b'0'..=b'9') = self.peek(end)? {
            let Some(longer) = number.append(10, sign * i64::from(digit - b'0')) else { break };
            number = longer;
            end += 1;
        }
        let next = self.peek(end)?;
        if end > start && low <= number && number <= high && self.is_separator(next) {
            self.advance(end);
            self.skip_commas()?;
            return Ok(number);
        }
        // If the loop has stopped at a digit, the number no longer fits its type.
        let overflows = matches!(next, Some(b'0'..=b'9'));
        let too_large = if overflows { sign > 0 } else { end > start && number > high };
        let remark = if too_large { ", which is too large" } else { "" };
        Err(self.unexpected(&format!("{name} from {low} to {high}"), usize::MAX, remark))
    }
}
