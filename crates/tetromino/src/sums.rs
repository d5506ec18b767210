//! The best sum within four rows.

use crate::board::MAX_VALUE;

/// Rows are taken in stretches of this many cells, and padded so that none is left over.
const STRETCH: usize = 32;

/// The last four rows, each with one zero on its left and two or more on its right.
pub struct FourRows {
    rows: [Vec<u16>; 4],
    columns: usize,
    best: i16,
}

impl FourRows {
    pub fn new(columns: usize) -> FourRows {
        let padded = (columns + STRETCH - 1) & !(STRETCH - 1);
        FourRows { rows: [(); 4].map(|()| vec![0; padded + 3]), columns, best: 0 }
    }

    /// Where the next row of the board goes, before `slide`.
    pub fn next_row(&mut self) -> &mut [u16] {
        &mut self.rows[3][1..=self.columns]
    }

    /// Tries the placements around each cell of the second row, then moves down a row.
    pub fn slide(&mut self) {
        self.best = improve(self.best, &self.rows);
        self.rows.rotate_left(1);
    }

    /// The best sum on the whole board, once its last two rows have had their turn.
    pub fn finish(mut self) -> i16 {
        for _ in 0..2 {
            self.next_row().fill(0);
            self.slide();
        }
        self.best
    }
}

/// The larger of `best` and the best placement around any cell of the second row.
fn improve(best: i16, rows: &[Vec<u16>; 4]) -> i16 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { improve_avx2(best, rows) };
    }
    improve_plain(best, rows)
}

/// The plain loops, compiled once more with wider registers.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn improve_avx2(best: i16, rows: &[Vec<u16>; 4]) -> i16 {
    improve_plain(best, rows)
}

#[inline(always)]
fn improve_plain(mut best: i16, [a, b, c, d]: &[Vec<u16>; 4]) -> i16 {
    // Slices of one known length spare the loops their bounds checks.
    let (b, c, d) = (&b[..a.len()], &c[..a.len()], &d[..a.len()]);
    for stretch in 0..(a.len() - 3) / STRETCH {
        let cells = stretch * STRETCH..(stretch + 1) * STRETCH + 3;
        let rows = [&a[cells.clone()], &b[cells.clone()], &c[cells.clone()], &d[cells]];
        best = improve_in_stretch(best, rows);
    }
    best
}

/// Each placement has a position in this picture that covers `b1`, and `a1` or `b0`:
///
/// ```text
/// a0 a1 a2
/// b0 b1 b2 b3
/// c0 c1 c2
///    d1
/// ```
#[inline(always)]
fn improve_in_stretch(mut best: i16, [a, b, c, d]: [&[u16]; 4]) -> i16 {
    // Every x86-64 processor has a vector maximum for `i16`, but not for `u16`.
    let at = |row: &[u16], column: usize| row[column] as i16;

    // Those two cells must beat the best less two top values. Once a good piece is known, few do.
    let mut has_hope = false;
    for left in 0..STRETCH {
        let two = at(b, left + 1) + at(a, left + 1).max(at(b, left));
        has_hope |= two > best - 2 * MAX_VALUE as i16;
    }
    if !has_hope {
        return best;
    }

    for left in 0..STRETCH {
        let three = |row| (at(row, left), at(row, left + 1), at(row, left + 2));
        let ((a0, a1, a2), (b0, b1, b2), (c0, c1, c2)) = (three(a), three(b), three(c));
        let (b3, d1) = (at(b, left + 3), at(d, left + 1));
        let corner = a0.max(a2).max(c0).max(c2);
        // Three in a line and one more: four Ls, two Ts and an I, lying and standing.
        let lying = b0 + b2 + corner.max(a1).max(c1).max(b3);
        let standing = a1 + c1 + corner.max(b0).max(b2).max(d1);
        // The O and the two lying Ss, then the two standing ones.
        let lying_bent = a1 + (b0 + a0.max(a2)).max(a0 + b2);
        let standing_bent = b0 + (a0 + c1).max(a1 + c0);
        best = best.max(b1 + lying.max(standing).max(lying_bent).max(standing_bent));
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::placements::placements;
    use itertools::{iproduct, Itertools};

    /// Of all sets of four cells, the sums cover each placement at one height, and nothing else.
    #[test]
    fn the_sums_are_the_19_placements() {
        let expected = placements().into_iter().map(|(_, cells)| cells).sorted().collect_vec();
        for (sums, left) in iproduct!([improve, improve_plain], [2, STRETCH - 1, STRETCH + 9]) {
            let mut covered = Vec::new();
            for cells in iproduct!(0..4, 0..4).array_combinations::<4>() {
                let mut rows = [(); 4].map(|()| vec![0; 2 * STRETCH + 3]);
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

    #[test]
    fn the_vector_loop_agrees_with_its_plain_twin() {
        let mut rng = fastrand::Rng::with_seed(14500);
        for width in (1..200).map(|stretches| stretches * STRETCH) {
            let rows = [(); 4].map(|()| (0..width + 3).map(|_| rng.u16(..=1000)).collect());
            let best = rng.i16(0..4000);
            assert_eq!(improve(best, &rows), improve_plain(best, &rows), "{rows:?}");
        }
    }
}
