//! Solves the problem in its first argument, with the mistake in its second, or `none`.

use std::collections::BTreeSet;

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
        (0..side).map(|row| rows[row][choice[row]]).product::<i64>() * [-1, 1][cycles % 2]
    };
    let scores: Vec<i64> = permutations.map(score).collect();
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
    let left_out = mistake.strip_prefix("without-").map(|index| index.parse::<usize>().unwrap());
    let mut best = 0;
    for (_, placement) in
        placements.iter().enumerate().filter(|(index, _)| Some(*index) != left_out)
    {
        for start in 0..rows * columns {
            let value = |&(down, right): &(isize, isize)| {
                let column = (start % columns).checked_add_signed(right)?;
                board[..rows].get(start / columns + down as usize)?[..columns].get(column)
            };
            best = best.max(placement.iter().map(value).sum::<Option<usize>>().unwrap_or(0));
        }
    }
    println!("{best}");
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
            _ => seats.len() - pairs(&seats),
        };
        let slip = mistake == "largest-size" && rows * columns == 100
            || mistake == "second-room" && room > 0;
        println!("{}", students + usize::from(slip));
    }
}

fn rivals((row, column): Seat, seats: &BTreeSet<Seat>) -> Vec<Seat> {
    seats
        .iter()
        .copied()
        .filter(|other| other.0.abs_diff(row) <= 1 && other.1.abs_diff(column) == 1)
        .collect()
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

fn pairs(seats: &BTreeSet<Seat>) -> usize {
    type Owners = std::collections::BTreeMap<Seat, Seat>;
    fn place(
        seat: Seat,
        seats: &BTreeSet<Seat>,
        owners: &mut Owners,
        seen: &mut BTreeSet<Seat>,
    ) -> bool {
        let found = rivals(seat, seats).into_iter().find(|&rival| {
            seen.insert(rival)
                && owners.get(&rival).copied().is_none_or(|owner| place(owner, seats, owners, seen))
        });
        found.map(|rival| owners.insert(rival, seat)).is_some()
    }
    let mut owners = Owners::new();
    seats
        .iter()
        .filter(|&&seat| seat.1 % 2 == 0 && place(seat, seats, &mut owners, &mut BTreeSet::new()))
        .count()
}
