//! Reads a value of any type, such as a float, a character or a tuple.

use super::{Input, Integer, Result};

/// A larger array is first read into a `Vec`, so that it does not overflow the stack.
const MOST_SMALL_ARRAY_BYTES: usize = 1024;

/// A type that [`Input::value`] can read: an integer, a finite float, a `char` (a word of one
/// character), a `String` (a word), an array of these, or a tuple of two to six of these.
///
/// You can implement it for your own type.
///
/// ```
/// use boj_core::{Input, Result, Value};
///
/// struct Point { x: f64, y: f64 }
///
/// impl Value for Point {
///     fn read_from(input: &mut Input) -> Result<Point> {
///         Ok(Point { x: input.value()?, y: input.value()? })
///     }
/// }
/// let points: Vec<Point> = Input::new("0 0 3 4.5".as_bytes()).values(2)?;
/// assert_eq!((points[1].x, points[1].y), (3.0, 4.5));
/// # Ok::<(), boj_core::Error>(())
/// ```
pub trait Value: Sized {
    /// Reads one value of this type from `input`.
    fn read_from(input: &mut Input) -> Result<Self>;
}

impl Input<'_> {
    /// Reads a [`Value`] of the type that the caller asks for. O(length).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("3 -0.5 + pop".as_bytes());
    /// let all: (u8, f64, char, String) = input.value()?;
    /// assert_eq!(all, (3, -0.5, '+', "pop".into()));
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn value<T: Value>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    #[inline(always)]
    fn float<T: std::str::FromStr + Into<f64> + Copy>(&mut self) -> Result<T> {
        match self.quick_value(parse_finite) {
            Some(float) => Ok(float),
            None => self.careful_float(),
        }
    }

    /// All the errors about floats come from here.
    #[cold]
    fn careful_float<T: std::str::FromStr + Into<f64> + Copy>(&mut self) -> Result<T> {
        self.skip_space()?;
        self.skip_titles_and_commas()?;
        let mut length = 0;
        while let Some(b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E') = self.peek(length)? {
            length += 1;
        }
        let next = self.peek(length)?;
        match parse_finite(std::str::from_utf8(&self.unread()[..length])?) {
            Some(float) if self.is_separator(next) => {
                self.advance(length);
                self.skip_commas()?;
                Ok(float)
            }
            _ => Err(self.unexpected("a decimal number", usize::MAX, "")),
        }
    }
}

/// `str::parse` alone would also accept infinity and NaN.
#[inline]
fn parse_finite<T: std::str::FromStr + Into<f64> + Copy>(text: &str) -> Option<T> {
    let float: T = text.parse().ok()?;
    float.into().is_finite().then_some(float)
}

impl<T: Integer> Value for T {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<T> {
        input.number()
    }
}

impl Value for f32 {
    #[inline]
    fn read_from(input: &mut Input) -> Result<f32> {
        input.float()
    }
}

impl Value for f64 {
    #[inline]
    fn read_from(input: &mut Input) -> Result<f64> {
        input.float()
    }
}

impl Value for String {
    #[inline]
    fn read_from(input: &mut Input) -> Result<String> {
        input.word()
    }
}

impl Value for char {
    #[inline]
    fn read_from(input: &mut Input) -> Result<char> {
        input.character()
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    #[inline]
    fn read_from(input: &mut Input) -> Result<Self> {
        if std::mem::size_of::<Self>() <= MOST_SMALL_ARRAY_BYTES {
            return read_small_array(input);
        }
        let mut values = input.values(N)?.into_iter();
        Ok([(); N].map(|()| values.next().expect("the list has N values")))
    }
}

/// Reads an array with no allocation. It needs more stack than the array itself.
#[inline]
fn read_small_array<T: Value, const N: usize>(input: &mut Input) -> Result<[T; N]> {
    let mut values = [(); N].map(|()| None);
    for value in &mut values {
        *value = Some(input.value()?);
    }
    Ok(values.map(|value| value.expect("the loop has filled the array")))
}

macro_rules! tuples {
    ($($($part:ident)+),*) => {$(
        impl<$($part: Value),+> Value for ($($part,)+) {
            #[inline(always)]
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok(($($part::read_from(input)?,)+))
            }
        }
    )*};
}
tuples!(A B, A B C, A B C D, A B C D E, A B C D E F);
