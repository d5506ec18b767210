//! Prints a board with sides from 4 to SIZE. Values have one digit up to SIZE 5, then grow.

use boj_core::Output;
use fastrand::Rng;
use itertools::Itertools;
use tetromino::board::{MAX_SIDE, MAX_VALUE};
use tetromino::placements::{extent, placements};

fn main() {
    boj_core::generate(board);
}

pub fn board(seed: u64, size: usize, output: &mut Output) {
    let mut rng = Rng::with_seed(seed);
    let most = size.clamp(4, MAX_SIDE);
    let [rows, columns] = [(); 2].map(|()| if rng.bool() { most } else { rng.usize(4..=most) });
    let top = if most <= 5 { 9 } else { (most * most).min(MAX_VALUE.into()) as u16 };

    // On a random board any one placement seldom matters, least of all at an edge. So
    // most boards get a piece of the top value, which is often pushed against a side.
    let planted = rng.u8(..4) > 0;
    let ground = if planted { [1, top / 2, top - 1][rng.usize(..3)] } else { top };
    let mut board = vec![vec![0; columns]; rows];
    board.iter_mut().flatten().for_each(|value| *value = rng.u16(1..=ground));
    if let Some((_, placement)) = rng.choice(placements()).filter(|_| planted) {
        let (height, width) = extent(&placement);
        let mut offset = |room: usize| [0, room, rng.usize(..=room)][rng.usize(..3)];
        let (down, right) = (offset(rows - height), offset(columns - width));
        placement.iter().for_each(|(row, column)| board[down + row][right + column] = top);
    }
    writeln!(output, "{rows} {columns}");
    for row in board {
        writeln!(output, "{}", row.iter().format(" "));
    }
}
