//! Pair up rivals, each seat in at most one pair. Every pair costs a seat, so no
//! seating beats the seats minus the pairs. And since a rival is always one column
//! away, rivalry only joins even columns to odd ones: the graph is bipartite, where
//! by König's theorem some seating reaches that bound for the most pairs. So the
//! answer is the seats minus a maximum matching.

use crate::matching::Matching;
use crate::room::{Room, MAX_ROOMS, MAX_SIDE};
use boj_core::{Input, Output, Result};

/// Reads rooms with sides up to 1,000, and prints how many students each can seat.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    // Both keep their memory from room to room.
    let (mut room, mut matching) = (Room::default(), Matching::default());
    for _ in 0..input.number_in(0..=MAX_ROOMS, "a count of rooms")? {
        room.read(input, MAX_SIDE)?;
        writeln!(output, "{}", room.seats[0] + room.seats[1] - matching.maximise(&room));
    }
    Ok(())
}
