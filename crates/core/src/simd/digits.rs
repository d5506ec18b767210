//! Formats an integer, four digits at a time.
//!
//! The `format` functions write at the start of `text`, and return the number of digits. They
//! may also overwrite a few bytes after the digits, because a copy of a fixed size is faster.
//! The `write` functions write a fixed number of digits, with leading zeros.

use std::mem::MaybeUninit;

/// The unused part of a buffer. Filling it with zeros first would cost time.
type Room = [MaybeUninit<u8>];

/// The most bytes that formatting writes: `u128::MAX` has this many digits.
const MOST_BYTES: usize = 39;

const TEN_TO_4: u64 = 10u64.pow(4);
const TEN_TO_8: u64 = 10u64.pow(8);
const TEN_TO_12: u64 = 10u64.pow(12);
const TEN_TO_16: u64 = 10u64.pow(16);
const TEN_TO_19: u128 = 10u128.pow(19);

/// The text of every number from 0000 to 9999. For example, entry 42 is `*b"0042"`.
static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let mut table = [*b"0000"; 10_000];
    // The compiler builds this table, and it cannot run `for` loops.
    let mut number = 1;
    while number < 10_000 {
        // 1234 is the last three digits of 0123, and then 4.
        let [_, first, second, third] = table[number / 10];
        table[number] = [first, second, third, b'0' + (number % 10) as u8];
        number += 1;
    }
    table
};

/// Adds an integer to `buffer`, and then the byte `end`.
#[inline(always)]
pub fn push_integer(buffer: &mut Vec<u8>, is_negative: bool, magnitude: u128, end: u8) {
    // Room for the sign, the digits and `end`.
    const ROOM: usize = 1 + MOST_BYTES + 1;
    buffer.reserve(ROOM);
    let room = &mut buffer.spare_capacity_mut()[..ROOM];
    // The digits overwrite the minus if it is not needed. That saves a branch.
    room[0].write(b'-');
    let sign_length = usize::from(is_negative);
    let length = sign_length + format_u128(&mut room[sign_length..], magnitude);
    room[length].write(end);
    // SAFETY: the sign, each digit and `end` have been written, and they are inside `room`.
    unsafe { buffer.set_len(buffer.len() + length + 1) };
}

#[inline(always)]
fn format_u128(text: &mut Room, number: u128) -> usize {
    match u64::try_from(number) {
        Ok(number) => format_u64(text, number),
        Err(_) => format_over_64_bits(text, number),
    }
}

/// Dividing a `u128` is slow, so this cuts off 19 digits at a time. 10^19 is the largest
/// power of ten in a `u64`.
fn format_over_64_bits(text: &mut Room, number: u128) -> usize {
    let high = number / TEN_TO_19;
    let low = (number - high * TEN_TO_19) as u64;
    let length = format_u128(text, high);
    // `low` gets exactly 19 digits: 3, and then 16.
    let [_, three @ ..] = FOUR_DIGITS[(low / TEN_TO_16) as usize];
    put(&mut text[length..], three);
    write_16_digits(&mut text[length + 3..], low % TEN_TO_16);
    length + 19
}

#[inline(always)]
fn format_u64(text: &mut Room, number: u64) -> usize {
    if number < TEN_TO_4 {
        format_first_group(text, number, 1)
    } else if number < TEN_TO_8 {
        let length = format_first_group(text, number, TEN_TO_4);
        write_4_digits(&mut text[length..], number % TEN_TO_4);
        length + 4
    } else if number < TEN_TO_12 {
        let length = format_first_group(text, number, TEN_TO_8);
        write_8_digits(&mut text[length..], number % TEN_TO_8);
        length + 8
    } else if number < TEN_TO_16 {
        let length = format_first_group(text, number, TEN_TO_12);
        write_4_digits(&mut text[length..], number / TEN_TO_8 % TEN_TO_4);
        write_8_digits(&mut text[length + 4..], number % TEN_TO_8);
        length + 12
    } else {
        let length = format_first_group(text, number, TEN_TO_16);
        write_16_digits(&mut text[length..], number % TEN_TO_16);
        length + 16
    }
}

/// Formats `number / unit`, which has one to four digits.
#[inline(always)]
fn format_first_group(text: &mut Room, number: u64, unit: u64) -> usize {
    // All later writes wait for this length, so it does not wait for the division or the table.
    // A branch for each length would often be mispredicted.
    let is_below = |limit: u64| usize::from(number < limit * unit);
    let zeros = is_below(10) + is_below(100) + is_below(1000);
    // The first digit is the lowest byte, so a shift to the right drops the leading zeros.
    let digits = u32::from_le_bytes(FOUR_DIGITS[(number / unit) as usize]);
    put(text, (digits >> (8 * zeros)).to_le_bytes());
    4 - zeros
}

#[inline(always)]
fn write_4_digits(text: &mut Room, number: u64) {
    put(text, FOUR_DIGITS[number as usize]);
}

#[inline(always)]
fn write_8_digits(text: &mut Room, number: u64) {
    write_4_digits(text, number / TEN_TO_4);
    write_4_digits(&mut text[4..], number % TEN_TO_4);
}

#[inline(always)]
fn write_16_digits(text: &mut Room, number: u64) {
    write_8_digits(text, number / TEN_TO_8);
    write_8_digits(&mut text[8..], number % TEN_TO_8);
}

#[inline(always)]
fn put<const N: usize>(text: &mut Room, bytes: [u8; N]) {
    text[..N].copy_from_slice(&bytes.map(MaybeUninit::new));
}
