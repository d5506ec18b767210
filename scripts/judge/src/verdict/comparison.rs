//! Compares an output with the expected answer, as Baekjoon does.
//!
//! An answer may have 80 MB, and this crate is not optimised. So the loops over bytes use indices,
//! which are many times faster than iterators there.

use super::difference::{evidence, Difference, Places};
use super::judgement::{Objection, Verdict};
use crate::files::without_crlf;
use crate::problem::Ignored::{self, Case, Spacing};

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
/// The common start of two texts is first compared in blocks of this many bytes.
const BLOCK: usize = 4096;

/// The rules of a comparison.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub tolerance: Option<f64>,
    pub ignore: &'a [Ignored],
}

/// How white space may differ. The judge's two exceptions do not combine, so one of them must
/// hold for the whole answer.
#[derive(Clone, Copy)]
enum Leeway {
    /// A line may end with one extra space, or lack the spaces that the expected one ends with.
    LineEnds,
    /// A space and a line break are equal.
    Breaks,
    /// Any white space is equal to any other. Only the tokens count.
    All,
}

impl Comparison<'_> {
    /// The first difference, if there is one.
    pub fn objection(self, expected: &[u8], found: &[u8]) -> Option<Objection> {
        let texts = [expected, found].map(|text| without_crlf(text.into()));
        let texts = [texts[0].trim_ascii_end(), texts[1].trim_ascii_end()];
        let difference = self.difference(texts)?;
        let (evidence, clues) = (evidence(texts, difference), self.hint(texts, difference));
        Some(Objection { verdict: Verdict::Wrong, evidence, clues })
    }

    /// The first wrong token, or else the first wrong white space.
    fn difference(self, texts: [&[u8]; 2]) -> Option<Difference> {
        let blocks = texts[0].chunks_exact(BLOCK).zip(texts[1].chunks_exact(BLOCK));
        let start = [BLOCK * blocks.take_while(|(one, other)| one == other).count(); 2];
        if self.ignore.contains(&Spacing) {
            return self.mismatch(texts, start, Leeway::All).map(Difference::Token);
        }
        let in_line_ends = self.mismatch(texts, start, Leeway::LineEnds)?;
        let in_breaks = self.mismatch(texts, start, Leeway::Breaks)?;
        if let Some(places) = self.mismatch(texts, in_line_ends.max(in_breaks), Leeway::All) {
            return Some(Difference::Token(places));
        }
        // The rule that holds for more tokens is the one that the program meant.
        let breaks_hold_longer = in_breaks[0] > after_space(texts[0], in_line_ends[0]);
        Some(Difference::Space(if breaks_hold_longer { in_breaks } else { in_line_ends }))
    }

    /// The first places from `start` on at which the texts differ by more than these rules allow.
    fn mismatch(self, texts: [&[u8]; 2], start: Places, leeway: Leeway) -> Option<Places> {
        let ([expected, found], [mut i, mut j]) = (texts, start);
        let (expected_end, found_end) = (expected.len(), found.len());
        loop {
            while i < expected_end && j < found_end && expected[i] == found[j] {
                i += 1;
                j += 1;
            }
            if i == expected_end && j == found_end {
                return None;
            }
            [i, j] = match leeway.step(texts, [i, j]) {
                Some(next) => next,
                None => match self.step_over_tokens(texts, [i, j]) {
                    Some(next) => next,
                    None => return Some([i, j]),
                },
            };
        }
    }

    /// The ends of the tokens at these `places`, if they differ in a way that is allowed.
    fn step_over_tokens(self, texts: [&[u8]; 2], places: Places) -> Option<Places> {
        let (expected_end, expected) = token_at(texts[0], places[0]);
        let (found_end, found) = token_at(texts[1], places[1]);
        // If both places are at the end of a token, it is the white space that differs.
        let is_in_token = expected_end > places[0] || found_end > places[1];
        let is_allowed = self.ignore.contains(&Case) && expected.eq_ignore_ascii_case(found)
            || self.tolerance.is_some_and(|tolerance| is_within(expected, found, tolerance));
        (is_in_token && is_allowed).then_some([expected_end, found_end])
    }

    /// A line that names the setting under which a wrong answer may be right, or nothing.
    fn hint(self, texts: [&[u8]; 2], difference: Difference) -> String {
        if let Difference::Token(places) = difference {
            let [expected, found] = [0, 1].map(|side| token_at(texts[side], places[side]).1);
            let is_near = !is_whole(expected) && is_within(expected, found, USUAL_TOLERANCE);
            if is_near && self.tolerance.is_none() {
                return TOLERANCE_HINT.into();
            }
            if !expected.eq_ignore_ascii_case(found) {
                return String::new();
            }
        }
        for (ignore, written) in IGNORE_HINTS {
            if (Comparison { ignore, ..self }).difference(texts).is_none() {
                return format!(
                    "    it passes with `ignore = {written}` under [package.metadata.judge]: \
                     set that if the judge allows it\n"
                );
            }
        }
        String::new()
    }
}

impl Leeway {
    /// The texts differ at `i` and `j`. Gives the places to go on from, if this rule allows that.
    fn step(self, [expected, found]: [&[u8]; 2], [i, j]: Places) -> Option<Places> {
        match (self, byte_at(expected, i), byte_at(found, j)) {
            (Leeway::Breaks, b' ' | b'\n', b' ' | b'\n') => Some([i + 1, j + 1]),
            (Leeway::LineEnds, b'\n', b' ') if byte_at(found, j + 1) == b'\n' => Some([i, j + 1]),
            (Leeway::LineEnds, b' ', b'\n') => {
                let mut end = i;
                while byte_at(expected, end) == b' ' {
                    end += 1;
                }
                (byte_at(expected, end) == b'\n').then_some([end, j])
            }
            (Leeway::All, ..) if is_between_tokens(expected, i) && is_between_tokens(found, j) => {
                let next = [after_space(expected, i), after_space(found, j)];
                (next[0] > i || next[1] > j).then_some(next)
            }
            _ => None,
        }
    }
}

/// The byte at `place`, or 0 after the end.
fn byte_at(text: &[u8], place: usize) -> u8 {
    if place < text.len() {
        text[place]
    } else {
        0
    }
}

fn is_between_tokens(text: &[u8], place: usize) -> bool {
    place == 0
        || place == text.len()
        || text[place].is_ascii_whitespace()
        || text[place - 1].is_ascii_whitespace()
}

fn after_space(text: &[u8], mut place: usize) -> usize {
    while byte_at(text, place).is_ascii_whitespace() {
        place += 1;
    }
    place
}

/// The end of the token that is around `place` or ends there, and that token. It may be empty.
fn token_at(text: &[u8], place: usize) -> (usize, &[u8]) {
    let (mut start, mut end) = (place, place);
    while start > 0 && !text[start - 1].is_ascii_whitespace() {
        start -= 1;
    }
    while end < text.len() && !text[end].is_ascii_whitespace() {
        end += 1;
    }
    (end, &text[start..end])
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::difference::NO_LINE;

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
            ("7 2 7\n", &["7\n2\n7\n", "7\n2 7 \n"], &["7 2", "7 2 7 0", "7\u{a0}2 7", ""]),
            // The two exceptions do not combine.
            ("1 2\n3\n", &["1 2 \n3", "1\n2 3"], &["1 \n2\n3", "1\n2 \n3"]),
            ("1 \n2", &["1\n2"], &["1 2"]),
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
    fn with_no_space_at_the_end_of_an_expected_line_it_agrees_with_the_rule_as_a_judge_writes_it() {
        let mut rng = fastrand::Rng::with_seed(36);
        let mut text = || {
            String::from_iter(
                (0..rng.usize(..7))
                    .filter_map(|_| rng.choice("a  \n\n".chars().collect::<Vec<_>>())),
            )
        };
        for _ in 0..20_000 {
            let (expected, found) = (text(), text());
            let (one, other) = (expected.trim_end(), found.trim_end());
            let is_right = one.replace('\n', " ") == other.replace('\n', " ")
                || one == other.replace(" \n", "\n");
            if !one.contains(" \n") {
                assert_eq!(agree(&expected, &found, None), is_right, "{expected:?} {found:?}");
            }
            let has_same_tokens = one.split_whitespace().eq(other.split_whitespace());
            let evidence = compare(one.as_bytes(), other.as_bytes(), None).map(|it| it.evidence);
            assert!(evidence.is_none_or(|it| it.contains("only the white") == has_same_tokens));
            let loose = Comparison { tolerance: None, ignore: &[Spacing] };
            assert_eq!(
                loose.objection(one.as_bytes(), other.as_bytes()).is_none(),
                has_same_tokens
            );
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
