//! The answer is the number of seats minus the size of a maximum matching.
//!
//! A *matching* is a set of pairs of rivals, in which no seat is used twice. A *maximum*
//! matching has as many pairs as possible. One seat of each pair must stay empty, so
//! `students <= seats - pairs`.
//!
//! Rivals are one column apart, so one is in an even column and the other in an odd
//! column. A graph with two such sides is called *bipartite*. König's theorem says that
//! in a bipartite graph, some seating has exactly `seats - pairs` students when the
//! matching is maximum.
//!
//! If matchings are new to you, start with two files in the repository. The lesson,
//! `crates/cheating/README.md`, proves the theorem. `crates/cheating/src/augmenting.rs`
//! finds a maximum matching in a much simpler way than this solver does.

use crate::format::{MAX_ROOMS, MAX_SIDE};
use crate::matching::Matching;
use crate::room::Room;
use boj_core::{Input, Output, Result};

/// Reads rooms with sides up to 1,000, and prints how many students each can seat.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    // These are made once, so that all rooms reuse their memory.
    let (mut room, mut matching) = (Room::default(), Matching::default());
    for _ in 0..input.size_in(0..=MAX_ROOMS, "a count of rooms")? {
        room.read(input, MAX_SIDE)?;
        let seats = room.seats[0] + room.seats[1];
        let pairs = matching.maximise(&room);
        writeln!(output, "{}", seats - pairs);
    }
    Ok(())
}
