//! Parses each drawing of `explain`, and compares it with the input and the solver's answer.

use crate::{explain::explain, generate};
use itertools::Itertools;
use testing::pictures::{marked, numbers, pictures};

#[test]
fn the_piece_is_whole_and_adds_up() {
    for (input, answers, picture) in
        pictures(generate::board, [tetromino::solve, explain], &[4, 9, 60])
    {
        let board = input.lines().skip(1).map(numbers).collect_vec();
        let mut lines = picture.lines().filter_map(|line| line.split_once('|'));
        let columns = numbers(lines.next().unwrap().1);
        let mut piece = Vec::new();
        for (row, cells) in lines.map(|(row, cells)| (numbers(row)[0], cells)) {
            assert_eq!(
                numbers(cells),
                columns
                    .iter()
                    .map(|column| board[row as usize - 1][*column as usize - 1])
                    .collect_vec()
            );
            piece.extend(
                marked(cells).into_iter().map(|place| (row, columns[place], numbers(cells)[place])),
            );
        }
        // On a grid, four cells with three shared edges are connected.
        let edges = piece
            .iter()
            .array_combinations()
            .filter(|[a, b]| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1)
            .count();
        assert!(
            piece.len() == 4 && edges >= 3 && picture.lines().count() <= 14 && columns.len() <= 10,
            "{picture}"
        );
        let values = piece.iter().map(|cell| cell.2).collect_vec();
        assert_eq!(values.iter().sum::<i64>(), answers[0]);
        assert_eq!(numbers(picture.lines().next().unwrap()), [values, answers].concat());
    }
}
