//! Shows where an output first differs from the expected answer.

use crate::terminal::{clipped, BAD, GOOD, WIDTH};
use memchr::{memchr, memchr_iter, memrchr};

pub const NO_LINE: &str = "(no such line)";

/// An index in the expected text, and one in the output.
pub type Places = [usize; 2];

#[derive(Clone, Copy)]
pub enum Difference {
    Token(Places),
    /// All the tokens are right.
    Space(Places),
}

/// The line of each text in which they first differ. The expected text comes first.
pub fn evidence(texts: [&[u8]; 2], difference: Difference) -> String {
    let (places, remark) = match difference {
        Difference::Token(places) => (places, ""),
        Difference::Space(places) => (places, ": only the white space differs (· is a space)"),
    };
    let [(number, mut expected), (found_number, mut found)] = [0, 1].map(|side| {
        let (before, after) = texts[side].split_at(places[side]);
        let start = memrchr(b'\n', before).map_or(0, |end| end + 1);
        let end = before.len() + memchr(b'\n', after).unwrap_or(after.len());
        let line = show(&texts[side][start..end], before.len() - start);
        let number = 1 + memchr_iter(b'\n', before).count();
        (number, if remark.is_empty() || start == end { line } else { line.replace(' ', "·") })
    });
    // Whether this text has ended, before the line that has the other text's token.
    let has_no_line = |side: usize, other: usize| {
        let before = &texts[other][..places[other]];
        let space = &before[before.trim_ascii_end().len()..];
        places[side] == texts[side].len() && (texts[side].is_empty() || space.contains(&b'\n'))
    };
    let mut place = format!("line {number}");
    if has_no_line(1, 0) {
        found = NO_LINE.into();
    } else if has_no_line(0, 1) {
        (place, expected) = (format!("line {found_number}"), NO_LINE.into());
    } else if found_number != number {
        place += &format!(", and line {found_number} of the output");
    }
    format!(
        "    {place}{remark}\n    {GOOD}- expected{GOOD:#} {expected}\n    {BAD}+ got{BAD:#}      {found}\n"
    )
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
