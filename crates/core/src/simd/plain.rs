//! The scanner in plain code, for any processor. The AVX2 code must give the same results.

use super::batch::{MARGIN, MOST_DIGITS, NOT_A_NUMBER};
use super::scanner::RowProgress;

pub fn find_edges(text: &[u8], edges: &mut [u16]) -> usize {
    let mut count = 0;
    let mut was_space = true;
    for (index, byte) in text.iter().enumerate() {
        // Write every index, but keep it only at an edge. An `if` would often be mispredicted.
        let is_space = byte.is_ascii_whitespace();
        edges[count] = index as u16;
        count += usize::from(is_space != was_space);
        was_space = is_space;
    }
    count / 2
}

pub fn parse_tokens(text: &[u8], edges: &[u16], count: usize, numbers: &mut Vec<i64>) {
    numbers.resize(count, NOT_A_NUMBER);
    for (number, edge) in numbers.iter_mut().zip(edges.chunks_exact(2)) {
        let token = &text[MARGIN..][usize::from(edge[0])..usize::from(edge[1])];
        *number = parse_i64(token).unwrap_or(NOT_A_NUMBER);
    }
}

fn parse_i64(token: &[u8]) -> Option<i64> {
    let is_negative = token[0] == b'-';
    let digits = &token[usize::from(is_negative)..];
    if digits.is_empty() || digits.len() > MOST_DIGITS {
        return None;
    }
    let mut magnitude = 0;
    for &byte in digits {
        magnitude = 10 * magnitude + u64::from(char::from(byte).to_digit(10)?);
    }
    let magnitude = i64::try_from(magnitude).ok()?;
    Some(if is_negative { -magnitude } else { magnitude })
}

pub fn parse_wide(text: &[u8], length: usize) -> Option<i128> {
    let mut number = 0;
    for &byte in &text[text.len() - length..] {
        number = 10 * number + i128::from(char::from(byte).to_digit(10)?);
    }
    Some(number)
}

/// Adds numbers to `row` one by one, starting from `progress`.
pub fn continue_row(text: &[u8], row: &mut [u16], mut progress: RowProgress) -> RowProgress {
    while progress.count < row.len() {
        let mut index = progress.end;
        while text.get(index).is_some_and(u8::is_ascii_whitespace) {
            index += 1;
        }
        let mut number = 0;
        while let Some(digit @ b'0'..=b'9') = text.get(index) {
            number = 10 * number + u32::from(digit - b'0');
            if number > u32::from(u16::MAX) {
                return progress;
            }
            index += 1;
        }
        if !text.get(index).is_some_and(u8::is_ascii_whitespace) {
            return progress;
        }
        row[progress.count] = number as u16;
        progress = RowProgress { count: progress.count + 1, end: index };
    }
    progress
}
