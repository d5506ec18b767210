//! A best seating, from a maximum matching: the constructive half of König's theorem.

use crate::room::Room;

/// Which cells to take: one seat of each of the `pairs`, and every seat in none.
pub fn best_seating(room: &Room, pairs: &[[usize; 2]]) -> Vec<bool> {
    let mut partner = vec![None; room.is_seat.len()];
    for &[one, other] in pairs {
        (partner[one], partner[other]) = (Some(other), Some(one));
    }
    // Start with the even columns. Each unpaired seat of an odd column must be taken too,
    // which drives out its rivals, whose partners must then be taken in their place. This
    // never drives out an unpaired seat: that chain would have made one more pair.
    let seats = || (0..partner.len()).filter(|&cell| room.is_seat[cell]);
    let mut taken = vec![false; partner.len()];
    seats().for_each(|seat| taken[seat] = seat % 2 == 0);
    let mut due: Vec<usize> =
        seats().filter(|&seat| seat % 2 == 1 && partner[seat].is_none()).collect();
    while let Some(seat) = due.pop() {
        taken[seat] = true;
        for rival in room.rivals(seat) {
            if std::mem::take(&mut taken[rival]) {
                due.extend(partner[rival]);
            }
        }
    }
    taken
}
