//! Floats, characters, tuples, lists and indices.

use super::Result;
use super::{input::quote, Input, Integer};
use std::str::FromStr;

/// What [`Input::value`] reads: an integer, a finite float, a `char` that is a word by itself,
/// a `String` for a word, and arrays and tuples (up to six) of these.
///
/// A type of your own may join them:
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
    /// Takes one such value from `input`.
    fn read_from(input: &mut Input) -> Result<Self>;
}

impl Input<'_> {
    /// The next [`Value`], of whichever type is asked for. O(length).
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

    /// The next `count` values, wherever their lines break. O(length).
    ///
    /// ```
    /// let pairs = boj_core::Input::new("a 1\nb 2".as_bytes()).values::<(char, u8)>(2)?;
    /// assert_eq!(pairs, [('a', 1), ('b', 2)]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn values<T: Value>(&mut self, count: usize) -> Result<Vec<T>> {
        self.repeated(count, T::read_from)
    }

    /// A number from 1 to `n`, less one. O(digits).
    ///
    /// ```
    /// let mut input = boj_core::Input::new("5 0".as_bytes());
    /// assert_eq!(input.index(5)?, 4);
    /// assert_eq!(input.index(5).unwrap_err().to_string(), "expected an index from 1 to 5, found '0'");
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline(always)]
    pub fn index(&mut self, n: usize) -> Result<usize> {
        Ok(self.number_in(1..=n, "an index")? - 1)
    }

    /// `count` times [`index(n)`](Input::index). O(digits).
    ///
    /// ```
    /// assert_eq!(boj_core::Input::new("3 1".as_bytes()).indices(3, 2)?, [2, 0]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn indices(&mut self, n: usize, count: usize) -> Result<Vec<usize>> {
        self.repeated(count, |input| input.index(n))
    }

    /// `count` edges between vertices from 1 to `n`, which it numbers from 0. O(digits).
    ///
    /// ```
    /// assert_eq!(boj_core::Input::new("1 2\n3 1".as_bytes()).edges(3, 2)?, [(0, 1), (2, 0)]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn edges(&mut self, n: usize, count: usize) -> Result<Vec<(usize, usize)>> {
        self.repeated(count, |input| Ok((input.index(n)?, input.index(n)?)))
    }

    /// [`edges`](Input::edges), each with a value after it. O(length).
    ///
    /// ```
    /// let edges = boj_core::Input::new("1 2 -7".as_bytes()).weighted_edges::<i64>(2, 1)?;
    /// assert_eq!(edges, [(0, 1, -7)]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn weighted_edges<T: Value>(
        &mut self,
        n: usize,
        count: usize,
    ) -> Result<Vec<(usize, usize, T)>> {
        self.repeated(count, |input| Ok((input.index(n)?, input.index(n)?, input.value()?)))
    }

    /// What `each` reads, `count` times over.
    ///
    /// ```
    /// let mut input = boj_core::Input::new("2 7 8\n1 9".as_bytes());
    /// let lists = input.repeated(2, |input| {
    ///     let length = input.number()?;
    ///     input.numbers::<u8>(length)
    /// })?;
    /// assert_eq!(lists, [vec![7, 8], vec![9]]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    #[inline]
    pub fn repeated<T>(
        &mut self,
        count: usize,
        mut each: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        // A mistyped count must not ask for more memory than there is.
        let mut list = Vec::with_capacity(count.min(1 << 16));
        for _ in 0..count {
            list.push(each(self)?);
        }
        Ok(list)
    }

    fn float<T: FromStr + Into<f64> + Copy>(&mut self) -> Result<T> {
        self.window.skip_space()?;
        #[cfg(feature = "local")]
        self.window.pass_to_number()?;
        let length =
            self.window.measure(0, |byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte))?;
        match std::str::from_utf8(&self.window.unread()[..length])?.parse::<T>() {
            Ok(float) if float.into().is_finite() && self.window.take_whole(length)? => Ok(float),
            _ => Err(self.unexpected("a decimal number", usize::MAX)),
        }
    }
}

impl<T: Integer> Value for T {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<T> {
        input.number()
    }
}

impl Value for f32 {
    fn read_from(input: &mut Input) -> Result<f32> {
        input.float()
    }
}

impl Value for f64 {
    fn read_from(input: &mut Input) -> Result<f64> {
        input.float()
    }
}

impl Value for String {
    fn read_from(input: &mut Input) -> Result<String> {
        input.word()
    }
}

impl Value for char {
    fn read_from(input: &mut Input) -> Result<char> {
        input.window.skip_space()?;
        let word = input.text_until(|byte| byte.is_ascii_whitespace(), "a character")?;
        let word = std::str::from_utf8(word)?;
        word.parse().map_err(|_| format!("expected a character, found {}", quote(word)).into())
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn read_from(input: &mut Input) -> Result<Self> {
        let mut list = input.values(N)?.into_iter();
        Ok([(); N].map(|()| list.next().expect("the list has N values")))
    }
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
