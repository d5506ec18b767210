//! Prints one valid input. The same seed gives the same input, and a small size a small one.

fn main() {
    boj_core::generate(|seed, size, output| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let most = size.min(1_000_000) as i64;
        writeln!(output, "{} {}", rng.i64(0..=most), rng.i64(0..=most));
    });
}
