//! Whole numbers of any built-in type.

use super::{Input, Result};
use std::{fmt::Display, ops::RangeInclusive};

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
    #[doc(hidden)]
    fn narrow(wide: i64) -> Option<Self>;
    /// This number with one more digit on its right, unless that overflows.
    #[doc(hidden)]
    fn append(self, digit: u8, negative: bool) -> Option<Self>;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const ALL: RangeInclusive<Self> = Self::MIN..=Self::MAX;

            fn narrow(wide: i64) -> Option<Self> {
                wide.try_into().ok()
            }

            fn append(self, digit: u8, negative: bool) -> Option<Self> {
                let add = if negative { Self::checked_sub } else { Self::checked_add };
                add(self.checked_mul(10)?, digit as Self)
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
    #[inline(always)]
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
        self.repeated(count, Self::number)
    }

    /// The next number, which must lie in `range`. An error calls it `name`. O(digits).
    ///
    /// ```
    /// let error = boj_core::Input::new("20".as_bytes()).number_in(1..=19, "N").unwrap_err();
    /// assert_eq!(error.to_string(), "expected N from 1 to 19, found '20', which is too large");
    /// ```
    #[inline(always)]
    pub fn number_in<T: Integer>(&mut self, range: RangeInclusive<T>, name: &str) -> Result<T> {
        let (low, high) = (*range.start(), *range.end());
        #[cfg(target_arch = "x86_64")]
        if let Some(number) = self.window.quick_number(low < T::default(), |wide| {
            T::narrow(wide).filter(|number| range.contains(number))
        }) {
            return Ok(number);
        }
        self.plain_number(low, high, name)
    }

    /// Reads a size or a count, which must lie in `range`. An error calls it `name`. O(digits).
    ///
    /// It has the checks and messages of [`Input::number_in`], but it uses no SIMD code.
    ///
    /// ```
    /// assert_eq!(boj_core::Input::new("6".as_bytes()).size_in(1..=19, "N")?, 6);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn size_in(&mut self, range: RangeInclusive<usize>, name: &str) -> Result<usize> {
        self.plain_number(*range.start(), *range.end(), name)
    }

    /// Reads a number digit by digit. Only here is one refused.
    #[cold]
    fn plain_number<T: Integer>(&mut self, low: T, high: T, name: &str) -> Result<T> {
        self.window.skip_space()?;
        #[cfg(feature = "local")]
        self.window.pass_to_number()?;
        let first = self.window.peek(0)?;
        let negative = first == Some(b'-');
        let sign = usize::from(negative || first == Some(b'+'));
        let (mut number, mut length) = (Some(T::default()), sign);
        while let (Some(start), Some(digit @ b'0'..=b'9')) = (number, self.window.peek(length)?) {
            number = start.append(digit - b'0', negative);
            length += 1;
        }
        let remark = match number {
            _ if length == sign => "",
            Some(n) if low <= n && n <= high && self.window.take_whole(length)? => return Ok(n),
            Some(n) if n <= high => "",
            None if negative => "",
            _ => ", which is too large",
        };
        let error = self.unexpected(&format!("{name} from {low} to {high}"), usize::MAX);
        Err(format!("{error}{remark}").into())
    }
}
