//! A maximum matching of rivals, by push-relabel.
//!
//! The seats of one column parity are suitors, and the others are hosts. A suitor
//! with no host takes one of its rivals, evicting any suitor there, who then looks
//! again. To steer these chains, each host has a `distance`: at least this many
//! evictions lie between it and a free host. A suitor takes its nearest host, and
//! gives up only when none can lead to a free one, so in the end no chain adds a pair.
//!
//! Distances fall behind as suitors move, so now and then a breadth-first search makes
//! them exact. The inner loops avoid branches: in a random room none is predictable.

use crate::room::{Room, MAX_SIDE};
use std::mem::{replace, take};

/// Number 0 is in the wall, so it can stand for no seat.
const NOBODY: u32 = 0;
/// One eviction. The bits below it have room for the offset of a rival, so that one
/// comparison finds both the nearest host and where it is.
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

/// Going through the room two cells at a time, step `i` meets suitor `i` and host `i`.
#[derive(Default)]
pub struct Matching {
    /// The cell of suitor 0.
    origin: usize,
    /// From a number to the one behind it.
    stride: usize,
    hosts: Vec<Host>,
    waiting: Vec<u32>,
    /// The suitors that have not given up.
    hopeful: usize,
    // Only the search uses these two.
    unseen_host_of: Vec<u32>,
    queue: Vec<u32>,
}

impl Matching {
    /// Finds the most pairs of rivals in `room`, and counts them.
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
        self.stride = room.stride / 2;
        let numbers = room.is_seat.len() / 2 - 1;
        let is_seat = &room.is_seat[self.origin..][..2 * numbers];
        self.hosts.resize(numbers, Host::default());
        self.waiting.resize(numbers, NOBODY);
        let (waiting, mut count) = (&mut self.waiting[..], 0);
        for (number, host) in self.hosts[..numbers].iter_mut().enumerate() {
            *host = Host { distance: NEVER * u32::from(!is_seat[2 * number + 1]), suitor: NOBODY };
            // Writing always and counting sometimes is a push with no branch.
            waiting[count] = number as u32;
            count += usize::from(is_seat[2 * number]);
        }
        self.waiting.truncate(count);
        self.hopeful = count;
    }

    /// The offsets of a seat's six rivals from the one on its front left.
    fn rivals(&self) -> [usize; 6] {
        let (beside, behind) = (self.stride, 2 * self.stride);
        [0, 1, beside, beside + 1, behind, behind + 1]
    }

    /// Gives each waiting suitor one move. Those that they evict wait for the next round.
    fn move_suitors(&mut self) {
        let rivals = self.rivals();
        let (waiting, mut evicted) = (&mut self.waiting[..], 0);
        for turn in 0..waiting.len() {
            let suitor = waiting[turn];
            let around = &mut self.hosts[suitor as usize - self.stride - 1..][..=rivals[5]];
            let choice = |rival: usize| around[rival].distance + rival as u32;
            let in_row = |left: usize| sorted(choice(rivals[left]), choice(rivals[left + 1]));
            let (nearest, second) = lowest_two(in_row(0), lowest_two(in_row(2), in_row(4)));
            if nearest >= NEVER {
                self.hopeful -= 1;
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
    }

    /// Makes every distance exact, searching outwards from the free hosts.
    fn measure_distances(&mut self) {
        let rivals = self.rivals();
        self.unseen_host_of.clear();
        self.unseen_host_of.resize(self.hosts.len(), NOBODY);
        self.queue.resize(self.hosts.len(), NOBODY);
        let (queue, unseen_host_of) = (&mut self.queue[..], &mut self.unseen_host_of[..]);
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
                let around = &mut unseen_host_of[host - self.stride..][..=rivals[5]];
                for rival in rivals {
                    queue[queued] = take(&mut around[rival]);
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
