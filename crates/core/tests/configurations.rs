//! `core` with `simd` against `core` without it, on random input.
#![cfg(feature = "simd")]

mod pieces;

use fastrand::Rng;
use pieces::Pieces;

const KINDS_OF_READ: u8 = 14;

/// The same code for each library.
macro_rules! configuration {
    ($name:ident, $library:ident) => {
        mod $name {
            use $library::{answer, Alphabet, Input, Output, Result};

            /// Reads one value of this `kind`, and prints it.
            fn copy(kind: u8, input: &mut Input, output: &mut Output) -> Result<()> {
                match kind {
                    0 => output.print_line(input.number::<i64>()?),
                    1 => output.print_line(input.number::<i128>()?),
                    2 => output.print_line(input.word()?),
                    3 => output.print_line(input.value::<f64>()?),
                    4 => output.print_line(input.value::<(u32, u128)>()?),
                    5 => output.print_line(input.number_in(-99..=9999, "a value")?),
                    6 => output.print_line(input.size_in(0..=99_999, "a size")?),
                    7 => output.print_bytes(input.bytes()?),
                    8 => output.print_row(input.word_chars()?),
                    9 => output.print_line(input.value::<char>()?),
                    10 => output.print_line(input.line()?),
                    11 => writeln!(output, "{}", input.at_end()?),
                    12 => {
                        let digits = Alphabet::new("a digit", |cell| char::from(cell).to_digit(10));
                        output.print_row(input.grid_of(1, 3, &digits)?.concat());
                    }
                    _ => {
                        let mut row = [0; 20];
                        input.number_row(&mut row, 0..=9000, "a value")?;
                        output.print_row(row);
                    }
                }
                Ok(())
            }

            /// Every value and every error that these `kinds` of read meet.
            pub fn transcript(source: impl std::io::Read, kinds: &[u8]) -> String {
                let solve = |input: &mut Input, output: &mut Output| {
                    for &kind in kinds {
                        if let Err(error) = copy(kind, input, output) {
                            writeln!(output, "{error}, then {:?}", input.word().ok());
                        }
                    }
                    Ok(())
                };
                answer(solve, source).unwrap_or_else(|error| format!("ignored: {error}"))
            }
        }
    };
}
configuration!(with_simd, boj_core);
configuration!(without_simd, plain_core);

/// Numbers of up to `longest` digits. About one in `rarity` starts with something else.
fn random_text(rng: &mut Rng, tokens: usize, longest: usize, rarity: usize) -> String {
    let mut text = String::new();
    for _ in 0..tokens {
        if rng.usize(..rarity) == 0 {
            text += ["-", "-", "+", "a", "가", "000", ".", "1e", ",", "\x0b"][rng.usize(..10)];
        }
        text.extend((0..rng.usize(1..=longest)).map(|_| rng.digit(10)));
        text += [" ", " ", " ", "\n", "\r\n", "\t\x0c ", "\n\n"][rng.usize(..7)];
    }
    // No read gets past this character, so it is rare and near the end.
    text + ["", "", "7", "\u{a0}8 "][rng.usize(..4)]
}

#[test]
fn both_give_the_same_answers_and_messages() {
    let mut rng = Rng::with_seed(29);
    for case in 0..1500 {
        // A long text fills several batches and several buffers.
        let tokens = if case % 100 == 0 { 30_000 } else { rng.usize(..100) };
        let (longest, rarity) = ([1, 3, 4, 9, 21, 41][rng.usize(..6)], [2, 50][rng.usize(..2)]);
        let text = random_text(&mut rng, tokens, longest, rarity);
        let favourites = Vec::from_iter((0..rng.usize(1..20)).map(|_| rng.u8(..KINDS_OF_READ)));
        let count = rng.usize(tokens / 2..=tokens + 2);
        let kinds = Vec::from_iter((0..count).map(|_| favourites[rng.usize(..favourites.len())]));

        let piece = [usize::MAX, rng.usize(1..300)][rng.usize(..2)];
        let fast = with_simd::transcript(Pieces(text.as_bytes(), piece), &kinds);
        let plain = without_simd::transcript(text.as_bytes(), &kinds);
        let difference = fast.lines().zip(plain.lines()).find(|(fast, plain)| fast != plain);
        assert!(fast == plain, "case {case}: {difference:?}");
    }
}
