//! Each picture is read back, and held against the input and the solver's answer.

use crate::support::{feed, judge, local, root, run, toolkit};
use itertools::Itertools;
use std::collections::HashSet;
use std::process::Command;

/// Generated inputs, each with the solver's answers and the picture.
fn pictures(problem: &str, sizes: &[usize]) -> Vec<(String, Vec<i64>, String)> {
    let picture = |(size, seed): (&usize, u64)| {
        let mut generator = Command::new(local(&format!("{problem}-generate")));
        let input = run(generator.args([seed.to_string(), size.to_string()])).exits(0).stdout;
        let print =
            |name: &str| feed(&mut Command::new(local(name)), input.as_bytes()).exits(0).stdout;
        let (answers, picture) = (numbers(&print(problem)), print(&format!("{problem}-explain")));
        (input, answers, picture)
    };
    sizes.iter().cartesian_product(0..20).map(picture).collect()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split(|next: char| !next.is_ascii_digit() && next != '-')
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// How many numbers stand before each `[` of `line`.
fn marked(line: &str) -> Vec<usize> {
    line.match_indices('[').map(|(at, _)| numbers(&line[..at]).len()).collect()
}

#[test]
fn dominoes_multiply_to_the_scores() {
    for (input, answers, picture) in pictures("domino", &[1, 3, 6, 12]) {
        let value = |cell| "IHGFEDCBA0123456789".find(cell).unwrap() as i64 - 9;
        let board =
            input.lines().skip(1).map(|row| row.chars().map(value).collect_vec()).collect_vec();
        for (half, score) in picture.split("\n\n").zip_eq(answers) {
            let lines = half.lines().collect_vec();
            let [title, rows @ .., cycles, product, sign] = &lines[..] else { panic!("{half}") };
            assert_eq!(
                (numbers(title), rows.iter().map(|row| numbers(row)).collect_vec()),
                (vec![score], board.clone())
            );
            let choice = rows.iter().flat_map(|row| marked(row)).collect_vec();
            assert!(choice.iter().copied().sorted().eq(0..board.len()), "{half}");
            let cycles = cycles.split(',').map(numbers).collect_vec();
            let arrows = cycles.iter().flat_map(|cycle| {
                cycle.iter().map(|row| *row as usize - 1).tuple_windows::<(_, _)>()
            });
            assert!(arrows.sorted().eq(choice.iter().copied().enumerate()), "{half}");
            assert!(cycles
                .iter()
                .all(|cycle| cycle.first() == cycle.last() && cycle[1..].iter().all_unique()));
            let values = board.iter().zip(&choice).map(|(row, &column)| row[column]).collect_vec();
            let total: i64 = values.iter().product();
            assert_eq!(numbers(product), [values, vec![total]].concat());
            assert_eq!(
                (sign.contains('+'), score),
                if cycles.len() % 2 == 1 { (true, total) } else { (false, -total) }
            );
        }
    }
}

#[test]
fn the_piece_is_whole_and_adds_up() {
    for (input, answers, picture) in pictures("tetromino", &[4, 9, 60]) {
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

#[test]
fn the_seating_is_legal_and_the_pairs_prove_it() {
    for (input, answers, picture) in pictures("cheating", &[2, 6, 25]) {
        let mut rows = input.lines().filter(|line| line.starts_with(['.', 'x']));
        for (room, answer) in picture.split("\nRoom ").skip(1).zip_eq(answers) {
            let lines = room.lines().collect_vec();
            let [title, drawn @ .., proof] = &lines[..] else { panic!("{room}") };
            let marks = (0..).zip(drawn).flat_map(|(row, line)| {
                (-2..).zip(line.chars()).map(move |(column, mark)| (row, column, mark))
            });
            let at = |wanted: &str| -> HashSet<(i32, i32)> {
                marks
                    .clone()
                    .filter(|mark| wanted.contains(mark.2))
                    .map(|mark| (mark.0, mark.1))
                    .collect()
            };
            for line in drawn.iter().step_by(2) {
                assert_eq!(line.replace('S', ".").replace([' ', '-'], ""), rows.next().unwrap());
            }
            let (students, seats) = (at("S"), at("S."));
            assert!(
                students.iter().all(|(row, column)| [-2, 0, 2]
                    .iter()
                    .all(|step| !students.contains(&(row + step, column + 2)))),
                "{room}"
            );
            let slopes = [("-", 0), ("\\X", 1), ("/X", -1)].into_iter();
            let ends = slopes.flat_map(|(marks, slope)| {
                at(marks).into_iter().flat_map(move |(row, column)| {
                    [(row - slope, column - 1), (row + slope, column + 1)]
                })
            });
            let ends = ends.collect_vec();
            assert!(
                ends.iter().all_unique() && ends.iter().all(|end| seats.contains(end)),
                "{room}"
            );
            let (seats, pairs) = (seats.len() as i64, ends.len() as i64 / 2);
            assert_eq!([students.len() as i64, numbers(title)[1], seats - pairs], [answer; 3]);
            assert_eq!(numbers(proof), [seats, pairs, answer]);
        }
    }
}

#[test]
fn the_command_takes_a_file_or_standard_input() {
    let proof = "90 seats, 44 disjoint pairs that cannot both be taken, so at most 46";
    judge(&["explain", "cheating", "samples/cheating/1.in"]).exits(0).prints(proof);
    let explain =
        |input: &str| feed(toolkit(root()).args(["explain", "cheating"]), input.as_bytes());
    explain("1 1 2 ..").exits(0).prints("Room 1: 1 student\n");
    explain("1 1 2 .o").exits(2).says("line 1: expected '.' or 'x', found 'o'");
    judge(&["explain", "cheating", "missing.in"]).exits(2).says("cannot read missing.in");
}
