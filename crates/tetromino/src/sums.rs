//! The best sum over a window of four rows.

/// Rows are padded to a multiple of this, so that the vector loop leaves no remainder.
const STRIDE: usize = 16;

/// The last four rows, each with one zero on its left and two or more on its right.
pub struct Window {
    rows: [Vec<u16>; 4],
    columns: usize,
    best: i16,
}

impl Window {
    pub fn new(columns: usize) -> Window {
        let padded = (columns + STRIDE - 1) & !(STRIDE - 1);
        Window { rows: [(); 4].map(|()| vec![0; padded + 3]), columns, best: 0 }
    }

    /// Where the next row of the board goes, before `slide`.
    pub fn next_row(&mut self) -> &mut [u16] {
        &mut self.rows[3][1..=self.columns]
    }

    /// Tries the placements around each cell of the second row, then moves down a row.
    pub fn slide(&mut self) {
        self.best = self.best.max(best_sum(&self.rows));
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

fn best_sum(rows: &[Vec<u16>; 4]) -> i16 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { best_sum_avx2(rows) };
    }
    best_sum_plain(rows)
}

/// The plain loop, compiled once more with wider registers.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn best_sum_avx2(rows: &[Vec<u16>; 4]) -> i16 {
    best_sum_plain(rows)
}

/// Each placement has a position in this picture that covers `b1`:
///
/// ```text
/// a0 a1 a2
/// b0 b1 b2 b3
/// c0 c1 c2
///    d1
/// ```
#[inline(always)]
fn best_sum_plain(rows: &[Vec<u16>; 4]) -> i16 {
    let width = rows[0].len() - 3;
    // Slices of one known length spare the loop its bounds checks.
    let from = |row: usize, column: usize| &rows[row][column..][..width];
    let (a0, a1, a2) = (from(0, 0), from(0, 1), from(0, 2));
    let (b0, b1, b2, b3) = (from(1, 0), from(1, 1), from(1, 2), from(1, 3));
    let (c0, c1, c2, d1) = (from(2, 0), from(2, 1), from(2, 2), from(3, 1));
    let mut best = 0;
    for column in 0..width {
        // Every x86-64 processor has a vector maximum for `i16`, but not for `u16`.
        let at = |cells: &[u16]| cells[column] as i16;
        let (a0, a1, a2) = (at(a0), at(a1), at(a2));
        let (b0, b1, b2, b3) = (at(b0), at(b1), at(b2), at(b3));
        let (c0, c1, c2, d1) = (at(c0), at(c1), at(c2), at(d1));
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

    #[test]
    fn the_vector_loop_agrees_with_its_plain_twin() {
        let mut rng = fastrand::Rng::with_seed(14500);
        for width in (1..200).chain([5000]) {
            let rows = [(); 4].map(|()| (0..width + 3).map(|_| rng.u16(..=1000)).collect());
            assert_eq!(best_sum(&rows), best_sum_plain(&rows), "{rows:?}");
        }
    }
}
