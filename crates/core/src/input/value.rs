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

    /// All the errors about floats come from here.
    #[cfg_attr(feature = "simd", inline(always))]
    fn float<T: std::str::FromStr + Into<f64> + Copy>(&mut self) -> Result<T> {
        // `str::parse` also accepts infinity and NaN.
        let parse = |text: &str| text.parse().ok().filter(|&float: &T| float.into().is_finite());
        #[cfg(feature = "simd")]
        if let Some(float) = self.fast_value(parse) {
            return Ok(float);
        }
        self.skip_space()?;
        #[cfg(feature = "local")]
        self.skip_titles_and_commas()?;
        let in_float = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
        let mut length = self.unread().iter().copied().take_while(in_float).count();
        while self.peek(length)?.as_ref().is_some_and(in_float) {
            length += 1;
        }
        let next = self.peek(length)?;
        let float = parse(std::str::from_utf8(&self.unread()[..length])?);
        let (Some(float), true) = (float, self.is_separator(next)) else {
            return Err(self.unexpected("a decimal number", usize::MAX, ""));
        };
        self.advance(length);
        #[cfg(feature = "local")]
        self.skip_commas()?;
        Ok(float)
    }
}

impl<T: Integer> Value for T {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<T> {
        input.number()
    }
}

impl Value for f32 {
    #[cfg_attr(feature = "simd", inline)]
    fn read_from(input: &mut Input) -> Result<f32> {
        input.float()
    }
}

impl Value for f64 {
    #[cfg_attr(feature = "simd", inline)]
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
