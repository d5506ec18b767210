//! A maximum matching by augmenting paths (Kuhn's algorithm): the method to write in a contest.
//!
//! `solver.rs` says why the answer is the seats minus a maximum matching. Read this file
//! before `matching.rs`, which finds the same number of pairs faster. To run it, use
//! `cargo run --example cheating-augmenting`.
//!
//! We call the seats of the even columns *suitors*, and those of the odd columns *hosts*.
//! Each suitor in turn looks for a host among its rivals. It may take a free host. It may
//! also *evict* another suitor from a host, if that suitor can find a new host in the same
//! way. Such a chain of evictions that ends at a free host is an *augmenting path*. It adds
//! one pair.
//!
//! One search asks each host at most once, so it costs O(N * M). A room costs O((N * M)^2).

use crate::format::MAX_ROOMS;
use crate::room::Room;
use boj_core::{Input, Output, Result};

/// The limit of 11014. A much larger room would be slow, and could overflow the stack,
/// because the search makes one recursive call for each eviction in a chain.
const MAX_SIDE: usize = 80;

/// Reads rooms with sides up to 80, and prints how many students each can seat.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut room = Room::default();
    for _ in 0..input.size_in(0..=MAX_ROOMS, "a count of rooms")? {
        let rows = input.size_in(1..=MAX_SIDE, "N")?;
        let columns = input.size_in(1..=MAX_SIDE, "M")?;
        room.read_cells(input, rows, columns)?;
        let seats = room.seats[0] + room.seats[1];
        writeln!(output, "{}", seats - most_pairs(&room));
    }
    Ok(())
}

/// The number of pairs in a maximum matching of `room`.
pub fn most_pairs(room: &Room) -> usize {
    let cells = room.is_seat.len();
    // For each host, the suitor that has it now.
    let mut suitor_of = vec![None; cells];
    let mut pairs = 0;
    // The even cells of a `Room` are the cells of its even columns.
    for suitor in (0..cells).step_by(2) {
        if room.is_seat[suitor] {
            let mut asked = vec![false; cells];
            if place(suitor, room, &mut suitor_of, &mut asked) {
                pairs += 1;
            }
        }
    }
    pairs
}

/// Tries to give `suitor` a host, by depth-first search. If it fails, no pair has changed.
/// `asked` marks the hosts that this search has already tried.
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
