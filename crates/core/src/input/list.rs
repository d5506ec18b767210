//! Reads lists, indices and the edges of a graph.

use super::{Input, Result, Value};

/// A list reserves room for at most this many values before it has read them.
/// So a mistyped count cannot ask for more memory than there is.
pub const MOST_RESERVED: usize = 1 << 16;

impl Input<'_> {
    /// Reads `count` values. Line breaks between them do not matter. O(length).
    ///
    /// ```
    /// let pairs = boj_core::Input::new("a 1\nb 2".as_bytes()).values::<(char, u8)>(2)?;
    /// assert_eq!(pairs, [('a', 1), ('b', 2)]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn values<T: Value>(&mut self, count: usize) -> Result<Vec<T>> {
        self.repeated(count, T::read_from)
    }

    /// Reads a number from 1 to `n`, and returns that number minus 1. O(digits).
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

    /// Reads `count` numbers from 1 to `n`, and subtracts 1 from each. O(digits).
    ///
    /// ```
    /// assert_eq!(boj_core::Input::new("3 1".as_bytes()).indices(3, 2)?, [2, 0]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn indices(&mut self, n: usize, count: usize) -> Result<Vec<usize>> {
        self.repeated(count, |input| input.index(n))
    }

    /// Reads `count` edges between vertices from 1 to `n`. In the result, the vertices are
    /// numbered from 0. O(digits).
    ///
    /// ```
    /// assert_eq!(boj_core::Input::new("1 2\n3 1".as_bytes()).edges(3, 2)?, [(0, 1), (2, 0)]);
    /// # Ok::<(), boj_core::Error>(())
    /// ```
    pub fn edges(&mut self, n: usize, count: usize) -> Result<Vec<(usize, usize)>> {
        self.repeated(count, |input| Ok((input.index(n)?, input.index(n)?)))
    }

    /// Reads `count` edges between vertices from 1 to `n`, each followed by a weight. In the
    /// result, the vertices are numbered from 0. O(length).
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

    /// Calls `each` `count` times, and collects what it reads.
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
        let mut list = Vec::with_capacity(count.min(MOST_RESERVED));
        for _ in 0..count {
            list.push(each(self)?);
        }
        Ok(list)
    }
}
