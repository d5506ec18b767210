//! The tasks, written with `core`. `black_box` stands for a solver that uses the value.
//!
//! This file is compiled once for each configuration of `core`, which is then called `library`.

use super::library::{Input, Integer, Output, Printable, Result};
use std::hint::black_box;
use std::ops::{Add, BitXor};

pub type Task = fn(&mut Input, &mut Output) -> Result<()>;

pub fn integers<T>(input: &mut Input, output: &mut Output) -> Result<()>
where
    T: Integer + Printable + BitXor<Output = T>,
{
    let mut checksum = T::default();
    for _ in 0..input.number::<usize>()? {
        checksum = checksum ^ input.number()?;
    }
    output.print_line(checksum);
    Ok(())
}

pub fn sums<T>(input: &mut Input, output: &mut Output) -> Result<()>
where
    T: Integer + Printable + Add<Output = T>,
{
    output.stream();
    for _ in 0..input.number::<usize>()? {
        let (a, b): (T, T) = input.value()?;
        output.print_line(a + b);
    }
    Ok(())
}

pub fn until_the_end(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut total = 0;
    while !input.at_end()? {
        total += input.number::<u64>()?;
    }
    output.print_line(total);
    Ok(())
}

pub fn yes_or_no(input: &mut Input, output: &mut Output) -> Result<()> {
    for _ in 0..input.number::<usize>()? {
        let (a, b): (u32, u32) = input.value()?;
        output.print_line(if a < b { "YES" } else { "NO" });
    }
    Ok(())
}

pub fn arrays(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut total = 0;
    for _ in 0..input.number::<usize>()? {
        let [a, b]: [u64; 2] = input.value()?;
        total += a * b;
    }
    output.print_line(total);
    Ok(())
}

pub fn floats(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut total = 0.0;
    for _ in 0..input.number::<usize>()? {
        let (count, price): (u32, f64) = input.value()?;
        total += f64::from(count) * price;
    }
    output.print_line(total);
    Ok(())
}

pub fn queries(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut total = 0;
    for _ in 0..input.number::<usize>()? {
        let (kind, a, b): (char, u64, u64) = input.value()?;
        total += u64::from(kind) * a + b;
    }
    output.print_line(total);
    Ok(())
}

pub fn commands(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut stack: Vec<u32> = Vec::new();
    for _ in 0..input.number::<usize>()? {
        match input.bytes()? {
            b"push" => stack.push(input.number()?),
            b"pop" => output.print_line(stack.pop().unwrap_or(0)),
            _ => output.print_line(stack.len()),
        }
    }
    Ok(())
}

pub fn words(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut total = 0;
    for _ in 0..input.number::<usize>()? {
        let word = input.bytes()?;
        total += word.len() * usize::from(word[0]);
    }
    output.print_line(total);
    Ok(())
}

pub fn strings(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut total = 0;
    for _ in 0..input.number::<usize>()? {
        total += black_box(input.word()?).len();
    }
    output.print_line(total);
    Ok(())
}

pub fn text_lines(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut total = 0;
    for _ in 0..input.number::<usize>()? {
        total += black_box(input.line()?).len();
    }
    output.print_line(total);
    Ok(())
}

pub fn edges(input: &mut Input, output: &mut Output) -> Result<()> {
    let count = input.number()?;
    let edges = black_box(input.edges(200_000, count)?);
    output.print_line(edges[count - 1].0);
    Ok(())
}

pub fn lists(input: &mut Input, output: &mut Output) -> Result<()> {
    for _ in 0..input.number::<usize>()? {
        let length = input.number()?;
        let list: Vec<u32> = input.numbers(length)?;
        output.print_line(list.iter().sum::<u32>());
    }
    Ok(())
}

pub fn grids(input: &mut Input, output: &mut Output) -> Result<()> {
    for _ in 0..input.number::<usize>()? {
        let (rows, columns) = input.value()?;
        let grid = black_box(input.grid(rows, columns)?);
        output.print_line(grid[rows - 1][columns - 1]);
    }
    Ok(())
}
