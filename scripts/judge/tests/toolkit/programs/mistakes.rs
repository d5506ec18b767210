//! Solves the problem in its first argument, with the mistake in its second, or `none`.

use std::collections::{BTreeMap, BTreeSet};

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    match &*arguments[1] {
        "domino" => domino(&mut words, &arguments[2]),
        "tetromino" => tetromino(&mut words, &arguments[2]),
        _ => cheating(&mut words, &arguments[2]),
    }
}

type Words<'a> = std::str::SplitWhitespace<'a>;

fn number(words: &mut Words) -> usize {
    words.next().unwrap().parse().unwrap()
}

fn domino(words: &mut Words, mistake: &str) {
    let side = number(words);
    let value = |cell: u8| if cell <= b'9' { i64::from(cell) - 48 } else { 64 - i64::from(cell) };
    let rows: Vec<Vec<i64>> = words.map(|row| row.bytes().map(value).collect()).collect();
    let choices = (0..side.pow(side as u32))
        .map(|code| Vec::from_iter((0..side).map(|row| code / side.pow(row as u32) % side)));
    let permutations = choices.filter(|choice| (0..side).all(|column| choice.contains(&column)));
    let score = |choice: Vec<usize>| {
        let cycle = |start| std::iter::successors(Some(start), |&row| Some(choice[row])).take(side);
        let cycles = (0..side).filter(|&row| cycle(row).min() == Some(row)).count();
        let parity = if mistake == "determinant" { side + 1 - cycles } else { cycles };
        (0..side).map(|row| rows[row][choice[row]]).product::<i64>() * [-1, 1][parity % 2]
    };
    let mut scores: Vec<i64> = permutations.map(score).collect();
    if mistake == "skips-zeros" && scores.iter().any(|&score| score != 0) {
        scores.retain(|&score| score != 0);
    }
    let lowest =
        scores.iter().copied().chain((mistake == "lowest-from-zero").then_some(0)).min().unwrap();
    let highest =
        scores.iter().copied().chain((mistake == "highest-from-zero").then_some(0)).max().unwrap();
    println!("{lowest}\n{}", highest + i64::from(mistake == "largest-size" && side == 6));
}

fn tetromino(words: &mut Words, mistake: &str) {
    let (mut rows, mut columns) = (number(words), number(words));
    let board: Vec<Vec<usize>> =
        (0..rows).map(|_| (0..columns).map(|_| number(words)).collect()).collect();
    assert!(mistake != "largest-size" || rows < 500 || columns < 500, "the array is too small");
    if ["greedy", "top-starts", "tight-bound"].contains(&mistake) {
        return println!("{}", grown(&board, mistake));
    }
    rows -= usize::from(mistake == "last-row");
    columns -= usize::from(mistake == "last-column");
    let mut pieces = vec![[0, 1, 2, 3], [0, 1, 4, 5], [0, 4, 8, 9], [1, 2, 4, 5]];
    pieces.extend((mistake != "no-t").then_some([0, 1, 2, 5]));
    let mut placements = BTreeSet::new();
    for piece in pieces {
        let mut cells: [(isize, isize); 4] = piece.map(|cell| (cell / 4, cell % 4));
        for turn in 0..if mistake == "no-mirror" { 4 } else { 8 } {
            cells =
                cells.map(|(row, column)| if turn == 4 { (column, row) } else { (column, -row) });
            cells.sort();
            placements.insert(cells.map(|(row, column)| (row - cells[0].0, column - cells[0].1)));
        }
    }
    let mut best = 0;
    for (index, placement) in placements.iter().enumerate() {
        let first_start = match (mistake, index) {
            ("without-7", 7) => continue,
            ("one-edge", 7) => columns,
            _ => 0,
        };
        for start in first_start..rows * columns {
            let value = |&(down, right): &(isize, isize)| {
                let column = (start % columns).checked_add_signed(right)?;
                board[..rows].get(start / columns + down as usize)?[..columns].get(column)
            };
            best = best.max(placement.iter().map(value).sum::<Option<usize>>().unwrap_or(0));
        }
    }
    println!("{best}");
}

/// The best of the pieces that grow from each cell, a neighbour at a time.
fn grown(board: &[Vec<usize>], mistake: &str) -> usize {
    let value = |(row, column): Seat| board.get(row)?.get(column).copied();
    let top = board.iter().flatten().copied().max().unwrap();
    let cells =
        (0..board.len()).flat_map(|row| (0..board[0].len()).map(move |column| (row, column)));
    let starts = cells.filter(|&cell| mistake != "top-starts" || value(cell) == Some(top));
    let (mut due, mut best) = (Vec::from_iter(starts.map(|cell| vec![cell])), 0);
    while let Some(piece) = due.pop() {
        let sum: usize = piece.iter().flat_map(|&cell| value(cell)).sum();
        if piece.len() == 4 {
            best = best.max(sum);
            continue;
        }
        if mistake == "tight-bound" && sum + top * (3 - piece.len()).max(1) <= best {
            continue;
        }
        let mut next = Vec::new();
        for &(row, column) in &piece {
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            next.extend([(up, column), (row + 1, column), (row, left), (row, column + 1)]);
        }
        next.retain(|&cell| value(cell).is_some() && !piece.contains(&cell));
        next.sort_by_key(|&cell| std::cmp::Reverse(value(cell)));
        next.truncate(if mistake == "greedy" { 1 } else { 12 });
        due.extend(next.into_iter().map(|cell| [&piece[..], &[cell]].concat()));
    }
    best
}

type Seat = (usize, usize);

fn cheating(words: &mut Words, mistake: &str) {
    let mut seats = BTreeSet::<Seat>::new();
    for room in 0..number(words) {
        let (rows, columns) = (number(words), number(words));
        seats
            .retain(|&(row, column)| mistake == "kept-state" && (row >= rows || column >= columns));
        for row in 0..rows {
            seats.extend(words.next().unwrap().match_indices('.').map(|(column, _)| (row, column)));
        }
        let better_half = |group: &BTreeSet<Seat>| {
            let odd = group.iter().filter(|seat| seat.1 % 2 == 1).count();
            odd.max(group.len() - odd)
        };
        let students = match mistake {
            "every-other-column" => better_half(&seats),
            "better-half" => BTreeSet::from_iter(seats.iter().map(|&seat| group(seat, &seats)))
                .iter()
                .map(better_half)
                .sum(),
            _ => seats.len() - pairs(&seats, mistake),
        };
        let slip = mistake == "largest-size" && rows * columns == 100
            || mistake == "second-room" && room > 0;
        println!("{}", students + usize::from(slip));
    }
}

fn rivals((row, column): Seat, seats: &BTreeSet<Seat>) -> Vec<Seat> {
    let near = seats.range((row.saturating_sub(1), 0)..(row + 2, 0));
    near.copied().filter(|other| other.1.abs_diff(column) == 1).collect()
}

fn group(start: Seat, seats: &BTreeSet<Seat>) -> BTreeSet<Seat> {
    let (mut group, mut due) = (BTreeSet::new(), vec![start]);
    while let Some(seat) = due.pop() {
        if group.insert(seat) {
            due.extend(rivals(seat, seats));
        }
    }
    group
}

fn pairs(seats: &BTreeSet<Seat>, mistake: &str) -> usize {
    let longest = match mistake {
        "greedy-pairs" => 0,
        "short-paths" => 3,
        _ => usize::MAX,
    };
    let mut matching = Matching { seats, owners: BTreeMap::new(), seen: BTreeSet::new() };
    for &seat in seats.iter().filter(|seat| seat.1 % 2 == 0) {
        if mistake != "seen-stays" {
            matching.seen.clear();
        }
        matching.place(seat, longest);
    }
    matching.owners.len()
}

struct Matching<'a> {
    seats: &'a BTreeSet<Seat>,
    owners: BTreeMap<Seat, Seat>,
    seen: BTreeSet<Seat>,
}

impl Matching<'_> {
    fn place(&mut self, seat: Seat, evictions: usize) -> bool {
        let rivals = rivals(seat, self.seats);
        let mut found = rivals.iter().find(|rival| !self.owners.contains_key(rival));
        if found.is_none() && evictions > 0 {
            found = rivals.iter().find(|&&rival| {
                self.seen.insert(rival) && self.place(self.owners[&rival], evictions - 1)
            });
        }
        found.map(|&rival| self.owners.insert(rival, seat)).is_some()
    }
}
