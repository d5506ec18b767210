//! A maximum matching of rivals, by push-relabel.
//!
//! The seats of one column parity are suitors, and the others are hosts. The usual
//! method searches for a whole chain of evictions that ends at a free host, and only
//! then moves anyone. Here a suitor just takes a host and evicts whoever is there, who
//! then looks again. To steer these chains, each host has a `distance`: at least this
//! many evictions lie between it and a free host. A suitor takes its nearest host, and
//! gives up only when none can lead to a free one, so in the end no chain adds a pair.
//!
//! # The numbering
//!
//! The room lists its *cells* row by row, walls included. Every two cells in that list
//! share a *number*: the first is the suitor of that number, and the second its host.
//!
//! ```text
//!  a room                    its cells                    their numbers
//!                      1    2  3  4  5    6        h0   s1  h1  s2  h2   s3
//!  x . . .             7 |  8  9 10 11 | 12        h3 | s4  h4  s5  h5 | s6
//!  . x x x            13 | 14 15 16 17 | 18        h6 | s7  h7  s8  h8 | s9
//!                     19   20 21 22 23   24        h9   s10 h10 s11 h11  s12
//! ```
//!
//! A row here is 3 numbers long. The hosts around s5 are h1 h2, h4 h5 and h7 h8: from
//! the front left one they have the *offsets* 0 1, 3 4 and 6 7. Every suitor's hosts and
//! every host's suitors lie in that same pattern, so no edge is ever stored.
//!
//! # One chain
//!
//! That room's suitors are s5 and s7, and its hosts h4 and h5. Both are free, at distance 0.
//!
//! 1. s5 takes h4. Evicted, it could go to h5, so h4 is now at distance 1.
//! 2. s7 reaches only h4, and evicts s5. It has no second choice, so h4 is at `NEVER`.
//! 3. s5 looks again, and takes h5. Two pairs: of four seats, two can be taken.
//!
//! # The tricks
//!
//! - *Second choice.* A host's new distance is known as its suitor moves in: one more
//!   than that of the suitor's next best host. So nobody moves just to learn a distance.
//! - *Global relabelling.* Distances fall behind as suitors move, so now and then a
//!   breadth-first search from the free hosts makes them exact.
//! - *Packed choices.* Distances count in `STEP`s, which leaves the low bits free for an
//!   offset. The minimum of six such sums is both the nearest distance and its place.
//! - *Pushes with no branch.* In a random room no branch is predictable. So a list always
//!   writes its next slot, and then adds 1 or 0 to its length.

use crate::room::{Room, MAX_SIDE};
use std::mem::{replace, take};

/// Number 0 is in the wall, so it can stand for no seat.
const NOBODY: u32 = 0;
/// The distance of one eviction. Every offset is smaller.
const STEP: u32 = (MAX_SIDE as u32 + 4).next_power_of_two();
/// From this distance on, a host leads to no free one. So it is with broken seats.
const NEVER: u32 = 1 << 31;
/// A search costs about as much as one move for every this many hosts.
const HOSTS_PER_MOVE: usize = 3;

#[derive(Clone, Default)]
struct Host {
    /// Zero for a free host, and only for one.
    distance: u32,
    suitor: u32,
}

#[derive(Default)]
pub struct Matching {
    /// The cell of suitor 0. It is 1 when the odd columns are the suitors.
    origin: usize,
    /// How many numbers a row has.
    row_length: usize,
    hosts: Vec<Host>,
    waiting: Vec<u32>,
    /// The suitors that have not given up.
    hopeful: usize,
    /// For the search: each suitor's host, until that has been queued.
    unseen_host_of: Vec<u32>,
    queue: Vec<u32>,
}

impl Matching {
    /// Finds the most pairs of rivals in `room`, and counts them.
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
        self.hopeful
    }

    /// The two cells of each pair found.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let taken = self.hosts.iter().enumerate().filter(|(_, host)| host.suitor != NOBODY);
        taken.map(|(number, host)| {
            [2 * host.suitor as usize, 2 * number + 1].map(|cell| self.origin + cell)
        })
    }

    /// Leaves every host free and every suitor waiting.
    fn start(&mut self, room: &Room) {
        // Giving up is slow, and the smaller side does less of it.
        self.origin = usize::from(room.seats[0] > room.seats[1]);
        self.row_length = room.stride / 2;
        let numbers = room.is_seat.len() / 2 - 1;
        let is_seat = &room.is_seat[self.origin..][..2 * numbers];
        self.hosts.resize(numbers, Host::default());
        self.waiting.resize(numbers, NOBODY);
        let (waiting, mut count) = (&mut self.waiting[..], 0);
        for (number, host) in self.hosts[..numbers].iter_mut().enumerate() {
            *host = Host { distance: NEVER * u32::from(!is_seat[2 * number + 1]), suitor: NOBODY };
            // A push with no branch.
            waiting[count] = number as u32;
            count += usize::from(is_seat[2 * number]);
        }
        self.waiting.truncate(count);
        self.hopeful = count;
    }

    /// How far each of the six numbers around a seat is from the one on its front left.
    fn offsets(&self) -> [usize; 6] {
        let (beside, behind) = (self.row_length, 2 * self.row_length);
        [0, 1, beside, beside + 1, behind, behind + 1]
    }

    /// Gives each waiting suitor one move. Those that they evict wait for the next round.
    fn move_suitors(&mut self) {
        let offsets = self.offsets();
        let (hosts, waiting) = (&mut self.hosts[..], &mut self.waiting[..]);
        let (mut evicted, mut given_up) = (0, 0);
        for turn in 0..waiting.len() {
            let suitor = waiting[turn];
            let around = &mut hosts[suitor as usize - offsets[3]..][..=offsets[5]];
            // The best two of six packed choices, by a tournament of the three rows.
            let choice = |offset: usize| around[offset].distance + offset as u32;
            let in_row = |left: usize| sorted(choice(offsets[left]), choice(offsets[left + 1]));
            let (nearest, second) = lowest_two(in_row(0), lowest_two(in_row(2), in_row(4)));
            if nearest >= NEVER {
                given_up += 1;
                continue;
            }
            let host = &mut around[(nearest % STEP) as usize];
            // Evicted from here, this suitor would go to its second choice. If it has
            // none, the pair is final: forced pairs need no pass of their own.
            host.distance = second - second % STEP + STEP;
            waiting[evicted] = replace(&mut host.suitor, suitor);
            evicted += usize::from(waiting[evicted] != NOBODY);
        }
        self.waiting.truncate(evicted);
        self.hopeful -= given_up;
    }

    /// Makes every distance exact, searching outwards from the free hosts.
    fn measure_distances(&mut self) {
        let offsets = self.offsets();
        self.unseen_host_of.clear();
        self.unseen_host_of.resize(self.hosts.len(), NOBODY);
        self.queue.resize(self.hosts.len(), NOBODY);
        let (queue, unseen_host_of) = (&mut self.queue[..], &mut self.unseen_host_of[..]);
        // Queue the free hosts. All others are out of reach until the search finds them.
        let mut queued = 0;
        for (number, host) in (0..).zip(&mut self.hosts) {
            unseen_host_of[host.suitor as usize] = number;
            queue[queued] = number;
            queued += usize::from(replace(&mut host.distance, NEVER) == 0);
        }
        unseen_host_of[NOBODY as usize] = NOBODY;
        let (mut done, mut distance) = (0, 0);
        while done < queued {
            let level = done..queued;
            done = queued;
            for turn in level {
                let host = queue[turn] as usize;
                self.hosts[host].distance = distance;
                let around = &mut unseen_host_of[host - self.row_length..][..=offsets[5]];
                // A suitor next to this host could move here, so its own host is one further.
                for offset in offsets {
                    queue[queued] = take(&mut around[offset]);
                    queued += usize::from(queue[queued] != NOBODY);
                }
            }
            distance += STEP;
        }
    }
}

fn sorted(a: u32, b: u32) -> (u32, u32) {
    (a.min(b), a.max(b))
}

/// The lowest two numbers of two sorted pairs.
fn lowest_two(a: (u32, u32), b: (u32, u32)) -> (u32, u32) {
    let (lowest, other) = sorted(a.0, b.0);
    (lowest, other.min(a.1).min(b.1))
}
