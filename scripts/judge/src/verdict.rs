//! What a judge would say of one run.

use crate::problem::Limits;
use crate::program::{Ending, Program, Run};
use crate::terminal::{clipped, excerpt, size, BAD, GOOD, UNSURE, WIDTH};
use itertools::Itertools;
use std::fmt;

const DIFFERENCES_SHOWN: usize = 3;
const LINES_SHOWN: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    Wrong,
    Crashed,
    TooSlow,
    TooBig,
    /// A textbook version refused the input as too large.
    Skipped,
    /// It answered, and there is nothing to compare with.
    Unknown,
}

impl Verdict {
    pub fn failed(self) -> bool {
        !matches!(self, Verdict::Right | Verdict::Skipped | Verdict::Unknown)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (style, word) = match self {
            Verdict::Right => (GOOD, "right"),
            Verdict::Wrong => (BAD, "wrong"),
            Verdict::Crashed => (BAD, "crashed"),
            Verdict::TooSlow => (BAD, "too slow"),
            Verdict::TooBig => (BAD, "too big"),
            Verdict::Skipped => (UNSURE, "skipped"),
            Verdict::Unknown => (UNSURE, "-"),
        };
        write!(formatter, "{style}{word:width$}{style:#}", width = formatter.width().unwrap_or(0))
    }
}

pub struct Judged {
    pub run: Run,
    pub verdict: Verdict,
    /// Indented lines that say more, or nothing.
    pub details: String,
}

impl Judged {
    /// The verdict and its details, as the cause of an error.
    pub fn cause(&self) -> anyhow::Error {
        anyhow::anyhow!("{}\n{}", self.verdict, self.details.trim_end())
    }
}

pub fn judge(run: Run, expected: Option<&str>, program: &Program, limits: Limits) -> Judged {
    let note = |text: String| format!("    {text}\n");
    let (verdict, details) = match &run.ending {
        Ending::TimedOut(seconds) => (Verdict::TooSlow, note(format!("stopped after {seconds} s"))),
        Ending::Flooded(bytes) => {
            (Verdict::Wrong, note(format!("stopped after printing over {}", size(*bytes))))
        }
        Ending::Failed { code: Some(2), .. }
            if program.is_textbook && run.stderr.contains("too large") =>
        {
            (Verdict::Skipped, excerpt(&run.stderr, 1))
        }
        Ending::Failed { status, .. } if run.stderr.is_empty() => {
            (Verdict::Crashed, note(status.clone()))
        }
        Ending::Failed { status, .. } => (
            Verdict::Crashed,
            note(format!("{status}, and on standard error:")) + &excerpt(&run.stderr, LINES_SHOWN),
        ),
        Ending::Answered if run.memory > Some(u64::from(limits.memory_limit) << 20) => {
            (Verdict::TooBig, note(format!("the limit is {} MB", limits.memory_limit)))
        }
        Ending::Answered => match expected.map(|expected| difference(expected, &run.stdout)) {
            None => (Verdict::Unknown, excerpt(&run.stdout, 2 * LINES_SHOWN)),
            Some(difference) if difference.is_empty() => (Verdict::Right, difference),
            Some(difference) => (Verdict::Wrong, difference),
        },
    };
    Judged { run, verdict, details }
}

/// The lines as the judge compares them: without trailing spaces or trailing blank lines.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}

/// The first lines that differ, or nothing. Answers are compared by position, not aligned.
fn difference(expected: &str, found: &str) -> String {
    let pairs = lines(expected).zip_longest(lines(found)).map(|pair| pair.left_and_right());
    let mut differing = (1..).zip(pairs).filter(|(_, (expected, found))| expected != found);
    let mut report = String::new();
    for (number, (expected, found)) in differing.by_ref().take(DIFFERENCES_SHOWN) {
        // In a long line, start near the first character that differs.
        let alike = expected.zip(found).map_or(0, |(one, other)| {
            one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count()
        });
        let skipped = if alike > WIDTH / 2 { alike - WIDTH / 8 } else { 0 };
        let show = |line: Option<&str>| match line {
            None => "(no such line)".into(),
            Some("") => "(an empty line)".into(),
            Some(line) if skipped > 0 => {
                format!("...{}", clipped(&String::from_iter(line.chars().skip(skipped))))
            }
            Some(line) => clipped(line),
        };
        report += &format!(
            "    line {number}\n    {GOOD}- expected{GOOD:#} {}\n    {BAD}+ got{BAD:#}      {}\n",
            show(expected),
            show(found)
        );
    }
    match differing.count() {
        0 => report,
        more => format!("{report}    ({more} more)\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trailing_space_is_forgiven() {
        assert_eq!(difference("1\n\n2\n", "1 \r\n\t\r\n2\r\n\r\n"), "");
        for found in [" 1\n\n2", "1\n2", "\n1\n\n2", "1\n\n2\n3", ""] {
            assert_ne!(difference("1\n\n2\n", found), "", "{found:?}");
        }
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let report = difference(&("7 ".repeat(5000) + "right"), &("7 ".repeat(5000) + "wrong"));
        assert!(
            report.contains("7 right") && report.contains("7 wrong") && report.len() < 200,
            "{report}"
        );
    }
}
