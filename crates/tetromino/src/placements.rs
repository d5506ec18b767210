//! The 19 placements, spelled out: for drawing a piece, which neither method needs to do.

use itertools::Itertools;

/// Four cells as (row, column), in order, pushed against the top and the left.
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
        // Flipping over the diagonal and upside down, in turns, visits all eight symmetries.
        for step in 0..8 {
            let bottom = extent(&cells).0 - 1;
            cells = cells.map(
                |(row, column)| {
                    if step % 2 == 0 {
                        (column, row)
                    } else {
                        (bottom - row, column)
                    }
                },
            );
            cells.sort_unstable();
            all.push((letter, cells));
        }
    }
    all.into_iter().unique().collect()
}

/// The rows and columns that `placement` spans.
pub fn extent(placement: &Placement) -> (usize, usize) {
    placement.iter().fold((0, 0), |(rows, columns), &(row, column)| {
        (rows.max(row + 1), columns.max(column + 1))
    })
}
