//! The commands and common mistakes in `README.md` are real.

use crate::explain::explain;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use testing::lesson;

/// A row and a column.
type Seat = (i64, i64);
type Seats = BTreeSet<Seat>;

/// The steps from a seat to its rivals. The first four are the seats that it can copy from.
const RIVALS: [Seat; 6] = [(-1, -1), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 1)];

#[test]
fn the_commands_print_what_is_shown() {
    lesson::check_commands(
        "cheating",
        env!("CARGO_BIN_EXE_cheating"),
        &[
            ("textbook", cheating::textbook::solve),
            ("augmenting", cheating::augmenting::solve),
            ("explain", explain),
        ],
    );
}

#[test]
fn the_links_lead_to_files() {
    lesson::check_links("cheating");
}

#[test]
fn each_sample_catches_its_mistake() {
    lesson::check_mistakes(
        "cheating",
        &[
            ("all even columns", |input| rooms(input).iter().map(larger_side).collect()),
            ("each connected group", |input| rooms(input).iter().map(by_groups).collect()),
            ("no evictions", |input| by_matching(input, &RIVALS, 0)),
            ("only the four seats", |input| by_matching(input, &RIVALS[..4], usize::MAX)),
            ("Not clearing", with_old_seats),
        ],
    );
}

/// The seats of each room.
fn rooms(input: &str) -> Vec<Seats> {
    let (mut rooms, mut row) = (Vec::new(), 0);
    for line in input.lines().skip(1) {
        if line.contains(' ') {
            rooms.push(Seats::new());
            row = 0;
        } else {
            let seats = line.match_indices('.').map(|(column, _)| (row, column as i64));
            rooms.last_mut().unwrap().extend(seats);
            row += 1;
        }
    }
    rooms
}

fn rivals((row, column): Seat, steps: &[Seat], seats: &Seats) -> Vec<Seat> {
    let around = steps.iter().map(|(down, right)| (row + down, column + right));
    around.filter(|cell| seats.contains(cell)).collect()
}

fn larger_side(seats: &Seats) -> i64 {
    seats.iter().counts_by(|seat| seat.1 % 2).into_values().max().unwrap_or(0) as i64
}

fn by_groups(seats: &Seats) -> i64 {
    let group_of = |&seat: &Seat| {
        let mut group = Seats::from([seat]);
        for _ in seats {
            group.extend(group.clone().into_iter().flat_map(|own| rivals(own, &RIVALS, seats)));
        }
        group
    };
    seats.iter().map(group_of).unique().map(|group| larger_side(&group)).sum()
}

fn by_matching(input: &str, steps: &[Seat], max_evictions: usize) -> Vec<i64> {
    rooms(input).iter().map(|room| students(room, room, steps, max_evictions)).collect()
}

/// Only right for samples with no broken seats, which would overwrite old seats.
fn with_old_seats(input: &str) -> Vec<i64> {
    let mut grid = Seats::new();
    let solve = |room: Seats| {
        grid.extend(&room);
        students(&room, &grid, &RIVALS, usize::MAX)
    };
    rooms(input).into_iter().map(solve).collect()
}

/// The seats of `room` minus a matching, in which suitors look for hosts in `grid`.
fn students(room: &Seats, grid: &Seats, steps: &[Seat], max_evictions: usize) -> i64 {
    let mut search = Search { grid, steps, suitor_of: BTreeMap::new(), asked: Seats::new() };
    for &suitor in room.iter().filter(|seat| seat.1 % 2 == 0) {
        search.asked.clear();
        search.place(suitor, max_evictions);
    }
    (room.len() - search.suitor_of.len()) as i64
}

struct Search<'a> {
    grid: &'a Seats,
    steps: &'a [Seat],
    suitor_of: BTreeMap<Seat, Seat>,
    asked: Seats,
}

impl Search<'_> {
    fn place(&mut self, suitor: Seat, evictions: usize) -> bool {
        for host in rivals(suitor, self.steps, self.grid) {
            if !self.asked.insert(host) {
                continue;
            }
            let other = self.suitor_of.get(&host).copied();
            if other.is_none_or(|other| evictions > 0 && self.place(other, evictions - 1)) {
                self.suitor_of.insert(host, suitor);
                return true;
            }
        }
        false
    }
}
