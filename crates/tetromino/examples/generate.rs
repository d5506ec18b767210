//! Prints a board with sides from 4 to SIZE. Values have one digit up to SIZE 5, then grow.
//!
//! A random board catches few mistakes. A missing placement is rarely the best one, especially
//! at an edge. So in three of every four boards, we choose the best piece first and *plant* it:
//! we build the board around it. The other boards are random, or have one value in every cell,
//! or have their largest value far from the best piece.

use boj_core::Output;
use fastrand::Rng;
use itertools::{iproduct, Itertools};
use tetromino::board::{MAX_SIDE, MAX_VALUE};
use tetromino::placements::{extent, placements, Placement};

/// Other pieces with a high sum are within this distance of the planted piece.
const NEAR: usize = 8;
/// From this size on, every board is full size. Only a few such boards are tried.
const STATEMENT_SIDE: usize = 500;

fn main() {
    boj_core::generate(board);
}

pub fn board(seed: u64, size: usize, output: &mut Output) {
    let mut rng = Rng::with_seed(seed);
    let most = size.clamp(4, MAX_SIDE);
    let is_random = seed.is_multiple_of(4);
    let is_largest = is_random || most >= STATEMENT_SIDE || rng.bool();
    let [rows, columns] = [(); 2].map(|()| if is_largest { most } else { rng.usize(4..=most) });
    let top = if most <= 5 { 9 } else { (most * most).min(MAX_VALUE.into()) as u16 };

    let mut board = vec![vec![0; columns]; rows];
    if seed % 16 == 4 {
        // The best piece is a square in one corner, and the largest value is in the opposite one.
        board.iter_mut().flatten().for_each(|value| *value = rng.u16(1..=top / 2));
        board[..2].iter_mut().for_each(|row| row[..2].fill(top - 1));
        board[rows - 1][columns - 1] = top;
    } else if is_random {
        let least = if seed.is_multiple_of(16) { top } else { 1 };
        board.iter_mut().flatten().for_each(|value| *value = rng.u16(least..=top));
    } else {
        let piece = piece_in_turn(seed - seed / 4, rows, columns);
        plant(&mut board, piece, top, &mut rng);
    }
    output.print_row([rows, columns]);
    for row in board {
        output.print_row(row);
    }
}

/// Consecutive values of `turn` give every placement in every corner.
fn piece_in_turn(turn: u64, rows: usize, columns: usize) -> Placement {
    let (_, placement) = placements()[(turn % 19) as usize];
    let (height, width) = extent(&placement);
    let (bottom, right) = (rows - height, columns - width);
    let (down, across) = [(0, 0), (bottom, right), (0, right), (bottom, 0)][(turn % 4) as usize];
    placement.map(|(row, column)| (down + row, across + column))
}

/// Makes `piece` the only best one. Some of its cells may be low, and many other pieces are
/// almost as good. That catches greedy programs, and programs that prune too much.
fn plant(board: &mut [Vec<u16>], piece: Placement, top: u16, rng: &mut Rng) {
    let has_high_ends = rng.bool();
    let is_high =
        [true, false, false, true].map(|end| if has_high_ends { end } else { rng.bool() });
    let values =
        is_high.map(|high| if high { rng.u16(top - 1..=top) } else { rng.u16(2..=top / 4) });
    let best: u16 = values.iter().sum();
    let middling = if has_high_ends { top / 4..=top / 2 } else { 1..=top };
    let is_near = |row: usize, column: usize| {
        row.abs_diff(piece[0].0) < NEAR && column.abs_diff(piece[0].1) < NEAR
    };
    for (row, line) in board.iter_mut().enumerate() {
        for (column, value) in line.iter_mut().enumerate() {
            *value =
                rng.u16(if is_near(row, column) { middling.clone() } else { 1..=(best - 1) / 4 });
        }
    }
    for ((row, column), value) in piece.into_iter().zip(values) {
        board[row][column] = value;
    }

    // Lower the cells of each other piece until its sum is below `best`. Values only go down,
    // so one pass is enough.
    let around = |middle: usize| middle.saturating_sub(NEAR + 3)..middle + NEAR;
    for (down, across, (_, shape)) in
        iproduct!(around(piece[0].0), around(piece[0].1), placements())
    {
        let rival = shape.map(|(row, column)| (down + row, across + column));
        let fits = rival.iter().all(|&(row, column)| row < board.len() && column < board[0].len());
        if !fits || rival == piece {
            continue;
        }
        let own = rival.iter().filter(|cell| !piece.contains(cell)).collect_vec();
        while rival.iter().map(|&(row, column)| board[row][column]).sum::<u16>() >= best {
            let &(row, column) = own[rng.usize(..own.len())];
            board[row][column] = 1.max(board[row][column] - 1);
        }
    }
}
