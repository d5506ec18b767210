//! Builds a best seating from a maximum matching. This is the proof of König's theorem, as code.
//!
//! The solver only needs the number of students. The drawing and the tests need the seats.

use crate::room::Room;

/// For each cell, whether a student sits there. `pairs` must be a maximum matching.
///
/// The students take one seat of each pair, and every seat that is in no pair.
pub fn best_seating(room: &Room, pairs: &[[usize; 2]]) -> Vec<bool> {
    let cells = room.is_seat.len();
    let mut partner = vec![None; cells];
    for &[one, other] in pairs {
        partner[one] = Some(other);
        partner[other] = Some(one);
    }

    // Start with all seats of the even columns. The unpaired odd seats must be taken too.
    let mut taken = vec![false; cells];
    let mut to_take = Vec::new();
    for seat in (0..cells).filter(|&cell| room.is_seat[cell]) {
        if seat % 2 == 0 {
            taken[seat] = true;
        } else if partner[seat].is_none() {
            to_take.push(seat);
        }
    }

    // When we take an odd seat, each student in a rival seat moves to the partner of that seat.
    // The partner always exists. Otherwise these moves would be an augmenting path, and the
    // matching would not be maximum.
    while let Some(seat) = to_take.pop() {
        taken[seat] = true;
        for rival in room.rivals(seat) {
            if taken[rival] {
                taken[rival] = false;
                to_take.extend(partner[rival]);
            }
        }
    }
    taken
}
