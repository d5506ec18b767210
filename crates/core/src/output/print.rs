//! Prints lines and rows of values.

use super::Output;

/// A type that `Output` can print: an integer, a float, a `char`, a string, a tuple of two to
/// six of these, or a reference to one.
///
/// Do not implement it for other types. Use `writeln!` for them.
pub trait Printable {
    /// Prints this value, and then the byte `end`.
    #[doc(hidden)]
    fn print_to(&self, output: &mut Output, end: u8);
}

impl Output {
    /// Prints `value` and a line end. For integers and strings, this is faster than `writeln!`.
    /// O(length).
    ///
    /// The parts of a tuple get spaces between them. A float gets no exponent, and the fewest
    /// digits that parse to the same value.
    ///
    /// ```
    /// let text = boj_core::answer(|_, output| Ok(output.print_line(-42)), &b""[..]);
    /// assert_eq!(text.unwrap(), "-42\n");
    /// let text = boj_core::answer(|_, output| Ok(output.print_line(("YES", 3))), &b""[..]);
    /// assert_eq!(text.unwrap(), "YES 3\n");
    /// ```
    #[inline(always)]
    pub fn print_line(&mut self, value: impl Printable) {
        value.print_to(self, b'\n');
    }

    /// Prints `values` with spaces between them, and a line end. O(length).
    ///
    /// ```
    /// let text = boj_core::answer(|_, output| Ok(output.print_row(&[1, 2, 3])), &b""[..]);
    /// assert_eq!(text.unwrap(), "1 2 3\n");
    /// ```
    pub fn print_row(&mut self, values: impl IntoIterator<Item = impl Printable>) {
        let mut values = values.into_iter().peekable();
        if values.peek().is_none() {
            self.write_bytes(b"\n");
        }
        while let Some(value) = values.next() {
            value.print_to(self, if values.peek().is_some() { b' ' } else { b'\n' });
        }
    }

    /// Prints `row` as text, and a line end. Use it for a row of a grid. O(length).
    ///
    /// ```
    /// let text = boj_core::answer(|_, output| Ok(output.print_bytes(b"#.")), &b""[..]);
    /// assert_eq!(text.unwrap(), "#.\n");
    /// ```
    pub fn print_bytes(&mut self, row: &[u8]) {
        self.write_bytes(row);
        self.write_bytes(b"\n");
    }
}

impl<T: Printable + ?Sized> Printable for &T {
    #[inline(always)]
    fn print_to(&self, output: &mut Output, end: u8) {
        (**self).print_to(output, end);
    }
}

impl Printable for str {
    #[inline(always)]
    fn print_to(&self, output: &mut Output, end: u8) {
        output.write_bytes(self.as_bytes());
        output.write_bytes(&[end]);
    }
}

impl Printable for String {
    #[inline]
    fn print_to(&self, output: &mut Output, end: u8) {
        self.as_str().print_to(output, end);
    }
}

impl Printable for char {
    #[inline]
    fn print_to(&self, output: &mut Output, end: u8) {
        if self.is_ascii() {
            output.write_bytes(&[*self as u8, end]);
        } else {
            write!(output, "{self}{}", char::from(end));
        }
    }
}

impl Printable for f32 {
    fn print_to(&self, output: &mut Output, end: u8) {
        write!(output, "{self}");
        output.write_bytes(&[end]);
    }
}

impl Printable for f64 {
    fn print_to(&self, output: &mut Output, end: u8) {
        write!(output, "{self}");
        output.write_bytes(&[end]);
    }
}

macro_rules! printable_integers {
    ($($type:ty)*) => {$(
        impl Printable for $type {
            #[inline(always)]
            fn print_to(&self, output: &mut Output, end: u8) {
                // `default()` is 0. A plain `< 0` would give a warning for unsigned types.
                output.print_integer(*self < Self::default(), self.abs_diff(0) as u128, end);
            }
        }
    )*};
}
printable_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

// Each part of a tuple is given by its type and its index. A space follows all but the last.
macro_rules! printable_tuple {
    ($($part:ident $index:tt),+; $last:ident $last_index:tt) => {
        impl<$($part: Printable,)+ $last: Printable> Printable for ($($part,)+ $last) {
            #[inline]
            fn print_to(&self, output: &mut Output, end: u8) {
                $(self.$index.print_to(output, b' ');)+
                self.$last_index.print_to(output, end);
            }
        }
    };
}
printable_tuple!(A 0; B 1);
printable_tuple!(A 0, B 1; C 2);
printable_tuple!(A 0, B 1, C 2; D 3);
printable_tuple!(A 0, B 1, C 2, D 3; E 4);
printable_tuple!(A 0, B 1, C 2, D 3, E 4; F 5);
