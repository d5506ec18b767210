//! Prints a random board whose side is SIZE. A larger SIZE usually gives larger values too.

use boj_core::Output;
use domino::table::MAX_SIDE;
use fastrand::Rng;

fn main() {
    boj_core::generate(board);
}

pub fn board(seed: u64, size: usize, output: &mut Output) {
    let mut rng = Rng::with_seed(seed);
    let side = size.min(MAX_SIDE);
    let top = if rng.u8(..4) > 0 { (2 * side).min(9) } else { 9 };
    let (positive, negative) = (&"123456789"[..top], &"ABCDEFGHI"[..top]);
    // Consecutive seeds give different kinds of board. Most kinds have no zeros, because
    // a zero hides most mistakes.
    let cells = match seed % 7 {
        0 => positive.to_string(),
        1 => negative.to_string(),
        2 => [&positive[top - 1..], &negative[top - 1..]].concat(),
        3 => ["0", positive, negative].concat(),
        _ => [positive, negative].concat(),
    };
    let mut rows = Vec::new();
    for row in 0..side {
        // With zeros below the diagonal, only one choice has no zero. So one extreme is 0.
        let zeros = if seed % 7 == 4 { row } else { 0 };
        let rest = (zeros..side).filter_map(|_| rng.choice(cells.bytes())).map(char::from);
        rows.push("0".repeat(zeros) + &String::from_iter(rest));
    }
    rng.shuffle(&mut rows);
    writeln!(output, "{side}\n{}", rows.join("\n"));
}
