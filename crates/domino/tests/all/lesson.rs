//! The commands, tables and common mistakes in `README.md` are real.

use crate::explain::explain;
use boj_core::bits::set_bits;
use boj_core::permutation::{cycles, permutations};
use boj_core::Input;
use domino::board::Board;
use domino::table::{extremes_by_columns, last_row_choices, MAX_SIDE};
use itertools::Itertools;
use testing::lesson;

/// The board that the lesson works through.
const EXAMPLE: &str = "3 12A A12 2A1";

#[test]
fn the_commands_print_what_is_shown() {
    lesson::check_commands(
        "domino",
        env!("CARGO_BIN_EXE_domino"),
        &[("textbook", domino::textbook::solve), ("explain", explain)],
    );
}

#[test]
fn the_links_lead_to_files() {
    lesson::check_links("domino");
}

#[test]
fn the_table_of_permutations_is_right() {
    let (board, text) = (board(EXAMPLE), lesson::text("domino"));
    let from_one = |numbers: &[usize]| numbers.iter().map(|number| number + 1).join(" ");
    for choice in permutations(3) {
        let values = values(&board, &choice);
        let product: i64 = values.iter().product();
        let score = if cycles(&choice).count() % 2 == 1 { product } else { -product };
        let cycles = cycles(&choice).map(|cycle| format!("({})", from_one(&cycle))).join(" ");
        let (columns, values) = (from_one(&choice), values.iter().join(", "));
        let row = format!("| {columns} | {values} | {product} | {cycles} | {score} |");
        assert!(text.contains(&row), "{row}");
    }
}

#[test]
fn the_table_of_sets_is_right() {
    let (board, text) = (board(EXAMPLE), lesson::text("domino"));
    let set = |columns| format!("{{{}}}", set_bits(columns).map(|column| column + 1).join(", "));
    for (columns, [lowest, highest]) in extremes_by_columns(&board).iter().enumerate().skip(1) {
        let tried = last_row_choices(&board, columns)
            .map(|(column, factor)| format!("{factor} × {}", set(columns ^ (1 << column))))
            .join(", ");
        let row = format!("| {} | {lowest} | {highest} | {tried} |", set(columns));
        assert!(text.contains(&row), "{row}");
    }
}

#[test]
fn each_sample_catches_its_mistake() {
    lesson::check_mistakes(
        "domino",
        &[
            ("lowest score at 0", |input| extremes(input, [0, i64::MIN], has_even_cycles)),
            ("highest score at 0", |input| extremes(input, [i64::MAX, 0], has_even_cycles)),
            ("from i to i", |input| extremes(input, NO_SCORE, has_even_long_cycles)),
            ("only the inversions", |input| extremes(input, NO_SCORE, has_odd_inversions)),
            ("only from earlier lowest", with_separate_extremes),
        ],
    );
}

/// The right start for the lowest and the highest score.
const NO_SCORE: [i64; 2] = [i64::MAX, i64::MIN];

fn board(input: &str) -> Board {
    Board::read(&mut Input::new(input.as_bytes()), MAX_SIDE).unwrap()
}

fn values(board: &Board, choice: &[usize]) -> Vec<i64> {
    board.rows.iter().zip(choice).map(|(row, &column)| row[column]).collect()
}

/// The textbook method, with a `start` and a rule for the sign that may be wrong.
fn extremes(input: &str, start: [i64; 2], is_negated: fn(&[usize]) -> bool) -> Vec<i64> {
    let board = board(input);
    let [mut lowest, mut highest] = start;
    for choice in permutations(board.rows.len()) {
        let product: i64 = values(&board, &choice).iter().product();
        let score = if is_negated(&choice) { -product } else { product };
        (lowest, highest) = (lowest.min(score), highest.max(score));
    }
    vec![lowest, highest]
}

fn has_even_cycles(choice: &[usize]) -> bool {
    cycles(choice).count().is_multiple_of(2)
}

fn has_even_long_cycles(choice: &[usize]) -> bool {
    cycles(choice).filter(|cycle| cycle.len() > 1).count().is_multiple_of(2)
}

fn has_odd_inversions(choice: &[usize]) -> bool {
    choice.iter().array_combinations().filter(|[upper, lower]| upper > lower).count() % 2 == 1
}

/// The fast method, but a lowest product never becomes a highest one.
fn with_separate_extremes(input: &str) -> Vec<i64> {
    let board = board(input);
    let mut table = extremes_by_columns(&board);
    for columns in 1..table.len() {
        let [mut lowest, mut highest] = NO_SCORE;
        for (column, factor) in last_row_choices(&board, columns) {
            let [low, high] = table[columns ^ (1 << column)];
            (lowest, highest) = (lowest.min(low * factor), highest.max(high * factor));
        }
        table[columns] = [lowest, highest];
    }
    table[table.len() - 1].to_vec()
}
