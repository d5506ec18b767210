//! The rows of the table: each has an input, and a task that is written with `core` and with `std`.

use crate::{plain, simd, with_std};
use fastrand::Rng;

/// How many lines most inputs have.
const LINES: usize = 500_000;

pub struct Row {
    pub name: String,
    pub input: Box<dyn Fn(&mut Rng) -> String>,
    pub plain: plain::with_core::Task,
    pub simd: simd::with_core::Task,
    pub with_std: with_std::Task,
}

/// A row whose task has the same name in `with_core` and in `with_std`.
macro_rules! row {
    ($name:expr, $task:ident $(::<$type:ty>)?, $input:expr) => {
        Row {
            name: $name.to_string(),
            input: Box::new($input),
            plain: plain::with_core::$task$(::<$type>)?,
            simd: simd::with_core::$task$(::<$type>)?,
            with_std: with_std::$task$(::<$type>)?,
        }
    };
}

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for length in 1..=38 {
        let name = format!("integers of length {length}");
        let input = move |rng: &mut Rng| lines(LINES, || digits(rng, length));
        if length <= 19 {
            rows.push(row!(name, integers::<u64>, input));
        } else {
            rows.push(row!(name, integers::<u128>, input));
        }
    }
    let wide = 10i128.pow(37);
    rows.extend([
        row!("signed integers of mixed lengths", integers::<i64>, |rng| {
            lines(LINES, || (rng.i64(..) >> rng.u32(..64)).to_string())
        }),
        row!("integers up to 100", integers::<u32>, |rng| {
            lines(LINES, || rng.u32(1..=100).to_string())
        }),
        row!("sums of numbers up to 100", sums::<u32>, |rng| {
            lines(LINES, || format!("{} {}", rng.u32(1..=100), rng.u32(1..=100)))
        }),
        row!("sums of numbers up to 200,000", sums::<u64>, small_pairs),
        row!("the same with CRLF", sums::<u64>, |rng| small_pairs(rng).replace('\n', "\r\n")),
        row!("sums of 18-digit numbers", sums::<i64>, |rng| {
            lines(LINES, || format!("{} {}", digits(rng, 18), digits(rng, 18)))
        }),
        row!("sums of 128-bit numbers", sums::<i128>, move |rng| {
            lines(LINES, || format!("{} {}", rng.i128(-wide..wide), rng.i128(-wide..wide)))
        }),
        row!("an at_end loop", until_the_end, small_pairs),
        row!("printing YES or NO", yes_or_no, small_pairs),
        row!("arrays of two integers", arrays, small_pairs),
        row!("an integer and a float", floats, |rng| {
            lines(LINES, || format!("{} {:.6}", rng.u32(..200_000), rng.f64() * 1000.0))
        }),
        row!("a character and two integers", queries, |rng| {
            lines(LINES, || format!("{} {}", rng.char('A'..='C'), small_pair(rng)))
        }),
        row!("commands such as push 3", commands, |rng| lines(LINES, || command(rng))),
        row!("digit strings read as words", words, |rng| {
            lines(LINES, || random_word(rng, '0'..='9', 30))
        }),
        row!("Korean words", words, |rng| lines(LINES, || random_word(rng, '가'..='힣', 5))),
        row!("words kept as strings", strings, |rng| {
            lines(LINES, || random_word(rng, 'a'..='z', 20))
        }),
        row!("lines of text", text_lines, |rng| lines(LINES, || sentence(rng))),
        row!("the edges of a graph", edges, small_pairs),
        row!("many short lists", lists, |rng| lines(LINES, || short_list(rng))),
        row!("grids of 1000 by 1000 characters", grids, |rng| lines(10, || grid(rng))),
    ]);
    rows
}

/// `count` on a line of its own, and then that many lines.
fn lines(count: usize, mut line: impl FnMut() -> String) -> String {
    let mut text = format!("{count}\n");
    for _ in 0..count {
        text += &line();
        text += "\n";
    }
    text
}

fn digits(rng: &mut Rng, length: u32) -> String {
    rng.u128(10u128.pow(length - 1)..10u128.pow(length)).to_string()
}

fn small_pair(rng: &mut Rng) -> String {
    format!("{} {}", rng.u32(1..=200_000), rng.u32(1..=200_000))
}

fn small_pairs(rng: &mut Rng) -> String {
    lines(LINES, || small_pair(rng))
}

fn command(rng: &mut Rng) -> String {
    match rng.u8(..4) {
        0 => "pop".to_string(),
        1 => "size".to_string(),
        _ => format!("push {}", rng.u32(1..=100_000)),
    }
}

fn random_word(rng: &mut Rng, letters: std::ops::RangeInclusive<char>, longest: usize) -> String {
    (0..rng.usize(1..=longest)).map(|_| rng.char(letters.clone())).collect()
}

fn sentence(rng: &mut Rng) -> String {
    Vec::from_iter((0..rng.usize(1..=8)).map(|_| random_word(rng, 'a'..='z', 8))).join(" ")
}

fn short_list(rng: &mut Rng) -> String {
    let length = rng.usize(1..=5);
    let mut text = length.to_string();
    for _ in 0..length {
        text += &format!(" {}", rng.u32(1..=1000));
    }
    text
}

fn grid(rng: &mut Rng) -> String {
    let mut text = "1000 1000".to_string();
    for _ in 0..1000 {
        text += "\n";
        text.extend((0..1000).map(|_| if rng.bool() { '#' } else { '.' }));
    }
    text
}
