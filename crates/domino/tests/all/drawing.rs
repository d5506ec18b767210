//! Parses each drawing of `explain`, and compares it with the input and the solver's answer.

use crate::{explain::explain, generate};
use itertools::Itertools;
use testing::pictures::{marked, numbers, pictures};

#[test]
fn dominoes_multiply_to_the_scores() {
    for (input, answers, picture) in
        pictures(generate::board, [domino::solve, explain], &[1, 3, 6, 12])
    {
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
