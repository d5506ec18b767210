//! The shortcut for an integer, without the `simd` feature. It parses up to eight digits at once.

use super::{Input, Integer, Result};

const POWERS_OF_TEN: [i64; 9] =
    [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

impl Input<'_> {
    /// Does the work of `number_in`.
    #[inline(always)]
    pub(super) fn next_number<T: Integer>(&mut self, low: T, high: T, name: &str) -> Result<T> {
        match first_number(self.unread(), low < T::default()) {
            Some((number, end)) if low <= number && number <= high => {
                self.advance(end);
                Ok(number)
            }
            _ => self.careful_number(low, high, name),
        }
    }
}

/// The first token of `text` and where it ends, if it is clearly a number of type `T`.
#[inline(always)]
fn first_number<T: Integer>(text: &[u8], allows_minus: bool) -> Option<(T, usize)> {
    let mut end = 0;
    while text.get(end)?.is_ascii_whitespace() {
        end += 1;
    }
    // With random signs, an `if` would often be mispredicted.
    let is_negative = allows_minus && text[end] == b'-';
    let sign = 1 - 2 * i64::from(is_negative);
    end += usize::from(is_negative);

    // For one or two digits, a branch is faster than the arithmetic of `leading_digits`.
    let (digits, count) = match text[end..] {
        [a @ b'0'..=b'9', b @ b'0'..=b'9', ..] => (10 * (a - b'0') + (b - b'0'), 2),
        [a @ b'0'..=b'9', ..] => (a - b'0', 1),
        _ => return None,
    };
    let mut number = T::default().append(1, sign * i64::from(digits))?;
    end += count;
    while !text.get(end)?.is_ascii_whitespace() {
        let (digits, count) = leading_digits(&text[end..])?;
        number = number.append(POWERS_OF_TEN[count], sign * digits)?;
        end += count;
    }
    Some((number, end))
}

/// The value and the count of the digits at the start of `text`, if it has from one to eight.
///
/// A loop takes a different number of turns for each number, and the processor mispredicts its
/// end. So this takes eight bytes as one `u64`, in which the first byte is the lowest.
///
/// ```text
/// block       1  2  3  4  5  _  6  7       _ is a space
/// shifted     0  0  0  1  2  3  4  5       the other bytes fall out, and zeros come in
/// pairs       00    01    23    45
/// fours       0001        2345
/// eight       00012345
/// ```
#[inline(always)]
fn leading_digits(text: &[u8]) -> Option<(i64, usize)> {
    let block = u64::from_le_bytes(text.get(..8)?.try_into().ok()?);
    // '0' to '9' become 0 to 9. Any other byte becomes more than 15, or it does after we add 6.
    // A carry can change only the bytes after the first such byte.
    let values = block ^ u64::from_le_bytes([b'0'; 8]);
    let not_digits = (values | values.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
    let count = not_digits.trailing_zeros() / 8;
    let shifted = values.checked_shl(64 - 8 * count)?;
    // Each step joins every group with the next one, and then clears every second group.
    let pairs = (shifted * 10 + (shifted >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let eight = (fours * 10_000 + (fours >> 32)) & 0x0000_0000_ffff_ffff;
    Some((eight as i64, count as usize))
}
