//! The commands, shapes and common mistakes in `README.md` are real.

use crate::explain::explain;
use itertools::{iproduct, Itertools};
use testing::lesson;
use testing::pictures::numbers;
use tetromino::placements::{placements, Placement};

type Cell = (usize, usize);

#[test]
fn the_commands_print_what_is_shown() {
    lesson::check_commands(
        "tetromino",
        env!("CARGO_BIN_EXE_tetromino"),
        &[("textbook", tetromino::textbook::solve), ("explain", explain)],
    );
}

#[test]
fn the_links_lead_to_files() {
    lesson::check_links("tetromino");
}

#[test]
fn the_four_groups_are_the_19_placements() {
    let text = lesson::text("tetromino");
    let table = text.lines().skip_while(|line| !line.starts_with("| group |"));
    let mut shapes = Vec::new();
    for row in table.skip(2).take(4) {
        // The text between backticks is the shared cells, and then each choice for the rest.
        let mut quoted = row.split('`').skip(1).step_by(2);
        let shared = quoted.next().unwrap();
        for rest in quoted {
            let names = shared.split(' ').chain(rest.split(' ')).map(str::as_bytes);
            let cells = names.map(|name| (name[0] - b'a', name[1] - b'0'));
            shapes.push(in_corner(cells.map(|(row, column)| (row.into(), column.into()))));
        }
    }
    let expected = placements().into_iter().map(|(_, cells)| cells).sorted();
    assert_eq!(shapes.into_iter().sorted().collect_vec(), expected.collect_vec());
}

#[test]
fn each_sample_catches_its_mistake() {
    lesson::check_mistakes(
        "tetromino",
        &[
            ("miss the T", |input| best(&board(input), |letter, _| letter != 'T')),
            ("Rotating the L", |input| best(&board(input), |_, cells| !is_mirrored(cells, L))),
            ("Rotating the S", |input| best(&board(input), |_, cells| !is_mirrored(cells, S))),
            ("last row", |input| best(board(input).split_last().unwrap().1, |_, _| true)),
            ("last column", without_last_column),
            ("greedily", greedy),
        ],
    );
}

/// The two pieces as the lesson draws them.
const L: Placement = [(0, 0), (1, 0), (2, 0), (2, 1)];
const S: Placement = [(0, 1), (0, 2), (1, 0), (1, 1)];

fn board(input: &str) -> Vec<Vec<i64>> {
    input.lines().skip(1).map(numbers).collect()
}

fn value(board: &[Vec<i64>], (row, column): Cell) -> Option<i64> {
    board.get(row)?.get(column).copied()
}

/// Moves four cells as far up and left as they can go.
fn in_corner(cells: impl Iterator<Item = Cell> + Clone) -> Placement {
    let top = cells.clone().map(|cell| cell.0).min().unwrap();
    let left = cells.clone().map(|cell| cell.1).min().unwrap();
    cells.map(|(row, column)| (row - top, column - left)).sorted().collect_array().unwrap()
}

/// Whether `cells` are the mirror image of `piece`, in any of the four rotations.
fn is_mirrored(cells: Placement, piece: Placement) -> bool {
    let mirrored = in_corner(piece.into_iter().map(|(row, column)| (column, row)));
    let rotate = |shape: &Placement| Some(in_corner(shape.iter().map(|&(r, c)| (c, 3 - r))));
    std::iter::successors(Some(mirrored), rotate).take(4).contains(&cells)
}

/// The largest sum under the placements for which `is_tried` is true.
fn best(board: &[Vec<i64>], is_tried: fn(char, Placement) -> bool) -> Vec<i64> {
    let tried = placements().into_iter().filter(|&(letter, cells)| is_tried(letter, cells));
    let sums = iproduct!(tried, 0..board.len(), 0..board[0].len()).filter_map(
        |((_, cells), top, left)| -> Option<i64> {
            cells.iter().map(|(row, column)| value(board, (top + row, left + column))).sum()
        },
    );
    vec![sums.max().unwrap()]
}

fn without_last_column(input: &str) -> Vec<i64> {
    let mut board = board(input);
    for row in &mut board {
        row.pop();
    }
    best(&board, |_, _| true)
}

fn greedy(input: &str) -> Vec<i64> {
    let board = board(input);
    let cells = iproduct!(0..board.len(), 0..board[0].len()).collect_vec();
    let touch = |a: &Cell, b: &Cell| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
    let grow = |&start: &Cell| -> i64 {
        let mut piece = vec![start];
        while piece.len() < 4 {
            let unused = cells.iter().filter(|cell| !piece.contains(cell));
            let neighbours = unused.filter(|cell| piece.iter().any(|own| touch(own, cell)));
            piece.push(*neighbours.max_by_key(|&&cell| value(&board, cell)).unwrap());
        }
        piece.iter().map(|&(row, column)| board[row][column]).sum()
    };
    vec![cells.iter().map(grow).max().unwrap()]
}
