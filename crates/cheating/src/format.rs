//! The input format: its limits, and the characters of a room.

use boj_core::Alphabet;

/// The most rooms in one input.
pub const MAX_ROOMS: usize = 1_000_000;
/// The longest side of a room.
pub const MAX_SIDE: usize = 1000;

/// Tells the reader what each character means: `true` is a seat, and `false` a broken one.
pub fn seat_alphabet() -> Alphabet<bool> {
    Alphabet::new("'.' or 'x'", |character| match character {
        b'.' => Some(true),
        b'x' | b'X' => Some(false),
        _ => None,
    })
}
