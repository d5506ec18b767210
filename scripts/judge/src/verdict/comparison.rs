//! Compares an output with the expected answer: line by line, or token by token.

use super::judgement::Objection;
use crate::problem::Ignored::{self, Case, Spacing};
use crate::terminal::{clipped, BAD, GOOD, WIDTH};
use itertools::{Either, Itertools};

const DIFFERENCES_SHOWN: usize = 3;
/// A float that is off by no more than this is probably right.
const USUAL_TOLERANCE: f64 = 1e-6;
const TOLERANCE_HINT: &str = "    that is within 1e-6: if the problem allows it, set \
                              `tolerance = 1e-6` under [package.metadata.judge]\n";
/// The values of `ignore` that a hint may suggest, and how each is written.
const IGNORE_HINTS: [(&[Ignored], &str); 3] = [
    (&[Spacing], r#"["spacing"]"#),
    (&[Case], r#"["case"]"#),
    (&[Spacing, Case], r#"["spacing", "case"]"#),
];

/// The rules of a comparison.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub tolerance: Option<f64>,
    pub ignore: &'a [Ignored],
}

/// Two lines that differ, or two tokens if spacing is ignored. The expected one comes first.
struct Difference<'a> {
    /// Counted from 1.
    number: usize,
    /// `None` after the end of a text.
    pieces: [Option<&'a [u8]>; 2],
    mismatch: Mismatch<'a>,
}

/// The first two words of two lines that differ. A line that has ended has the empty word.
#[derive(Default)]
struct Mismatch<'a> {
    words: [&'a [u8]; 2],
    /// Where in each line its first byte that differs is.
    offsets: [usize; 2],
}

impl<'a> Comparison<'a> {
    /// The first differences, if there are any.
    pub fn objection(self, expected: &'a [u8], found: &'a [u8]) -> Option<Objection> {
        let mut differences = self.differences(expected, found).peekable();
        let clues = self.hint(expected, found, &differences.peek()?.mismatch);
        let unit = if self.ignore.contains(&Spacing) { "token" } else { "line" };
        let mut evidence = String::new();
        for Difference { number, pieces, mismatch } in differences.by_ref().take(DIFFERENCES_SHOWN)
        {
            let [expected, found] = [0, 1].map(|side| match pieces[side] {
                Some(piece) => show(piece, mismatch.offsets[side]),
                None => format!("(no such {unit})"),
            });
            evidence += &format!("    {unit} {number}\n");
            evidence += &format!("    {GOOD}- expected{GOOD:#} {expected}\n");
            evidence += &format!("    {BAD}+ got{BAD:#}      {found}\n");
        }
        if let more @ 1.. = differences.count() {
            evidence += &format!("    ({more} more)\n");
        }
        Some(Objection { evidence, clues })
    }

    /// A line that names the setting under which a wrong answer may be right, or nothing.
    fn hint(self, expected: &[u8], found: &[u8], first: &Mismatch) -> String {
        for (ignore, written) in IGNORE_HINTS {
            if (Comparison { ignore, ..self }).differences(expected, found).next().is_none() {
                return format!(
                    "    it passes with `ignore = {written}` under [package.metadata.judge]: \
                     set that if the judge allows it\n"
                );
            }
        }
        let [expected, found] = first.words;
        let is_near = !is_whole(expected) && is_within(expected, found, USUAL_TOLERANCE);
        if is_near && self.tolerance.is_none() {
            return TOLERANCE_HINT.into();
        }
        String::new()
    }

    /// Lines or tokens are compared by position. They are not aligned as `diff` would align them.
    fn differences(
        self,
        expected: &'a [u8],
        found: &'a [u8],
    ) -> impl Iterator<Item = Difference<'a>> {
        let pairs = self.pieces(expected).zip_longest(self.pieces(found));
        (1..).zip(pairs).filter_map(move |(number, pair)| {
            let pieces: [_; 2] = pair.left_and_right().into();
            let mismatch = match pieces {
                [Some(expected), Some(found)] => self.first_mismatch(expected, found)?,
                _ => Mismatch::default(),
            };
            Some(Difference { number, pieces, mismatch })
        })
    }

    /// The lines of `text`, or its tokens if spacing is ignored.
    fn pieces(self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        if self.ignore.contains(&Spacing) {
            Either::Left(text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()))
        } else {
            Either::Right(lines(text))
        }
    }

    fn first_mismatch(self, expected: &'a [u8], found: &'a [u8]) -> Option<Mismatch<'a>> {
        if expected == found {
            return None;
        }
        // Two spaces have an empty word between them, so spacing counts with a tolerance too.
        let words = |line: &'a [u8]| line.split(|&byte| byte == b' ');
        let mut starts = [0, 0];
        for pair in words(expected).zip_longest(words(found)) {
            let (expected, found) = pair.or_default();
            if !self.accepts(expected, found) {
                let alike = expected.iter().zip(found).take_while(|(a, b)| a == b).count();
                let offsets = starts.map(|start| start + alike);
                return Some(Mismatch { words: [expected, found], offsets });
            }
            starts = [starts[0] + expected.len() + 1, starts[1] + found.len() + 1];
        }
        None
    }

    /// Whether one word may stand for the expected one.
    fn accepts(self, expected: &[u8], found: &[u8]) -> bool {
        expected == found
            || self.ignore.contains(&Case) && expected.eq_ignore_ascii_case(found)
            || self.tolerance.is_some_and(|tolerance| is_within(expected, found, tolerance))
    }
}

/// The lines of `text`. As on the judge, trailing spaces and trailing blank lines do not count.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// `text` without what the comparison always ignores. It has no last line break.
pub fn trimmed(text: &[u8]) -> Vec<u8> {
    lines(text).collect_vec().join(&b'\n')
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
fn show(line: &[u8], offset: usize) -> String {
    match line {
        [] => "(an empty line)".into(),
        _ if offset > WIDTH / 2 => {
            let start = offset - WIDTH / 8;
            // Not in the middle of a UTF-8 character, whose later bytes are 10xxxxxx.
            let inside = line[start..].iter().take(3).take_while(|&byte| byte >> 6 == 0b10).count();
            format!("...{}", clipped(&line[start + inside..]))
        }
        _ => clipped(line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare(expected: &[u8], found: &[u8], tolerance: Option<f64>) -> Option<Objection> {
        Comparison { tolerance, ignore: &[] }.objection(expected, found)
    }

    fn agree(expected: &str, found: &str, tolerance: Option<f64>) -> bool {
        compare(expected.as_bytes(), found.as_bytes(), tolerance).is_none()
    }

    #[test]
    fn only_trailing_space_is_forgiven() {
        for tolerance in [None, Some(1e-6)] {
            assert!(agree("1\n\n2\n", "1 \r\n\t\r\n2\r\n\r\n", tolerance));
            assert!(!agree("1 2", "1\u{a0}2", tolerance) && !agree("1", "1\u{a0}", tolerance));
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
    fn the_hint_names_the_least_that_must_be_ignored() {
        let object = |ignore, found: &'static str| {
            Comparison { tolerance: Some(1e-6), ignore }
                .objection(b"Yes 1\n0.5\n", found.as_bytes())
        };
        let answers = [" Yes\t1 \r\n\n.5000001", "YES 1\n0.5", "yes\n1 0.5"];
        for (found, (ignore, written)) in answers.into_iter().zip(IGNORE_HINTS) {
            assert!(object(&[], found).unwrap().clues.contains(&format!("= {written}`")));
            assert!(object(ignore, found).is_none(), "{found:?}");
        }
        for found in ["Yes1 0.5", "Yes 1", "Yes 1 0.5 0", "Yes\u{a0}1 0.5", "YES 1\n0.6", ""] {
            assert_eq!(object(&[], found).unwrap().clues, "", "{found:?}");
            assert!(object(&[Spacing, Case], found).unwrap().evidence.starts_with("    token "));
        }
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
