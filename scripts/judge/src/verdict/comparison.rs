//! Compares an output with the expected answer, as Baekjoon does: first the tokens, and then the
//! white space between them.

use super::judgement::Objection;
use crate::problem::Ignored::{self, Case, Spacing};
use crate::terminal::{clipped, BAD, GOOD, WIDTH};

const NO_LINE: &str = "(no such line)";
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

/// A token, and the white space before it. After the end of a text, both are empty.
#[derive(Clone, Copy)]
struct Piece<'a> {
    gap: &'a [u8],
    token: &'a [u8],
    /// Where in the text the gap starts.
    start: usize,
}

/// The first two pieces that differ. The expected one comes first.
enum Difference<'a> {
    Tokens([Piece<'a>; 2]),
    Gaps([Piece<'a>; 2]),
}

impl Comparison<'_> {
    /// The first difference, if there is one.
    pub fn objection(self, expected: &[u8], found: &[u8]) -> Option<Objection> {
        let texts = [expected, found].map(<[u8]>::trim_ascii_end);
        let difference = self.difference(texts)?;
        Some(Objection {
            evidence: evidence(texts, &difference),
            clues: self.hint(texts, &difference),
        })
    }

    /// The first wrong token, or else the first wrong white space.
    fn difference(self, [expected, found]: [&[u8]; 2]) -> Option<Difference<'_>> {
        if expected == found {
            return None;
        }
        let mut wrong_gap = None;
        for (expected, found) in pieces(expected).zip(pieces(found)) {
            if !self.accepts(expected.token, found.token) {
                return Some(Difference::Tokens([expected, found]));
            }
            if expected.token.is_empty() {
                break;
            }
            let must_compare = wrong_gap.is_none() && !self.ignore.contains(&Spacing);
            if must_compare && !accepts_gap(expected.gap, found.gap) {
                wrong_gap = Some(Difference::Gaps([expected, found]));
            }
        }
        wrong_gap
    }

    /// Whether one token may stand for the expected one.
    fn accepts(self, expected: &[u8], found: &[u8]) -> bool {
        expected == found
            || self.ignore.contains(&Case) && expected.eq_ignore_ascii_case(found)
            || self.tolerance.is_some_and(|tolerance| is_within(expected, found, tolerance))
    }

    /// A line that names the setting under which a wrong answer may be right, or nothing.
    fn hint(self, texts: [&[u8]; 2], difference: &Difference) -> String {
        for (ignore, written) in IGNORE_HINTS {
            if (Comparison { ignore, ..self }).difference(texts).is_none() {
                return format!(
                    "    it passes with `ignore = {written}` under [package.metadata.judge]: \
                     set that if the judge allows it\n"
                );
            }
        }
        if let (Difference::Tokens([expected, found]), None) = (difference, self.tolerance) {
            if !is_whole(expected.token) && is_within(expected.token, found.token, USUAL_TOLERANCE)
            {
                return TOLERANCE_HINT.into();
            }
        }
        String::new()
    }
}

/// The pieces of `text`, and then empty ones for ever.
fn pieces(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = text;
    std::iter::repeat_with(move || {
        let start = text.len() - rest.len();
        let (gap, after) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        let length = after.iter().position(u8::is_ascii_whitespace).unwrap_or(after.len());
        rest = &after[length..];
        Piece { gap, token: &after[..length], start }
    })
}

/// Whether the white space `found` may stand for the `expected` white space.
fn accepts_gap(expected: &[u8], found: &[u8]) -> bool {
    if expected == found {
        return true;
    }
    let [expected, found] =
        [expected, found].map(|gap| String::from_utf8_lossy(gap).replace("\r\n", "\n"));
    // A space and a line break are equal.
    let are_equal = |one: &str, other: &str| one.replace('\n', " ") == other.replace('\n', " ");
    // A line may end with one extra space, and it may lack the spaces that the expected one ends with.
    let shortened = found.replace(" \n", "\n");
    let [(expected_ends, expected_indent), (found_ends, found_indent)] =
        [&expected, &shortened].map(|gap| gap.split_at(gap.rfind('\n').map_or(0, |end| end + 1)));
    let bare_ends = expected_ends.replace(' ', "");
    let mut line_ends = expected_ends.lines().zip(found_ends.lines());
    let has_same_lines = bare_ends == found_ends.replace(' ', "")
        && line_ends.all(|(expected, found)| found.len() <= expected.len())
        && expected_indent == found_indent;
    has_same_lines
        || are_equal(&expected, &found)
        || are_equal(&(bare_ends + expected_indent), &shortened)
}

/// The line of each text in which they first differ.
fn evidence(texts: [&[u8]; 2], difference: &Difference) -> String {
    let alike =
        |one: &[u8], other: &[u8]| one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let (places, remark) = match difference {
        Difference::Tokens(pieces @ [expected, found]) => {
            let alike = alike(expected.token, found.token);
            (pieces.map(|piece| piece.start + piece.gap.len() + alike), "")
        }
        Difference::Gaps(pieces @ [expected, found]) => {
            let alike = alike(expected.gap, found.gap);
            (
                pieces.map(|piece| piece.start + alike),
                ": only the white space differs (· is a space)",
            )
        }
    };
    let is_line_break = |byte: &u8| *byte == b'\n';
    let [(number, mut expected), (found_number, mut found)] = [0, 1].map(|side| {
        let (before, after) = texts[side].split_at(places[side]);
        let start = before.iter().rposition(is_line_break).map_or(0, |end| end + 1);
        let end = before.len() + after.iter().position(is_line_break).unwrap_or(after.len());
        let line = texts[side][start..end].strip_suffix(b"\r").unwrap_or(&texts[side][start..end]);
        let line = show(line, before.len() - start);
        let number = 1 + before.iter().filter(|byte| is_line_break(byte)).count();
        (number, if remark.is_empty() || start == end { line } else { line.replace(' ', "·") })
    });
    let mut place = format!("line {number}");
    match difference {
        Difference::Tokens([other, ended]) if has_no_line(texts[1], ended, other) => {
            found = NO_LINE.into()
        }
        Difference::Tokens([ended, other]) if has_no_line(texts[0], ended, other) => {
            (place, expected) = (format!("line {found_number}"), NO_LINE.into());
        }
        _ if found_number != number => place += &format!(", and line {found_number} of the output"),
        _ => {}
    }
    format!(
        "    {place}{remark}\n    {GOOD}- expected{GOOD:#} {expected}\n    {BAD}+ got{BAD:#}      {found}\n"
    )
}

/// Whether `text` has `ended` before the line that has the `other` text's token.
fn has_no_line(text: &[u8], ended: &Piece, other: &Piece) -> bool {
    ended.token.is_empty() && (text.is_empty() || other.gap.contains(&b'\n'))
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
    fn white_space_follows_baekjoons_rules() {
        for (expected, right, wrong) in [
            (
                "1\n2\n",
                &["1 2", "1 \n2", "1 \r\n2\r\n", "1\n2  \t\n\n"][..],
                &["1  \n2", "1\t\n2", "1\t2", "1  2", " 1\n2", "\n1\n2", "1\n 2", "1\n\n2", "12"][..],
            ),
            ("7 2 7\n", &["7\n2\n7\n", "7 \n2 \n7 \n"], &["7 2", "7 2 7 0", "7\u{a0}2 7", ""]),
            ("1\n\n2", &["1 \n \n2", "1  2"], &["1\n2", "1\n  \n2", "1\n0\n2"]),
            // Stars, without and with spaces at the ends of the expected lines.
            ("  *\n ***\n*", &["  * \n *** \n*"], &["  *  \n *** \n*", "*\n***\n*"]),
            ("*   \n**", &["*\n**", "* \n**", "*  \n**", "*    \n**"], &["*     \n**", "*\n **"]),
        ] {
            for tolerance in [None, Some(1e-6)] {
                right
                    .iter()
                    .for_each(|found| assert!(agree(expected, found, tolerance), "{found:?}"));
                wrong
                    .iter()
                    .for_each(|found| assert!(!agree(expected, found, tolerance), "{found:?}"));
            }
        }
    }

    #[test]
    fn the_evidence_is_the_line_of_the_first_difference() {
        let only_space = "only the white space differs (· is a space)";
        for (expected, found, place, lines) in [
            ("a\n*\n**", "a\n*  \n**", format!("line 2: {only_space}"), ["*", "*··"]),
            ("1\n2", "1\n\n2", format!("line 2: {only_space}"), ["2", "(an empty line)"]),
            ("1\n2\n3", "1  2 4", "line 3, and line 1 of the output".into(), ["3", "1  2 4"]),
            ("1 2 3", "1 2\r\n", "line 1".into(), ["1 2 3", "1 2"]),
            ("1\n2", "1", "line 2".into(), ["2", NO_LINE]),
            ("1", "1\r\n2\r\n3", "line 2".into(), [NO_LINE, "2"]),
            ("1", "", "line 1".into(), ["1", NO_LINE]),
        ] {
            let evidence = compare(expected.as_bytes(), found.as_bytes(), None).unwrap().evidence;
            let wanted =
                format!("    {place}\n    - expected {}\n    + got      {}\n", lines[0], lines[1]);
            assert_eq!(anstream::adapter::strip_str(&evidence).to_string(), wanted);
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
        let answers = [" Yes\t1 \r\n\n.5000001", "YES 1\n0.5", "yes  1 0.5"];
        for (found, (ignore, written)) in answers.into_iter().zip(IGNORE_HINTS) {
            assert!(object(&[], found).unwrap().clues.contains(&format!("= {written}`")));
            assert!(object(ignore, found).is_none(), "{found:?}");
        }
        for found in ["Yes1 0.5", "Yes 1", "Yes 1 0.5 0", "Yes\u{a0}1 0.5", "YES 1\n0.6", ""] {
            assert_eq!(object(&[], found).unwrap().clues, "", "{found:?}");
            assert!(object(&[Spacing, Case], found).is_some());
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
