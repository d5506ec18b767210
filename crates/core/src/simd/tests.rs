//! The AVX2 code against its plain twin.

use super::batch::{MARGIN, MOST_WIDE_DIGITS, SPACES, SPAN};
use super::scanner::{find_edges, parse_tokens, parse_wide, scan_row, RowProgress};
use super::{avx2, plain};
use fastrand::Rng;
use std::io::Write;

/// Without AVX2 a test would compare the plain code with itself, so it says that it is skipped.
fn is_skipped() -> bool {
    if !avx2::is_available() {
        // The test runner hides what `eprintln!` prints, but not this.
        std::io::stderr().write_all(b"skipped, because this processor has no AVX2\n").unwrap();
    }
    !avx2::is_available()
}

/// Numbers of up to `longest` digits. About one byte in `rarity` is then replaced at random.
fn random_text(rng: &mut Rng, longest: usize, signed: bool, rarity: usize) -> Vec<u8> {
    let mut text = Vec::new();
    while text.len() < SPAN {
        if signed && rng.bool() {
            text.push(b'-');
        }
        text.extend((0..rng.usize(..=longest)).map(|_| rng.u8(b'0'..=b'9')));
        text.push(b"   \n\r\t\x0c"[rng.usize(..7)]);
    }
    for _ in 0..text.len() / rarity {
        let index = rng.usize(..text.len());
        text[index] = [rng.u8(..), b'-', b'/', b':'][rng.usize(..4)];
    }
    text.truncate([SPAN, rng.usize(..SPAN)][rng.usize(..2)]);
    text
}

fn assert_same_tokens(input: &[u8]) {
    let text = [SPACES.as_bytes(), input, SPACES.as_bytes()].concat();
    let shown = String::from_utf8_lossy(input);

    // Old edges must not change the result.
    let (mut edges, mut plain_edges) = (vec![u16::MAX; text.len()], vec![0; text.len()]);
    let count = find_edges(&text[MARGIN..], &mut edges);
    assert_eq!(count, plain::find_edges(&text[MARGIN..], &mut plain_edges), "{shown}");
    assert_eq!(edges[..2 * count], plain_edges[..2 * count], "{shown}");

    let (mut numbers, mut plain_numbers) = (Vec::new(), Vec::new());
    parse_tokens(&text, &mut edges, count, &mut numbers);
    plain::parse_tokens(&text, &edges, count, &mut plain_numbers);
    assert_eq!(numbers, plain_numbers, "{shown}");

    for token in edges[..2 * count].chunks(2) {
        let text = &text[..MARGIN + usize::from(token[1])];
        let length = MOST_WIDE_DIGITS.min(usize::from(token[1] - token[0]));
        assert_eq!(parse_wide(text, length), plain::parse_wide(text, length), "{shown}");
    }
}

#[test]
fn both_find_and_parse_the_same_tokens() {
    if is_skipped() {
        return;
    }
    let mut rng = Rng::with_seed(17);
    for longest in (1..=42).cycle().take(1500) {
        let signed = rng.bool();
        assert_same_tokens(&random_text(&mut rng, longest, signed, 50));
    }
    for densest in ["1 ", " 1"] {
        assert_same_tokens(densest.repeat(SPAN / 2).as_bytes());
    }
    for limit in [i64::MIN.into(), i64::MAX.into(), i128::from(u64::MAX)] {
        assert_same_tokens(format!("{} {limit} {} ", limit - 1, limit + 1).as_bytes());
    }
}

#[test]
fn both_read_the_same_row() {
    if is_skipped() {
        return;
    }
    let mut rng = Rng::with_seed(14500);
    for longest in (1..=5).cycle().take(2000) {
        let text = random_text(&mut rng, longest, false, 1000);
        let length = [rng.usize(..40), rng.usize(..1000)][rng.usize(..2)];
        let (mut row, mut plain_row) = (vec![0; length], vec![0; length]);
        let progress = scan_row(&text, &mut row);
        assert_eq!(progress, plain::continue_row(&text, &mut plain_row, RowProgress::default()));
        assert_eq!(row[..progress.count], plain_row[..progress.count]);
    }
}
