//! The reader as a submitted file has it, whatever pieces its input comes in.

mod pieces;

use boj_core::{Alphabet, Input, Integer};
use fastrand::Rng;
use pieces::Pieces;
use std::io::Read;

/// What `read` makes of `text`. It must make the same of it on every path through the reader.
///
/// The first read of an `Input` is careful, the second fills a batch, and later ones find their
/// token ready. So `text` is also read after one, two and three other numbers.
fn on_every_path<T: PartialEq>(
    text: impl AsRef<[u8]>,
    read: impl Fn(&mut Input) -> boj_core::Result<T>,
) -> Result<T, String> {
    let text = text.as_ref();
    let outcome = |input: &mut Input| read(input).map_err(|error| error.to_string());
    let plain = outcome(&mut Input::new(Pieces(text, 1)));
    assert!(outcome(&mut Input::new(text)) == plain, "{}", text.escape_ascii());
    for count in 1..=3 {
        // A shortcut takes only a token that enough white space follows.
        let longer = ["0 ".repeat(count).as_bytes(), text, &[b'\n'; 64]].concat();
        let mut input = Input::new(&longer[..]);
        input.numbers::<u8>(count).unwrap();
        assert!(outcome(&mut input) == plain, "after {count}: {}", text.escape_ascii());
    }
    plain
}

fn number<T: Integer>(text: &str) -> Result<T, String> {
    on_every_path(text, |input| input.number())
}

#[test]
fn numbers_reach_the_ends_of_their_types_and_no_further() {
    assert_eq!(number::<i8>("-128"), Ok(-128));
    assert_eq!(number::<i8>("+127"), Ok(127));
    assert_eq!(
        number::<i8>("-129").unwrap_err(),
        "expected a number from -128 to 127, found '-129'"
    );
    assert!(number::<i8>("128").unwrap_err().ends_with("found '128', which is too large"));
    assert_eq!(number(&i128::MIN.to_string()), Ok(i128::MIN));
    assert_eq!(number(&u128::MAX.to_string()), Ok(u128::MAX));
    assert!(number::<u32>("4294967301").is_err());
    assert!(number::<u64>("-1").is_err());
}

#[test]
fn leading_zeros_may_outgrow_the_window() {
    for zeros in (0..90).chain([300_000]) {
        let zeros = "0".repeat(zeros);
        assert_eq!(number(&format!("-{zeros}{}", i128::MAX)), Ok(-i128::MAX));
        assert_eq!(number(&format!("{zeros}{} ", u128::MAX)), Ok(u128::MAX));
        assert_eq!(number(&format!("{zeros}0")), Ok(0));
    }
}

#[test]
fn a_number_is_a_whole_word() {
    for word in ["-", "+", "--1", "1-", "1.5", "1e3", "0x10", "1,000", "１"] {
        assert_eq!(
            number::<i32>(word).unwrap_err().split("found ").nth(1),
            Some(&*format!("'{word}'"))
        );
    }
    assert!(number::<i32>(" \r\n").unwrap_err().ends_with("found the end of the input"));
}

#[test]
fn an_error_quotes_little_and_escapes_it() {
    assert!(number::<u8>("\x1b[2J\0").unwrap_err().ends_with(r"found '\u{1b}[2J\0'"));
    assert!(number::<u8>(&"가".repeat(9999))
        .unwrap_err()
        .ends_with(&format!("'{}...'", "가".repeat(24))));
    assert!(Input::new(std::io::repeat(b'9')).number::<u64>().unwrap_err().to_string().len() < 120);
}

#[test]
fn words_and_lines_keep_what_is_theirs() {
    let long = "w".repeat(300_000);
    let text = format!("2 \r\n a, b\r\n\r{long} 한글;\nlast");
    for piece in [1, 7, usize::MAX] {
        let mut input = Input::new(Pieces(text.as_bytes(), piece));
        assert_eq!(input.number::<u8>().unwrap(), 2);
        assert!(!input.at_end().unwrap());
        assert_eq!(input.line().unwrap(), " a, b");
        assert_eq!(input.line().unwrap(), "");
        assert_eq!(input.word().unwrap(), long);
        assert_eq!(input.word().unwrap(), "한글;");
        assert_eq!(input.line().unwrap(), "last");
        assert!(input.at_end().unwrap());
        assert_eq!(
            input.line().unwrap_err().to_string(),
            "expected a line, found the end of the input"
        );
    }
}

#[test]
fn lines_counts_every_line_that_a_person_sees() {
    for (text, expected) in [
        ("1", &[][..]),
        ("1 \r\n", &[]),
        ("1\n\n", &[""]),
        ("1\na\n   ", &["a", "   "]),
        ("1 a b \r\n\r\n\t\rc\n", &["a b ", "", "\t", "c"]),
    ] {
        for piece in [1, usize::MAX] {
            let mut input = Input::new(Pieces(text.as_bytes(), piece));
            assert_eq!(input.number::<u8>().unwrap(), 1);
            assert_eq!(input.lines().unwrap(), expected, "{text:?}");
        }
    }
    assert_eq!(Input::new("\n a\n".as_bytes()).lines().unwrap(), ["", " a"]);
    assert!(Input::new(std::io::empty()).lines().unwrap().is_empty());
    assert!(Input::new("a\n\u{a0}\n".as_bytes()).lines().is_err());
}

#[test]
fn a_word_with_invisible_characters_is_refused() {
    for bytes in ["\u{feff}a".as_bytes(), "a\u{a0}b".as_bytes(), b"\xb0\xa1"] {
        assert!(on_every_path(bytes, |input| input.bytes().map(Vec::from)).is_err());
        assert!(on_every_path(bytes, |input| input.word_chars()).is_err());
        let error = on_every_path(bytes, |input| input.word()).unwrap_err();
        assert!(error.contains("visible UTF-8 text"));
    }
}

#[test]
fn exactly_the_invisible_characters_are_refused_in_a_batch() {
    let characters = '\u{80}'..='\u{ffff}';
    let text = String::from_iter(characters.clone().flat_map(|character| [character, ' ']));
    let mut refused = Vec::new();
    let mut rest = text.as_str();
    let mut input = Input::new(rest.as_bytes());
    for character in characters {
        rest = &rest[character.len_utf8() + 1..];
        match input.word_chars() {
            Ok(word) => assert_eq!(word, [character]),
            Err(_) => {
                refused.push(u32::from(character));
                input = Input::new(rest.as_bytes());
            }
        }
    }
    let expected = [0xa0, 0x2007, 0x200b, 0x200c, 0x200d, 0x202f, 0x2060, 0x3000, 0xfeff, 0xfffd];
    assert_eq!(refused, expected);
}

/// Reads `rows` of `length` on the bulk path and with its plain twin, which must agree on
/// every value, on any error, and on where they stop.
fn assert_twins(text: &[u8], piece: usize, rows: usize, length: usize, lowest: u16) {
    let read = |bulk: bool| {
        let (mut input, mut values) = (Input::new(Pieces(text, piece)), vec![0; rows * length]);
        for row in values.chunks_mut(length) {
            if bulk {
                input.number_row(row, lowest..=5000, "a value")?;
            } else {
                for value in row {
                    *value = input.number_in(lowest..=5000, "a value")?;
                }
            }
        }
        boj_core::Result::Ok((values, input.word().ok()))
    };
    let [bulk, plain] = [true, false].map(|bulk| read(bulk).map_err(|error| error.to_string()));
    assert_eq!(bulk, plain, "{}", String::from_utf8_lossy(text));
}

#[test]
fn every_length_of_number_crosses_every_register_and_window_edge() {
    for word in ["7", "42", "999", "1000", "0042", "00042", "000000042", "5001", "65578"] {
        // The word takes each place in two blocks, and then each around the end of a read.
        for place in (8..80).chain(4096 - 48..4096 + 12) {
            let mut text = "1 ".repeat(place / 2) + &" ".repeat(place % 2);
            text += &format!("{word} {}", "23 456 7 ".repeat(20));
            for after in [0, 1, 40] {
                assert_twins(text.as_bytes(), 4096, 1, place / 2 + 1 + after, 0);
            }
        }
    }
}

#[test]
fn a_row_is_held_to_both_ends_of_its_range() {
    let ends = [0, 1, 7, 8, 9999, u16::MAX];
    for (low, high) in ends.iter().flat_map(|&low| ends.map(|high| (low, high))) {
        for number in ends {
            let text = format!("0 {}", format!("{number} ").repeat(50));
            let mut input = Input::new(text.as_bytes());
            input.size_in(0..=0, "a start").unwrap();
            let outcome = input.number_row(&mut [0; 40], low..=high, "a value");
            assert_eq!(outcome.is_ok(), low <= number && number <= high, "{low} {number} {high}");
        }
    }
}

#[test]
fn every_byte_is_judged_alike_in_every_place() {
    for byte in 0..=255 {
        for place in 10..80 {
            let mut text = "12 345 6 1000 ".repeat(12).into_bytes();
            text[place] = byte;
            assert_twins(&text, usize::MAX, 1, 40, 0);
        }
    }
}

#[test]
fn random_rows_are_read_alike() {
    let mut rng = Rng::with_seed(32);
    for _ in 0..3000 {
        let (rows, length) = (rng.usize(1..6), rng.usize(1..90));
        let (digits, gaps) = (rng.u32(1..=4), [1, 3, 7][rng.usize(..3)]);
        let mut text = String::new();
        for _ in 0..rows * length + rng.usize(..40) - rng.usize(..2) {
            let top = 10u16.pow(rng.u32(1..=digits)).min(5000);
            text += &rng.u16(..top).to_string();
            text += [" ", "\n", "\r\n", "\t", "  ", "\x0c", &" ".repeat(70)][rng.usize(..gaps)];
        }
        let piece = [usize::MAX, rng.usize(1..300)][rng.usize(..2)];
        assert_twins(text.as_bytes(), piece, rows, length, u16::from(rng.u8(..8) == 0));
    }
}

/// Reads `text` by a list of `kinds`, going on after each error, and tells all that it met.
fn transcript(text: &[u8], piece: usize, kinds: &[u8]) -> Vec<String> {
    let mut input = Input::new(Pieces(text, piece));
    let mut read = |kind: u8| {
        Ok(match kind {
            0 => input.number::<i64>()?.to_string(),
            1 => input.number::<u64>()?.to_string(),
            2 => input.number_in(-99..=9999, "a value")?.to_string(),
            3 => input.number::<i128>()?.to_string(),
            4 => String::from_utf8(input.bytes()?.into())?,
            5 => input.at_end()?.to_string(),
            6 => input.line()?,
            7 => input.value::<f64>()?.to_string(),
            8 => input.value::<char>()?.to_string(),
            9 => input.number::<u128>()?.to_string(),
            10 => input.size_in(0..=99_999, "a size")?.to_string(),
            // This stops inside a token.
            11 => format!("{:?}", input.grid_of(1, 2, &Alphabet::new("a cell", Some))?),
            _ => {
                let mut row = [0; 3];
                input.number_row(&mut row, 0..=60_000, "a value")?;
                format!("{row:?}")
            }
        })
    };
    let mut told = Vec::new();
    for &kind in kinds {
        let outcome: boj_core::Result<String> = read(kind);
        told.push(outcome.unwrap_or_else(|error| format!("{error}, then {:?}", read(4).ok())));
    }
    told
}

/// Input that comes a byte at a time never has a whole token ready, so it is read the plain way.
fn assert_quick_is_plain(text: &[u8], piece: usize, kinds: &[u8]) {
    let shown = String::from_utf8_lossy(text);
    assert_eq!(transcript(text, piece, kinds), transcript(text, 1, kinds), "{shown:?} {kinds:?}");
}

#[test]
fn numbers_of_every_length_are_what_parse_makes_of_them() {
    let mut rng = Rng::with_seed(19);
    let mut words = Vec::new();
    for _ in 0..100_000 {
        let digits = String::from_iter((0..rng.usize(1..=21)).map(|_| rng.digit(10)));
        words.push(["", "-", ""][rng.usize(..3)].to_string() + &digits);
    }
    for end in [i64::MIN, i64::MAX] {
        words.extend((-1..=1).map(|step| (i128::from(end) + step).to_string()));
    }
    let text =
        String::from_iter(words.iter().flat_map(|word| [word, [" ", "\r\n"][rng.usize(..2)]]));
    let mut input = Input::new(text.as_bytes());
    for word in &words {
        let number = input.number::<i64>().ok();
        assert_eq!(number, word.parse().ok());
        if number.is_none() {
            assert_eq!(input.bytes().unwrap(), word.as_bytes());
        }
    }
}

#[test]
fn every_byte_in_a_number_or_a_word_is_judged_alike() {
    for byte in 0..=255 {
        for place in 0..70 {
            let mut text =
                b" 1 -22 333333 -44444444444444444 5555555555555555555 6 -7 88 999 0 1234 5"
                    .to_vec();
            text[place] = byte;
            for kind in [0, 1, 3, 4, 7] {
                assert_quick_is_plain(&text, usize::MAX, &[kind; 14]);
            }
        }
    }
}

#[test]
fn random_mixtures_are_read_alike() {
    let mut rng = Rng::with_seed(64);
    for _ in 0..2000 {
        let mut text = String::new();
        for _ in 0..rng.usize(..40) {
            text += ["", "", "", "", "-", "+", "a", "가", "0", ".", "\u{a0}"][rng.usize(..11)];
            let longest = [3, 3, 9, 21, 40, 70][rng.usize(..6)];
            text.extend((0..rng.usize(..=longest)).map(|_| rng.digit(10)));
            text += [" ", " ", "\n", "\r\n", "\t\x0c", &" ".repeat(70), "-"][rng.usize(..7)];
        }
        let sorts = [1, 4, 7, 13][rng.usize(..4)];
        let kinds = Vec::from_iter((0..50).map(|_| rng.u8(..sorts)));
        let piece = [usize::MAX, rng.usize(2..200)][rng.usize(..2)];
        assert_quick_is_plain(text.as_bytes(), piece, &kinds);
    }
}

#[test]
fn tokens_of_every_kind_cross_the_end_of_a_batch() {
    let tokens = [("-123456789", 0), ("가나다", 4), ("1.5e3", 7), (&*"9".repeat(38), 3)];
    for (token, kind) in tokens {
        // A batch has 8000 bytes.
        for spaces in 8000 - 50..8000 + 5 {
            // The second word starts a batch, which ends near the token.
            let text = format!("a b{}{token} {token} c", " ".repeat(spaces));
            assert_quick_is_plain(text.as_bytes(), usize::MAX, &[4, 4, kind, kind, 4, 5]);
        }
    }
}

#[test]
fn size_in_has_the_checks_and_messages_of_number_in() {
    for text in ["6", "+007 ", "-0", "0", "20", "-1", "6x", "", "99999999999999999999999"] {
        let size = on_every_path(text, |input| input.size_in(1..=19, "N"));
        assert_eq!(size, on_every_path(text, |input| input.number_in(1..=19, "N")));
    }
}

/// Gives each step's text in one read. If the step's flag is false, that read then fails.
struct Steps<'a>(&'a [(&'a str, bool)]);

impl Read for Steps<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let (text, succeeds) = self.0.first().expect("the reader waited for more than it needs");
        self.0 = &self.0[1..];
        buffer[..text.len()].copy_from_slice(text.as_bytes());
        if *succeeds {
            Ok(text.len())
        } else {
            Err(std::io::Error::other("broken"))
        }
    }
}

#[test]
fn the_bytes_of_a_failed_read_are_not_input() {
    let mut input = Input::new(Steps(&[(" 7 ", false), (" 7 ", false), ("8 ", true), ("", true)]));
    for _ in 0..2 {
        assert_eq!(input.number::<u8>().unwrap_err().to_string(), "cannot read the input: broken");
    }
    assert_eq!(input.number::<u8>().unwrap(), 8);
    assert!(input.number::<u8>().unwrap_err().to_string().ends_with("the end of the input"));
}

#[test]
fn a_read_waits_only_for_its_token_and_one_more_byte() {
    let steps = ["1 ", "2 3\n", "ab ", "0.5 ", "4 5 6\n"].map(|text| (text, true));
    for count in 1..=steps.len() {
        let mut input = Input::new(Steps(&steps[..count]));
        for step in 0..count {
            match step {
                0 => assert_eq!(input.number::<u8>().unwrap(), 1),
                1 => assert_eq!(input.value::<(u8, i128)>().unwrap(), (2, 3)),
                2 => assert_eq!(input.word().unwrap(), "ab"),
                3 => assert_eq!(input.value::<f64>().unwrap(), 0.5),
                _ => input.number_row(&mut [0; 3], 4..=6, "a value").unwrap(),
            }
        }
    }
}

#[test]
fn a_failed_read_waits_only_for_its_token_and_one_more_byte() {
    let reads: [fn(&mut Input) -> boj_core::Result<()>; 7] = [
        |input| input.number::<i32>().map(drop),
        |input| input.size_in(1..=9, "N").map(drop),
        |input| input.value::<f64>().map(drop),
        |input| input.value::<char>().map(drop),
        |input| input.number_row(&mut [0], 0..=9, "a value"),
        |input| input.number_grid::<u8>(1, 50).map(drop),
        |input| input.cell_row(&mut [0], &Alphabet::new("a digit", |_| None::<u8>)),
    ];
    for read in reads {
        let mut input = Input::new(Steps(&[("1\nY", true), ("ES\n", true)]));
        assert_eq!(input.number::<u8>().unwrap(), 1);
        assert!(read(&mut input).unwrap_err().to_string().contains("found 'Y"));
        assert_eq!(input.word().unwrap(), "YES");
    }
}

#[test]
fn every_type_reads_its_numbers_of_every_length() {
    let mut rng = Rng::with_seed(8);
    let powers = (0..39).flat_map(|power| [0, 1].map(|step| 10u128.pow(power) - step));
    let ends = (0..128).flat_map(|bit| [0, 1, 2].map(|step| (1 << bit) - 1 + step));
    let random = (0..2000).map(|_| rng.u128(..) >> rng.u32(..128));
    let magnitudes = powers.chain(ends).chain(random).filter(|&magnitude| magnitude > 0);
    let text = String::from_iter(magnitudes.map(|number| format!("{number} -{number}\n")));
    macro_rules! check {
        ($($type:ty)*) => {$(
            let mut input = Input::new(text.as_bytes());
            for word in text.split_ascii_whitespace() {
                let number = input.number::<$type>().ok();
                assert_eq!(number, word.parse().ok(), "{}", stringify!($type));
                if number.is_none() {
                    assert_eq!(input.word().unwrap(), word);
                }
            }
        )*};
    }
    check!(i8 i16 i32 i64 i128 u8 u16 u32 u64 u128);
}

#[test]
fn words_and_lines_of_any_script_cross_the_end_of_the_buffer() {
    let mut rng = Rng::with_seed(5);
    let mut letter = || ['a', 'é', '가', 'あ', '😀', ' ', '\n'][rng.usize(..7)];
    let text = String::from_iter((0..60_000).map(|_| letter()));
    for piece in [1000, usize::MAX] {
        let open = || Input::new(Pieces(text.as_bytes(), piece));
        assert!(open().lines().unwrap().into_iter().eq(text.lines()));
        let mut input = open();
        assert!(std::iter::from_fn(|| input.word().ok()).eq(text.split_ascii_whitespace()));
    }
}

/// If each `at_end` searched from the cursor again, this would take many minutes.
#[test]
fn a_million_blank_lines_are_each_looked_at_once() {
    let text = "\n".repeat(1_000_000) + "last\n \n";
    let (mut input, mut lines) = (Input::new(text.as_bytes()), 0);
    while !input.at_end().unwrap() {
        input.line().unwrap();
        lines += 1;
    }
    assert_eq!(lines, 1_000_001);
}

#[test]
fn at_end_refuses_what_a_person_would_see_as_the_end() {
    for rest in ["\u{a0}".as_bytes(), "\n\u{200b}\n".as_bytes(), b"\xff\xfe\n\0", b"\xfe\xff"] {
        let error = Input::new(Pieces(rest, 1)).at_end().unwrap_err().to_string();
        assert!(error.starts_with("expected an input of visible UTF-8 text"), "{error}");
    }
    assert!(!Input::new(" 가".as_bytes()).at_end().unwrap());
}
