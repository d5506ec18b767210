//! Compares the solver with the textbook version, and tests every placement and every limit.

use boj_core::answer;
use fastrand::Rng;
use itertools::{iproduct, Itertools};
use tetromino::placements::{extent, placements};

fn board(rows: usize, columns: usize, mut value: impl FnMut(usize, usize) -> u16) -> String {
    let mut lines = (0..rows).map(|row| (0..columns).map(|column| value(row, column)).join(" "));
    format!("{rows} {columns}\n{}\n", lines.join("\n"))
}

/// Checks that both methods give the same answer, and returns it.
fn solve(text: &str) -> u16 {
    let solver = answer(tetromino::solve, text.as_bytes()).unwrap();
    assert_eq!(solver, answer(tetromino::textbook::solve, text.as_bytes()).unwrap(), "{text}");
    solver.trim_end().parse().unwrap()
}

#[test]
fn agrees_with_the_textbook_version() {
    let mut rng = Rng::with_seed(14500);
    for case in 0..3000 {
        let (rows, columns) = (rng.usize(1..=7), rng.usize(1..=[5, 70][case % 2]));
        let top = [1, 9, 99, 1000][rng.usize(..4)];
        if rows * columns >= 4 {
            assert!(solve(&board(rows, columns, |_, _| rng.u16(..=top))) <= 4 * top);
        }
    }
}

#[test]
fn finds_each_placement_in_each_corner() {
    assert_eq!(placements().len(), 19);
    for ((_, placement), side) in iproduct!(placements(), [4, 5, 15, 16, 17, 32, 33]) {
        let (height, width) = extent(&placement);
        for (down, right) in iproduct!([0, side - height], [0, side - width]) {
            let cells = placement.map(|(row, column)| (down + row, right + column));
            let text = board(
                side,
                side,
                |row, column| {
                    if cells.contains(&(row, column)) {
                        1000
                    } else {
                        1
                    }
                },
            );
            assert_eq!(solve(&text), 4000, "{text}");
        }
    }
}

#[test]
fn a_piece_that_wins_by_one_is_not_skipped() {
    // The first row sets the best sum to 3900. The placement has 3901, with one low cell.
    for ((_, placement), low) in iproduct!(placements(), 0..4) {
        let text = board(12, 8, |row, column| {
            let cell =
                placement.iter().position(|&(down, right)| (7 + down, 2 + right) == (row, column));
            match cell {
                Some(cell) => {
                    if cell == low {
                        901
                    } else {
                        1000
                    }
                }
                None if row == 0 => 975,
                None => 0,
            }
        });
        assert_eq!(solve(&text), 3901, "{text}");
    }
}

#[test]
fn four_cells_that_are_no_piece_do_not_count() {
    let cells = iproduct!(0..4, 0..4).combinations(4);
    let whole = cells.filter(|cells| {
        solve(&board(4, 4, |row, column| cells.contains(&(row, column)).into())) == 4
    });
    let places =
        |(_, placement): (char, _)| (5 - extent(&placement).0) * (5 - extent(&placement).1);
    assert_eq!(whole.count(), placements().into_iter().map(places).sum());
}

#[test]
fn takes_each_limit() {
    assert_eq!(solve("2 2 0 0 0 0"), 0);
    assert_eq!(solve("1 4 1000 1000 1000 1000"), 4000);
    assert_eq!(solve(&board(5000, 1, |row, _| row as u16 / 5)), 4 * 999);
    assert_eq!(solve(&board(1, 5000, |_, column| column as u16 / 5)), 4 * 999);
    let largest = format!("5000 5000 {}9", "1 ".repeat(5000 * 5000 - 1));
    assert_eq!(answer(tetromino::solve, largest.as_bytes()).unwrap(), "12\n");
}

#[test]
fn one_past_each_limit_is_refused() {
    for (text, ending) in [
        ("0 4", "N from 1 to 5000, found '0'"),
        ("4 0", "M from 1 to 5000, found '0'"),
        ("5001 4", "N from 1 to 5000, found '5001', which is too large"),
        ("4 5001", "M from 1 to 5000, found '5001', which is too large"),
        ("1 3", "of 4 cells or more, found 1 by 3"),
        ("3 1", "of 4 cells or more, found 3 by 1"),
        ("2 2 1 1 1 1001", "a value from 0 to 1000, found '1001', which is too large"),
        ("2 2 1 1 1 -1", "a value from 0 to 1000, found '-1'"),
    ] {
        for solve in [tetromino::solve, tetromino::textbook::solve] {
            let refusal = answer(solve, text.as_bytes()).unwrap_err().to_string();
            assert!(refusal.ends_with(ending), "{refusal}");
        }
    }
}
