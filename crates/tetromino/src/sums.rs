//! Tries all 19 placements in a window of four rows, which slides down the board.
//!
//! We call the rows `a`, `b`, `c` and `d`. Each cell of row `b` takes its turn as `b1` in this
//! picture, and all 19 placements are tried around it:
//!
//! ```text
//! a0 a1 a2
//! b0 b1 b2 b3
//! c0 c1 c2
//!    d1
//! ```
//!
//! The placements form four groups. The shapes of a group all have the cells marked `#`, so
//! we add those only once. The cells marked `o` differ, and we take the best of them.
//!
//! ```text
//! horizontal: b0 b1 b2, and one more cell (four Ls, two Ts and an I)
//!
//!     o . .    . . o    . . .    . . .    . o .    . . .    . . .
//!     # # #    # # #    # # #    # # #    # # #    # # #    # # # o
//!     . . .    . . .    o . .    . . o    . . .    . o .    . . .
//!
//! vertical: a1 b1 c1, and one more cell (four Ls, two Ts and an I)
//!
//!     o # .    . # o    . # .    . # .    . # .    . # .    . # .
//!     . # .    . # .    . # .    . # .    o # .    . # o    . # .
//!     . # .    . # .    o # .    . # o    . # .    . # .    . # .
//!                                                             o
//! two_rows: a1 b1, and two more cells (the O and two Ss)
//!
//!     o # .    . # o    o # .
//!     o # .    o # .    . # o
//!
//! three_rows: b0 b1, and two more cells (the other two Ss)
//!
//!     o . .    . o .
//!     # # .    # # .
//!     . o .    o . .
//! ```
//!
//! # Skipping
//!
//! Every shape above covers `b1`, and also `a1` or `b0`. Its other two cells add at most
//! 2 * 1000. So a shape can beat the best sum so far only if
//!
//! ```text
//! b1 + max(a1, b0) > best - 2 * 1000
//! ```
//!
//! We test this for a *stretch* of 32 cells at a time, and skip the stretch if it is false for
//! all of them. On a large random board with values up to 1000, `best` comes near 4000, and
//! then most stretches are skipped.

use crate::board::MAX_VALUE;

/// The number of cells in a stretch. Loops of a fixed length are easy to compile to SIMD.
const STRETCH: usize = 32;
/// The picture is wider than `b1` by this many columns: one on its left and two on its right.
const MARGINS: usize = 3;

/// The last four rows that were read, and the best sum so far.
pub struct FourRows {
    /// Each has one zero, then a row of the board, then two or more zeros.
    /// At the start they hold only zeros, which are the border above the board.
    rows: [Vec<u16>; 4],
    columns: usize,
    best: i16,
}

impl FourRows {
    pub fn new(columns: usize) -> FourRows {
        // Round up to whole stretches, so that the end of a row is no special case.
        // The `&` clears the low bits, which works because `STRETCH` is a power of two.
        let rounded_up = (columns + STRETCH - 1) & !(STRETCH - 1);
        let rows = std::array::from_fn(|_| vec![0; rounded_up + MARGINS]);
        FourRows { rows, columns, best: 0 }
    }

    /// The cells of row `d`. Write the board's next row here, and then call `slide`.
    pub fn next_row(&mut self) -> &mut [u16] {
        &mut self.rows[3][1..=self.columns]
    }

    /// Tries the placements around each cell of row `b`, and then moves down by one row.
    pub fn slide(&mut self) {
        self.best = improve(self.best, &self.rows);
        // `b` becomes `a`, and so on. The memory of the old `a` is reused for the next `d`.
        self.rows.rotate_left(1);
    }

    /// The best sum on the whole board. Call it after the board's last row.
    pub fn finish(mut self) -> i16 {
        // The last two rows have not been row `b` yet. Two rows of zeros move them there.
        for _ in 0..2 {
            self.next_row().fill(0);
            self.slide();
        }
        self.best
    }
}

/// Returns the best sum around any cell of row `b`, or `best` if that is larger.
fn improve(best: i16, rows: &[Vec<u16>; 4]) -> i16 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the line above has checked that this processor has AVX2.
        return unsafe { improve_avx2(best, rows) };
    }
    improve_plain(best, rows)
}

/// The same loops, compiled a second time with AVX2. That is a set of SIMD instructions
/// that work on 16 cells at once. The default set for x86-64 works on 8.
///
/// # Safety
///
/// The processor must have AVX2.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn improve_avx2(best: i16, rows: &[Vec<u16>; 4]) -> i16 {
    improve_plain(best, rows)
}

/// Goes through the rows, one stretch at a time.
// `inline(always)` copies this code into `improve_avx2`, where the compiler may use AVX2.
#[inline(always)]
fn improve_plain(mut best: i16, [a, b, c, d]: &[Vec<u16>; 4]) -> i16 {
    // This shows the compiler that the rows have equal lengths, so it needs fewer bounds checks.
    let (b, c, d) = (&b[..a.len()], &c[..a.len()], &d[..a.len()]);
    for stretch in 0..(a.len() - MARGINS) / STRETCH {
        let cells = stretch * STRETCH..(stretch + 1) * STRETCH + MARGINS;
        let rows = [&a[cells.clone()], &b[cells.clone()], &c[cells.clone()], &d[cells]];
        best = improve_in_stretch(best, rows);
    }
    best
}

/// Tries the four groups at each cell of one stretch. `left` is the column of `b0`.
#[inline(always)]
fn improve_in_stretch(mut best: i16, [a, b, c, d]: [&[u16]; 4]) -> i16 {
    // Every x86-64 processor has a SIMD maximum for `i16`, but not for `u16`.
    // A sum is at most 4000, so it fits.
    let at = |row: &[u16], column: usize| row[column] as i16;

    // The test for skipping. The loop has no `break`, so that it compiles to SIMD.
    let mut may_improve = false;
    for left in 0..STRETCH {
        let (a1, b0, b1) = (at(a, left + 1), at(b, left), at(b, left + 1));
        may_improve |= b1 + a1.max(b0) > best - 2 * MAX_VALUE as i16;
    }
    if !may_improve {
        return best;
    }

    for left in 0..STRETCH {
        let three = |row| (at(row, left), at(row, left + 1), at(row, left + 2));
        let ((a0, a1, a2), (b0, b1, b2), (c0, c1, c2)) = (three(a), three(b), three(c));
        let (b3, d1) = (at(b, left + 3), at(d, left + 1));
        // The fourth cell of an L is one of the corners.
        let corner = a0.max(a2).max(c0).max(c2);
        // The best of each group, without `b1`. All shapes have `b1`, so it is added last.
        let horizontal = b0 + b2 + corner.max(a1).max(c1).max(b3);
        let vertical = a1 + c1 + corner.max(b0).max(b2).max(d1);
        let two_rows = a1 + (b0 + a0.max(a2)).max(a0 + b2);
        let three_rows = b0 + (a0 + c1).max(a1 + c0);
        best = best.max(b1 + horizontal.max(vertical).max(two_rows).max(three_rows));
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::placements::placements;
    use itertools::{iproduct, Itertools};

    /// Tries every set of four cells. The sums must cover each placement once, and no other set.
    #[test]
    fn the_sums_are_the_19_placements() {
        let expected = placements().into_iter().map(|(_, cells)| cells).sorted().collect_vec();
        for (sums, left) in iproduct!([improve, improve_plain], [2, STRETCH - 1, STRETCH + 9]) {
            let mut covered = Vec::new();
            for cells in iproduct!(0..4, 0..4).array_combinations::<4>() {
                let mut rows = [(); 4].map(|()| vec![0; 2 * STRETCH + MARGINS]);
                for (row, column) in cells {
                    rows[row][left + column] = MAX_VALUE;
                }
                let is_at_left = cells.iter().any(|&(_, column)| column == 0);
                if is_at_left && sums(3999, &rows) == 4000 {
                    covered.push(cells.map(|(row, column)| (row - cells[0].0, column)));
                }
            }
            covered.sort_unstable();
            assert_eq!(covered, expected);
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[test]
    fn the_avx2_loops_agree_with_the_plain_ones() {
        use std::io::Write;

        if !is_x86_feature_detected!("avx2") {
            // The test runner would hide an `eprintln!`.
            let notice = "skipped the test of the AVX2 loops, because this processor has no AVX2";
            writeln!(std::io::stderr(), "{notice}").unwrap();
            return;
        }
        let mut rng = fastrand::Rng::with_seed(14500);
        for width in (1..200).map(|stretches| stretches * STRETCH + MARGINS) {
            let rows = [(); 4].map(|()| (0..width).map(|_| rng.u16(..=MAX_VALUE)).collect());
            let best = rng.i16(0..4000);
            // SAFETY: without AVX2, the test has already returned.
            let with_avx2 = unsafe { improve_avx2(best, &rows) };
            assert_eq!(with_avx2, improve_plain(best, &rows), "{rows:?}");
        }
    }
}
