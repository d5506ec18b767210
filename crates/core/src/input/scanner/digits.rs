//! Parses one token as an integer, eight digits at a time.

/// Any number with this many digits fits an `i128`.
const MOST_DIGITS: usize = 38;

/// The value of a token that has an optional minus and then 1 to 38 digits.
#[inline]
pub fn parse_integer(token: &[u8]) -> Option<i128> {
    let is_negative = token.first() == Some(&b'-');
    let digits = &token[usize::from(is_negative)..];
    if digits.is_empty() || digits.len() > MOST_DIGITS {
        return None;
    }

    // Take single digits until the rest splits into groups of eight.
    let (singles, groups) = digits.split_at(digits.len() % 8);
    let mut start = 0;
    for &byte in singles {
        start = 10 * start + char::from(byte).to_digit(10)?;
    }
    let mut number = i128::from(start);
    for group in groups.chunks_exact(8) {
        number = 100_000_000 * number + i128::from(parse_eight_digits(group)?);
    }
    Some(if is_negative { -number } else { number })
}

/// The value of eight bytes, if all are digits. It works on all of them together, in one `u64`.
#[inline]
fn parse_eight_digits(group: &[u8]) -> Option<u64> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // The first digit is the lowest byte. The XOR turns '0' to '9' into 0 to 9.
    let ones = u64::from_le_bytes(group.try_into().ok()?) ^ (EACH_BYTE * u64::from(b'0'));
    // A byte above 9 has one of its four high bits set, either now or after adding 6.
    if (ones | ones.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xf0) != 0 {
        return None;
    }
    // Each step joins neighbours, and its mask keeps every second result:
    // 1 2 3 4 5 6 7 8, then 12 34 56 78, then 1234 5678, then 12345678.
    let twos = (10 * ones + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (100 * twos + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff)
}
