//! Lines and rows of values.

use super::Output;

/// What [`Output::print_line`] takes: an integer, a float, a `char`, a text, or a reference to one.
///
/// It is not meant to be implemented for others: they go through `writeln!`.
pub trait Printable {
    /// Prints this, then the byte `end`.
    #[doc(hidden)]
    fn print_to(&self, output: &mut Output, end: u8);
}

impl Output {
    /// Prints `value` and a line end. An integer takes a fraction of `writeln!`'s time. A float
    /// has the fewest digits that read back the same, and no exponent. O(length).
    ///
    /// ```
    /// let text = boj_core::answer(|_, output| Ok(output.print_line(-42)), &b""[..]);
    /// assert_eq!(text.unwrap(), "-42\n");
    /// ```
    #[inline(always)]
    pub fn print_line(&mut self, value: impl Printable) {
        value.print_to(self, b'\n');
    }

    /// Prints `values` with spaces between, and a line end. O(length).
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

    #[inline(always)]
    fn integer(&mut self, negative: bool, size: u128, end: u8) {
        while self.buffer.get(self.filled..).unwrap_or(&[]).len() < 48 {
            self.grow();
        }
        let (filled, sign) = (self.filled, usize::from(negative));
        let text = &mut self.buffer[filled..][..48];
        text[0] = b'-';
        let length = sign + spell(&mut text[sign..], size);
        text[length] = end;
        self.filled = filled + length + 1;
    }

    #[cold]
    fn grow(&mut self) {
        self.make_room(4096);
    }
}

impl<T: Printable + ?Sized> Printable for &T {
    #[inline(always)]
    fn print_to(&self, output: &mut Output, end: u8) {
        (**self).print_to(output, end);
    }
}

macro_rules! printable {
    ($($integer:ty)*; $($other:ty)*) => {
        $(impl Printable for $integer {
            #[inline(always)]
            fn print_to(&self, output: &mut Output, end: u8) {
                output.integer(*self < Self::default(), self.abs_diff(0) as u128, end);
            }
        })*
        $(impl Printable for $other {
            fn print_to(&self, output: &mut Output, end: u8) {
                write!(output, "{self}{}", char::from(end));
            }
        })*
    };
}
printable!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize; f32 f64 char str String);

const TEN_TO_16: u64 = 10u64.pow(16);

/// The text of 0000 to 9999, with the first digit in the lowest byte.
static FOURS: [u32; 10_000] = {
    let (mut fours, mut n) = ([0x3030_3030; 10_000], 1);
    while n < 10_000 {
        fours[n] = fours[n / 10] >> 8 | (0x30 + n as u32 % 10) << 24;
        n += 1;
    }
    fours
};

/// Writes `number` at the start of `text`, and counts its digits.
#[inline(always)]
fn spell(text: &mut [u8], number: u128) -> usize {
    let (length, rest) = match u64::try_from(number) {
        Ok(n @ 0..=9999) => return short(text, n),
        Ok(n) if n < TEN_TO_16 => {
            let digits = groups(n).iter().rfold(0, |digits, &four| digits << 32 | u128::from(four));
            // Leading zeros are shifted out: a branch for each length is often mispredicted.
            let zeros = (digits ^ u128::from_le_bytes([b'0'; 16])).trailing_zeros() / 8 % 16;
            text[..16].copy_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
            return 16 - zeros as usize;
        }
        Ok(n) => (short(text, n / TEN_TO_16), n % TEN_TO_16),
        Err(_) => huge(text, number),
    };
    for (group, four) in groups(rest).iter().enumerate() {
        text[length + 4 * group..][..4].copy_from_slice(&four.to_le_bytes());
    }
    length + 16
}

#[cold]
fn huge(text: &mut [u8], number: u128) -> (usize, u64) {
    (spell(text, number / TEN_TO_16 as u128), (number % TEN_TO_16 as u128) as u64)
}

#[inline(always)]
fn short(text: &mut [u8], n: u64) -> usize {
    let zeros = usize::from(n < 10) + usize::from(n < 100) + usize::from(n < 1000);
    text[..4].copy_from_slice(&(FOURS[n as usize] >> (8 * zeros)).to_le_bytes());
    4 - zeros
}

/// The text of a number below 10^16, in four groups of four digits.
#[inline(always)]
fn groups(n: u64) -> [u32; 4] {
    let (high, low) = (n / 100_000_000, n % 100_000_000);
    [high / 10_000, high % 10_000, low / 10_000, low % 10_000].map(|four| FOURS[four as usize])
}
