//! A maximum matching of rivals, by the push-relabel algorithm.
//!
//! This is the hardest code of the solver, and it is written for speed. The usual method,
//! augmenting paths, is much shorter. Read that first: it is in the repository, as
//! `crates/cheating/src/augmenting.rs`.
//!
//! # The idea
//!
//! The graph has two sides: the seats of the even columns, and those of the odd columns. We
//! call the seats of one side *suitors*, and the others *hosts*. Books call them the left
//! and the right vertices. Each suitor wants a host among its rivals, and a host takes only
//! one suitor. A host with no suitor is *free*.
//!
//! A waiting suitor takes a host, and *evicts* the suitor that was there. The evicted suitor
//! then waits for its own turn. When such a chain of evictions ends at a free host, the
//! matching has one more pair. Books call that chain an augmenting path.
//!
//! To guide the chains, each host has a `distance`, which books call its label or height.
//! A chain that starts by taking this host needs at least that many evictions to reach a
//! free host. In one *move*, a suitor does two things:
//!
//! - Push: it takes the host with the lowest distance.
//! - Relabel: it sets that host's distance to 1 plus the distance of its second choice,
//!   because that is where it would go if it were evicted.
//!
//! A suitor gives up only if none of its hosts can lead to a free host. So when nobody is
//! waiting, no augmenting path is left. Then the matching is maximum (Berge's theorem).
//!
//! # The numbering
//!
//! The room is one list of *cells*, row by row, with a wall around it. We take the cells two
//! at a time and give both the same *number*. The first is a suitor (s), the second a host (h).
//!
//! ```text
//!  a room                    its cells                    their numbers
//!                      1    2  3  4  5    6        h0   s1  h1  s2  h2   s3
//!  x . . .             7 |  8  9 10 11 | 12        h3 | s4  h4  s5  h5 | s6
//!  . x x x            13 | 14 15 16 17 | 18        h6 | s7  h7  s8  h8 | s9
//!                     19   20 21 22 23   24        h9   s10 h10 s11 h11  s12
//! ```
//!
//! The hosts around s5 are h1 h2, h4 h5 and h7 h8. If we count from the front-left one, h1,
//! they have the *offsets* 0 1, 3 4 and 6 7. The hosts around any suitor have these same
//! offsets, and so do the suitors around any host. So we never store the edges of the graph.
//!
//! # An example
//!
//! That room has four seats: the suitors s5 and s7, and the hosts h4 and h5. At the start
//! both hosts are free, so their distance is 0.
//!
//! 1. s5 takes h4. Its second choice is h5, at distance 0. So h4 gets distance 1.
//! 2. s7 can only take h4, and evicts s5. It has no second choice, so h4 gets `NEVER`.
//! 3. s5 moves again, and takes h5. That makes two pairs, so the room seats 4 - 2 students.
//!
//! # What makes it fast
//!
//! - *Global relabelling.* While suitors move, the stored distances become too low to be a
//!   good guide. From time to time, a breadth-first search makes them all exact.
//! - *Packed choices.* One `u32` holds a host's distance in its high bits and its offset in
//!   its low bits. So `min` finds both the lowest distance and the host that has it.
//! - *Few branches.* In a random room the processor cannot predict an `if`, and each wrong
//!   guess costs time. So the inner loops use `min`, `max` and `append_if` instead.

use crate::format::MAX_SIDE;
use crate::room::Room;
use std::mem::{replace, take};

/// Means "no suitor" or "no host". Number 0 is in the wall, so no seat has it.
const NOBODY: u32 = 0;
/// A distance of one eviction is stored as `STEP`, two as `2 * STEP`, and so on.
/// Offsets are at most `MAX_SIDE + 3`, so an offset fits in the bits below `STEP`.
const STEP: u32 = (MAX_SIDE as u32 + 4).next_power_of_two();
/// A host with this distance or more cannot lead to a free host. Broken seats and the wall
/// have it from the start, so no suitor takes them.
const NEVER: u32 = 1 << 31;
/// A search through this many hosts costs about as much as one move. We use it to spend
/// about the same time on searches as on moves.
const HOSTS_PER_MOVE: usize = 3;

// Indices into the array that `offsets` returns. Index 1, the front-right, needs no name.
const FRONT_LEFT: usize = 0;
const LEFT: usize = 2;
const RIGHT: usize = 3;
const BACK_LEFT: usize = 4;
const BACK_RIGHT: usize = 5;

/// What we store for each host.
#[derive(Clone, Default)]
struct Host {
    /// A multiple of `STEP`. It is 0 exactly when the host is free.
    distance: u32,
    /// The suitor that has this host, or `NOBODY`.
    suitor: u32,
}

/// The state of the algorithm. It can be used for one room after another.
#[derive(Default)]
pub struct Matching {
    /// The cell of suitor 0. It is 0 if the even columns are the suitors, and 1 if the odd are.
    origin: usize,
    /// How many numbers a row has. It is 3 in the picture.
    row_length: usize,
    /// Every host, by its number.
    hosts: Vec<Host>,
    /// The suitors that have no host, and have not given up.
    waiting: Vec<u32>,
    /// How many suitors have not given up. At the end, each of them has a host.
    remaining: usize,
    /// For the search: each suitor's host, or `NOBODY` once that host is in the queue.
    unseen_host_of: Vec<u32>,
    /// For the search: the hosts that it has found, nearest first.
    queue: Vec<u32>,
}

impl Matching {
    /// Finds a maximum matching of `room`, and returns its number of pairs.
    // `inline(never)` stops the compiler from merging this function into `solve`. The loops are
    // then optimised apart from the code that reads the input. That changes no answer. It
    // saves about 1% of the instructions in the slowest rooms.
    #[inline(never)]
    pub fn maximise(&mut self, room: &Room) -> usize {
        self.start(room);
        let mut moves = 0;
        while !self.waiting.is_empty() {
            if moves > self.hosts.len() / HOSTS_PER_MOVE {
                self.measure_distances();
                moves = 0;
            }
            moves += self.waiting.len();
            self.move_suitors();
        }
        self.remaining
    }

    /// The two cells of each pair that `maximise` found.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let taken = self.hosts.iter().enumerate().filter(|(_, host)| host.suitor != NOBODY);
        taken.map(|(number, host)| {
            [self.origin + 2 * host.suitor as usize, self.origin + 2 * number + 1]
        })
    }

    /// Makes every host free, and every suitor wait.
    fn start(&mut self, room: &Room) {
        // A suitor needs many moves before it gives up. So the side with fewer seats
        // becomes the suitors, because then fewer of them must give up.
        self.origin = if room.seats[0] > room.seats[1] { 1 } else { 0 };
        self.row_length = room.stride / 2;
        // We leave out two cells of the wall, so that the slice fits with either origin.
        let numbers = room.is_seat.len() / 2 - 1;
        let is_seat = &room.is_seat[self.origin..][..2 * numbers];
        self.hosts.resize(numbers, Host::default());
        self.waiting.resize(numbers, NOBODY);
        let (waiting, mut suitors) = (&mut self.waiting[..], 0);
        for (number, host) in self.hosts[..numbers].iter_mut().enumerate() {
            let distance = if is_seat[2 * number + 1] { 0 } else { NEVER };
            *host = Host { distance, suitor: NOBODY };
            append_if(is_seat[2 * number], number as u32, waiting, &mut suitors);
        }
        self.waiting.truncate(suitors);
        self.remaining = suitors;
    }

    /// The offsets of the six neighbours of a seat, counted from the front-left one.
    /// They come in this order: front-left, front-right, left, right, back-left, back-right.
    fn offsets(&self) -> [usize; 6] {
        let (left, back_left) = (self.row_length, 2 * self.row_length);
        [0, 1, left, left + 1, back_left, back_left + 1]
    }

    /// One round: each waiting suitor makes one move. Evicted suitors wait for the next round.
    fn move_suitors(&mut self) {
        let offsets = self.offsets();
        let (hosts, waiting) = (&mut self.hosts[..], &mut self.waiting[..]);
        let (mut evictions, mut given_up) = (0, 0);
        for turn in 0..waiting.len() {
            let suitor = waiting[turn];
            // A suitor has the same number as the host on its right, as s5 and h5 do.
            // So subtracting that host's offset gives the front-left host.
            let front_left = suitor as usize - offsets[RIGHT];
            // The hosts from the front-left to the back-right one. Offsets are indices into this.
            let around = &mut hosts[front_left..][..=offsets[BACK_RIGHT]];

            // Find the best two of the six packed choices. Each row has two of the six.
            let choice = |offset: usize| around[offset].distance + offset as u32;
            let row = |left: usize| sorted(choice(offsets[left]), choice(offsets[left + 1]));
            let (best, second) = lowest_two(row(FRONT_LEFT), lowest_two(row(LEFT), row(BACK_LEFT)));
            if best >= NEVER {
                given_up += 1;
                continue;
            }

            // Unpack the offset of the best choice, and the distance of the second.
            let host = &mut around[(best % STEP) as usize];
            let second_distance = second - second % STEP;
            host.distance = second_distance + STEP;
            let evicted = replace(&mut host.suitor, suitor);
            // The next round's list overwrites the part of `waiting` that we have already read.
            append_if(evicted != NOBODY, evicted, waiting, &mut evictions);
        }
        self.waiting.truncate(evictions);
        self.remaining -= given_up;
    }

    /// Global relabelling: a breadth-first search from the free hosts makes every distance exact.
    fn measure_distances(&mut self) {
        let offsets = self.offsets();
        self.unseen_host_of.clear();
        self.unseen_host_of.resize(self.hosts.len(), NOBODY);
        self.queue.resize(self.hosts.len(), NOBODY);
        let (queue, unseen_host_of) = (&mut self.queue[..], &mut self.unseen_host_of[..]);

        // Put the free hosts in the queue. Every host has `NEVER` until the search reaches it.
        let mut queued = 0;
        for (number, host) in (0..).zip(&mut self.hosts) {
            unseen_host_of[host.suitor as usize] = number;
            append_if(host.distance == 0, number, queue, &mut queued);
            host.distance = NEVER;
        }
        // Each host with no suitor wrote its number to this entry, so clear it again.
        unseen_host_of[NOBODY as usize] = NOBODY;

        let (mut done, mut distance) = (0, 0);
        while done < queued {
            // The hosts in this part of the queue all have the same distance.
            let level = done..queued;
            done = queued;
            for turn in level {
                let host = queue[turn] as usize;
                self.hosts[host].distance = distance;
                // A host has the same number as the suitor on its left.
                let front_left = host - offsets[LEFT];
                let around = &mut unseen_host_of[front_left..][..=offsets[BACK_RIGHT]];
                // Each suitor around this host could move here. So the host that it has now
                // is one eviction further. `take` leaves 0, which is `NOBODY`, in the entry.
                for offset in offsets {
                    let further = take(&mut around[offset]);
                    append_if(further != NOBODY, further, queue, &mut queued);
                }
            }
            distance += STEP;
        }
    }
}

/// Appends `number` to the list `slots[..length]` if `condition` is true, without a branch.
/// It always writes the next slot, and then adds 1 or 0 to the length. So that slot must exist.
fn append_if(condition: bool, number: u32, slots: &mut [u32], length: &mut usize) {
    slots[*length] = number;
    *length += usize::from(condition);
}

/// The two numbers, with the lower one first.
fn sorted(a: u32, b: u32) -> (u32, u32) {
    (a.min(b), a.max(b))
}

/// The lowest two of four numbers, which are given as two sorted pairs.
fn lowest_two(a: (u32, u32), b: (u32, u32)) -> (u32, u32) {
    let (lowest, other) = sorted(a.0, b.0);
    (lowest, other.min(a.1).min(b.1))
}
