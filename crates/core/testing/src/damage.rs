//! Gives a solver damaged input, in pieces of random length.
//!
//! The solver must not panic or hang. A local run, a bundle and the textbook version may each
//! refuse an input, but those that answer must give the same answer.

use crate::Solve;
use fastrand::Rng;
use itertools::Itertools;
use std::io::{ErrorKind, Read};

/// Texts that are inserted into a valid input.
const DAMAGE: [&str; 26] = [
    " ",
    "\n",
    "\r",
    "\r\n",
    "\t",
    ",",
    ";",
    "0",
    "00000",
    "1",
    "9",
    "-",
    "+",
    ".",
    "x",
    "A",
    "J",
    "\0",
    "\u{a0}",
    "\u{200b}",
    "\u{feff}",
    "제목\n",
    "\nTitle\n",
    "99999999999999999999",
    ",\n",
    "1001",
];

/// A reader that returns at most `most` bytes at a time, and is sometimes interrupted.
struct Pieces<'a> {
    rest: &'a [u8],
    most: usize,
    rng: Rng,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        match self.rng.usize(..=self.most) {
            0 => Err(ErrorKind::Interrupted.into()),
            length => Read::take(&mut self.rest, length as u64).read(buffer),
        }
    }
}

/// Rows of random `cells`, with `gap` between them.
pub fn grid(rng: &mut Rng, rows: usize, columns: usize, cells: &[&str], gap: &str) -> String {
    (0..rows)
        .map(|_| (0..columns).map(|_| cells[rng.usize(..cells.len())]).join(gap) + "\n")
        .join("")
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    // Half of the damage is at the start of the input, where the sizes are and a title can be.
    let reach = if rng.bool() { bytes.len() } else { bytes.len().min(5) };
    let start = rng.usize(..=reach);
    let end = bytes.len().min(start + rng.usize(..3));
    match rng.u8(..12) {
        0 => bytes.truncate(start),
        1 => drop(bytes.splice(start..end, [rng.u8(..)])),
        2 => drop(bytes.drain(start..end)),
        3 => bytes.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b' '),
        _ => drop(bytes.splice(start..end, DAMAGE[rng.usize(..DAMAGE.len())].bytes())),
    }
}

/// Checks 10,000 inputs. `valid` makes each from a number of rows and a number of columns,
/// and then it is damaged in up to three places.
pub fn check([solver, textbook]: [Solve; 2], valid: impl Fn(&mut Rng, usize, usize) -> String) {
    let (mut rng, mut both, mut neither) = (Rng::with_seed(2008), 0, 0);
    for _ in 0..10_000 {
        let (rows, columns) = (rng.usize(1..=4), rng.usize(4..=40));
        let text = valid(&mut rng, rows, columns);
        let mut bytes = text.into_bytes();
        (0..rng.usize(..4)).for_each(|_| mutate(&mut bytes, &mut rng));
        let shown = String::from_utf8_lossy(&bytes);
        let message = |error: boj_core::Error| error.to_string();

        let pieces =
            Pieces { rest: &bytes, most: [1, 7, 100, 1000][rng.usize(..4)], rng: rng.fork() };
        let bundle = boj_core::answer(solver, pieces).map_err(message);
        assert_eq!(
            bundle.as_ref().ok(),
            boj_core::answer(solver, &bytes[..]).ok().as_ref(),
            "{shown:?}"
        );
        let local =
            boj_core::local::answer(solver, &bytes).map(|answer| answer.text).map_err(message);
        let plain =
            boj_core::local::answer(textbook, &bytes).map(|answer| answer.text).map_err(message);
        assert!([&bundle, &local, &plain].into_iter().flatten().all_equal(), "{shown:?}");
        for error in
            [&bundle, &local, &plain].into_iter().filter_map(|outcome| outcome.as_ref().err())
        {
            assert!(
                error.contains("expected ")
                    && error.contains("found ")
                    && !error.contains(char::is_control),
                "{error}"
            );
        }
        both += usize::from(bundle.is_ok() && local.is_ok());
        neither += usize::from(bundle.is_err() && local.is_err());
    }
    // The test only has value if many inputs were answered and many were refused.
    assert!(both > 1700 && neither > 1700, "{both} answered, {neither} refused");
}
