//! Parses each drawing of `explain`, and compares it with the input and the solver's answer.

use crate::{explain::explain, generate};
use itertools::Itertools;
use std::collections::HashSet;
use testing::pictures::{numbers, pictures};

#[test]
fn the_seating_is_legal_and_the_pairs_prove_it() {
    for (input, answers, picture) in
        pictures(generate::rooms, [cheating::solve, explain], &[2, 6, 25])
    {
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
