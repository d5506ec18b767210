//! A maximum matching of rivals by augmenting paths, as one would write it in a contest.
//!
//! This is the plain twin of `matching`, which the tests hold against it: read it first.
//! It takes (N * M)^2 steps, and recurses as deep as there are pairs.

use crate::room::Room;

/// The most pairs of rivals in `room`. Seats of even columns are suitors, the others hosts.
pub fn most_pairs(room: &Room) -> usize {
    let cells = room.is_seat.len();
    let (mut suitor_of, mut pairs) = (vec![None; cells], 0);
    for suitor in (0..cells).step_by(2) {
        if room.is_seat[suitor] && place(suitor, room, &mut suitor_of, &mut vec![false; cells]) {
            pairs += 1;
        }
    }
    pairs
}

/// Finds `suitor` a host that is free, or whose own suitor can be placed elsewhere.
fn place(suitor: usize, room: &Room, suitor_of: &mut [Option<usize>], asked: &mut [bool]) -> bool {
    for host in room.rivals(suitor) {
        if !room.is_seat[host] || asked[host] {
            continue;
        }
        asked[host] = true;
        let is_available = match suitor_of[host] {
            None => true,
            Some(evicted) => place(evicted, room, suitor_of, asked),
        };
        if is_available {
            suitor_of[host] = Some(suitor);
            return true;
        }
    }
    false
}
