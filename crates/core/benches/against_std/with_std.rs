//! The same tasks, written in the usual fast way with only the standard library.

use std::fmt::Display;
use std::hint::black_box;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::ops::{Add, BitXor};
use std::str::{FromStr, SplitAsciiWhitespace};

type Tokens<'a> = SplitAsciiWhitespace<'a>;
type Writer = BufWriter<StdoutLock<'static>>;
pub type Task = fn(&str, &mut Writer) -> io::Result<()>;

pub fn run(task: Task) {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut output = BufWriter::new(io::stdout().lock());
    task(&text, &mut output).unwrap();
    output.flush().unwrap();
}

#[inline(always)]
fn next<T: FromStr>(tokens: &mut Tokens) -> T {
    tokens.next().and_then(|token| token.parse().ok()).expect("bad input")
}

pub fn integers<T>(text: &str, output: &mut Writer) -> io::Result<()>
where
    T: FromStr + Display + Default + BitXor<Output = T>,
{
    let mut tokens = text.split_ascii_whitespace();
    let mut checksum = T::default();
    for _ in 0..next::<usize>(&mut tokens) {
        checksum = checksum ^ next(&mut tokens);
    }
    writeln!(output, "{checksum}")
}

pub fn sums<T>(text: &str, output: &mut Writer) -> io::Result<()>
where
    T: FromStr + Display + Add<Output = T>,
{
    let mut tokens = text.split_ascii_whitespace();
    for _ in 0..next::<usize>(&mut tokens) {
        let (a, b): (T, T) = (next(&mut tokens), next(&mut tokens));
        writeln!(output, "{}", a + b)?;
    }
    Ok(())
}

pub fn until_the_end(text: &str, output: &mut Writer) -> io::Result<()> {
    let total: u64 = text.split_ascii_whitespace().map(|token| token.parse::<u64>().unwrap()).sum();
    writeln!(output, "{total}")
}

pub fn yes_or_no(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    for _ in 0..next::<usize>(&mut tokens) {
        let (a, b): (u32, u32) = (next(&mut tokens), next(&mut tokens));
        writeln!(output, "{}", if a < b { "YES" } else { "NO" })?;
    }
    Ok(())
}

pub fn arrays(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    let mut total = 0;
    for _ in 0..next::<usize>(&mut tokens) {
        let [a, b]: [u64; 2] = [next(&mut tokens), next(&mut tokens)];
        total += a * b;
    }
    writeln!(output, "{total}")
}

pub fn floats(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    let mut total = 0.0;
    for _ in 0..next::<usize>(&mut tokens) {
        let (count, price): (u32, f64) = (next(&mut tokens), next(&mut tokens));
        total += f64::from(count) * price;
    }
    writeln!(output, "{total}")
}

pub fn queries(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    let mut total = 0;
    for _ in 0..next::<usize>(&mut tokens) {
        let kind: char = next(&mut tokens);
        let (a, b): (u64, u64) = (next(&mut tokens), next(&mut tokens));
        total += u64::from(kind) * a + b;
    }
    writeln!(output, "{total}")
}

pub fn commands(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    let mut stack: Vec<u32> = Vec::new();
    for _ in 0..next::<usize>(&mut tokens) {
        match tokens.next().unwrap() {
            "push" => stack.push(next(&mut tokens)),
            "pop" => writeln!(output, "{}", stack.pop().unwrap_or(0))?,
            _ => writeln!(output, "{}", stack.len())?,
        }
    }
    Ok(())
}

pub fn words(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    let mut total = 0;
    for _ in 0..next::<usize>(&mut tokens) {
        let word = tokens.next().unwrap().as_bytes();
        total += word.len() * usize::from(word[0]);
    }
    writeln!(output, "{total}")
}

pub fn strings(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    let mut total = 0;
    for _ in 0..next::<usize>(&mut tokens) {
        total += black_box(tokens.next().unwrap().to_string()).len();
    }
    writeln!(output, "{total}")
}

pub fn text_lines(text: &str, output: &mut Writer) -> io::Result<()> {
    let total: usize = text.lines().skip(1).map(|line| black_box(line.to_string()).len()).sum();
    writeln!(output, "{total}")
}

pub fn edges(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    let count = next(&mut tokens);
    let mut index = || next::<usize>(&mut tokens) - 1;
    let edges = black_box(Vec::from_iter((0..count).map(|_| (index(), index()))));
    writeln!(output, "{}", edges[count - 1].0)
}

pub fn lists(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    for _ in 0..next::<usize>(&mut tokens) {
        let length: usize = next(&mut tokens);
        let list: Vec<u32> = (0..length).map(|_| next(&mut tokens)).collect();
        writeln!(output, "{}", list.iter().sum::<u32>())?;
    }
    Ok(())
}

pub fn grids(text: &str, output: &mut Writer) -> io::Result<()> {
    let mut tokens = text.split_ascii_whitespace();
    for _ in 0..next::<usize>(&mut tokens) {
        let (rows, columns): (usize, usize) = (next(&mut tokens), next(&mut tokens));
        let grid = tokens.by_ref().take(rows).map(|row| row.as_bytes().to_vec());
        let grid: Vec<Vec<u8>> = black_box(grid.collect());
        writeln!(output, "{}", grid[rows - 1][columns - 1])?;
    }
    Ok(())
}
