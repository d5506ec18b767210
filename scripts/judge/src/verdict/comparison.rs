//! Compares an output with the expected answer, as bytes and line by line.

use super::judgement::Objection;
use crate::files::with_plain_spaces;
use crate::terminal::{clipped, lines, BAD, GOOD, WIDTH};
use itertools::Itertools;

const DIFFERENCES_SHOWN: usize = 3;
/// A float that is off by no more than this is probably right.
const USUAL_TOLERANCE: f64 = 1e-6;
const TOLERANCE_HINT: &str = "    that is within 1e-6: if the problem allows it, set \
                              `tolerance = 1e-6` under [package.metadata.judge]\n";

/// The first lines that differ, if any do. Lines are compared by position, not aligned.
pub fn compare(expected: &[u8], found: &[u8], tolerance: Option<f64>) -> Option<Objection> {
    let (expected, found) = (with_plain_spaces(expected), with_plain_spaces(found));
    let mut objection = Objection::default();
    let mut differences = 0;
    for (number, pair) in (1..).zip(lines(&expected).zip_longest(lines(&found))) {
        let (expected, found) = pair.left_and_right();
        let mut offsets = [0, 0];
        if let (Some(expected), Some(found)) = (expected, found) {
            let Some(mismatch) = first_mismatch(expected, found, tolerance) else { continue };
            offsets = mismatch.offsets;
            let [ours, theirs] = mismatch.words;
            let is_near = !is_whole(ours) && is_within(ours, theirs, USUAL_TOLERANCE);
            if differences == 0 && tolerance.is_none() && is_near {
                objection.clues = TOLERANCE_HINT.into();
            }
        }
        differences += 1;
        if differences <= DIFFERENCES_SHOWN {
            let (expected, found) = (show(expected, offsets[0]), show(found, offsets[1]));
            objection.evidence += &format!("    line {number}\n");
            objection.evidence += &format!("    {GOOD}- expected{GOOD:#} {expected}\n");
            objection.evidence += &format!("    {BAD}+ got{BAD:#}      {found}\n");
        }
    }
    if differences > DIFFERENCES_SHOWN {
        objection.evidence += &format!("    ({} more)\n", differences - DIFFERENCES_SHOWN);
    }
    if differences == 0 {
        return None;
    }
    Some(objection)
}

/// The first two words of two lines that differ. A line that has ended has the empty word.
struct Mismatch<'a> {
    words: [&'a [u8]; 2],
    /// Where in each line its first byte that differs is.
    offsets: [usize; 2],
}

fn first_mismatch<'a>(
    expected: &'a [u8],
    found: &'a [u8],
    tolerance: Option<f64>,
) -> Option<Mismatch<'a>> {
    if expected == found {
        return None;
    }
    // Two spaces have an empty word between them, so spacing counts with a tolerance too.
    let words = |line: &'a [u8]| line.split(|&byte| byte == b' ');
    let mut starts = [0, 0];
    for pair in words(expected).zip_longest(words(found)) {
        let (expected, found) = pair.or_default();
        if expected != found && !tolerance.is_some_and(|most| is_within(expected, found, most)) {
            let alike = expected.iter().zip(found).take_while(|(one, other)| one == other).count();
            let offsets = starts.map(|start| start + alike);
            return Some(Mismatch { words: [expected, found], offsets });
        }
        starts = [starts[0] + expected.len() + 1, starts[1] + found.len() + 1];
    }
    None
}

/// Whether two numbers, not both whole, differ by at most `tolerance`, absolute or relative.
fn is_within(expected: &[u8], found: &[u8], tolerance: f64) -> bool {
    if is_whole(expected) && is_whole(found) {
        return false;
    }
    let number = |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok();
    let (Some(expected), Some(found)) = (number(expected), number(found)) else { return false };
    // Without the epsilons, rounding would put 0.500001 further than 1e-6 from 0.5.
    let allowed = (tolerance + 2.0 * f64::EPSILON) * expected.abs().max(1.0);
    expected.is_finite() && (expected - found).abs() <= allowed
}

/// Only a float is ever printed as `-0`.
fn is_whole(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
    word != b"-0" && digits.iter().all(u8::is_ascii_digit)
}

/// A line that differs at `offset`. A long one is shown from a little before that.
fn show(line: Option<&[u8]>, offset: usize) -> String {
    match line {
        None => "(no such line)".into(),
        Some([]) => "(an empty line)".into(),
        Some(line) if offset > WIDTH / 2 => {
            let start = offset - WIDTH / 8;
            // Not in the middle of a UTF-8 character, whose later bytes are 10xxxxxx.
            let inside = line[start..].iter().take(3).take_while(|&byte| byte >> 6 == 0b10).count();
            format!("...{}", clipped(&line[start + inside..]))
        }
        Some(line) => clipped(line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(expected: &str, found: &str, tolerance: Option<f64>) -> bool {
        compare(expected.as_bytes(), found.as_bytes(), tolerance).is_none()
    }

    #[test]
    fn only_trailing_space_is_forgiven() {
        for tolerance in [None, Some(1e-6)] {
            assert!(agree("1\n\n2\n", "1 \r\n\t\r\n2\r\n\r\n", tolerance));
            assert!(agree("1 2", "1\u{a0}2\u{a0}", tolerance));
            for found in [" 1\n\n2", "1\n2", "\n1\n\n2", "1\n\n2\n3", "1 1\n\n2", "1\n0\n2", ""] {
                assert!(!agree("1\n\n2\n", found, tolerance), "{found:?}");
            }
            assert!(!agree("1 2", "1  2", tolerance));
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_spares_whole_numbers() {
        for (expected, found, is_right) in [
            ("0.5", "0.500001", true),
            ("0.5", "0.5000011", false),
            ("x 3000000000.0 1", "x 3000000001 1.0000001", true),
            ("0", "-0", true),
            ("0.0", "1e-7", true),
            ("3000000000", "3000000001", false),
            ("0.5", "NaN", false),
            ("0.5", "inf", false),
            ("inf", "1", false),
            ("0.5 yes", "0.5 YES", false),
        ] {
            assert_eq!(agree(expected, found, Some(1e-6)), is_right, "{expected} and {found}");
        }
    }

    #[test]
    fn only_a_near_float_points_to_the_tolerance() {
        let points = |expected: &str, found: &str| {
            compare(expected.as_bytes(), found.as_bytes(), None)
                .unwrap()
                .clues
                .contains("tolerance")
        };
        assert!(points("7 0.33333333", "7 0.3333333") && points("1\n2.0", "1\n2"));
        assert!(!points("0.33", "0.34") && !points("2", "2.0"));
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        for start in ["7 ", "77", "가"] {
            let [expected, found] = ["right", "wrong"].map(|end| start.repeat(5000) + end);
            let report = compare(expected.as_bytes(), found.as_bytes(), None).unwrap().evidence;
            let shows = |end: &str| report.contains(&format!("{start}{end}"));
            assert!(shows("right") && shows("wrong") && report.len() < 200, "{report}");
            assert!(!report.contains("\\x"), "{report}");
        }
    }
}
