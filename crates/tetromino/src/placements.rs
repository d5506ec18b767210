//! A list of the 19 placements. The drawing, the generator and the tests use it.
//! The solver and the textbook version do not need it.

use itertools::Itertools;

/// Four cells as (row, column), sorted. The top row and the leftmost column are both 0.
pub type Placement = [(usize, usize); 4];

const PIECES: [(char, Placement); 5] = [
    ('I', [(0, 0), (0, 1), (0, 2), (0, 3)]),
    ('O', [(0, 0), (0, 1), (1, 0), (1, 1)]),
    ('L', [(0, 0), (1, 0), (2, 0), (2, 1)]),
    ('S', [(0, 1), (0, 2), (1, 0), (1, 1)]),
    ('T', [(0, 0), (0, 1), (0, 2), (1, 1)]),
];

/// Each placement, with the letter of its piece.
pub fn placements() -> Vec<(char, Placement)> {
    let mut all = Vec::new();
    for (letter, mut cells) in PIECES {
        // Mirror over the diagonal, then turn upside down, and repeat. In eight steps this
        // gives all four rotations of the piece, and the mirror image of each.
        for step in 0..8 {
            let bottom = extent(&cells).0 - 1;
            cells = if step % 2 == 0 {
                cells.map(|(row, column)| (column, row))
            } else {
                cells.map(|(row, column)| (bottom - row, column))
            };
            cells.sort_unstable();
            all.push((letter, cells));
        }
    }
    all.into_iter().unique().collect()
}

/// The height and the width of `placement`.
pub fn extent(placement: &Placement) -> (usize, usize) {
    placement.iter().fold((0, 0), |(rows, columns), &(row, column)| {
        (rows.max(row + 1), columns.max(column + 1))
    })
}
