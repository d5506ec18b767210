//! Programs that use what the released manuals show. They must keep working unchanged.

use boj_core::bits::{set_bits, submasks, subsets_of_size};
use boj_core::permutation::{cycles, next_permutation, permutations};
use boj_core::{answer, Alphabet, Error, Input, Integer, Output, Printable, Result, Value};
use std::rc::Rc;

fn largest<T: Integer>(input: &mut Input, count: usize) -> Result<String> {
    let numbers: Vec<T> = input.numbers(count)?;
    Ok(numbers.iter().copied().max().unwrap_or_default().to_string())
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let count = input.number_in(1..=9, "N")?;
    let zero: u8 = input.number()?;
    let (): () = writeln!(output, "{zero} {}", largest::<i128>(input, count)?);
    let mut cells = [false; 3];
    input.cell_row(&mut cells, &Alphabet::new("a cell", |cell| Some(cell == b'#')))?;
    let mut row = [0; 2];
    input.number_row(&mut row, 0..=1000, "a height")?;
    write!(output, "{cells:?} {row:?} {} {}|", input.word()?, input.line()?);
    if !input.at_end()? {
        return Err(Error::from("there is more"));
    }
    let masks: Vec<usize> = set_bits(0b110).chain(submasks(0b101)).collect();
    let counts: Vec<usize> = permutations(3).map(|order| cycles(&order).count()).collect();
    write!(output, "{masks:?} {counts:?}");
    Ok(())
}

#[test]
fn gives_the_same_answer() {
    let text = "2 -0 -5 +007\n#.#\n1000 5\nword the rest \n\n";
    let expected =
        "0 7\n[true, false, true] [1000, 5] word the rest |[1, 2, 5, 4, 1, 0] [3, 2, 2, 1, 1, 2]";
    assert_eq!(answer(solve, text.as_bytes()).unwrap(), expected);
    assert_eq!(Input::new(text.as_bytes()).number::<usize>().unwrap(), 2);
}

// From here on, the program uses what the second release added.

struct Point(i32, f32);

impl Value for Point {
    fn read_from(input: &mut Input) -> Result<Point> {
        Ok(Point(input.value()?, input.value()?))
    }
}

fn print_twice(output: &mut Output, value: impl Printable + Copy) {
    output.print_row([value, value]);
}

fn solve_more(input: &mut Input, output: &mut Output) -> Result<()> {
    output.stream();
    let (Point(x, y), sign, name, [low, high]): (Point, char, String, [u64; 2]) = input.value()?;
    writeln!(output, "{x} {y} {sign} {name} {low} {high}");
    let _: (u8, u8, u8) = input.value()?;
    let _: (u8, u8, u8, u8, f64) = input.value()?;
    let _: (i8, i16, u32, isize, i128, u128) = input.value()?;
    output.print_row(input.values::<f64>(2)?);
    let word: &[u8] = input.bytes()?;
    output.write_bytes(word);
    output.print_line(input.index(3)?);
    output.print_row(&input.indices(3, 2)?);
    let edges: Vec<(usize, usize)> = input.edges(3, 1)?;
    let weighted: Vec<(usize, usize, i64)> = input.weighted_edges::<i64>(3, 1)?;
    let lists: Vec<Vec<u8>> = input.repeated(2, |input| input.numbers(1))?;
    writeln!(output, "{edges:?} {weighted:?} {lists:?}");

    let grid: Vec<Vec<u8>> = input.grid(1, 2)?;
    let walls = input.grid_of(1, 2, &Alphabet::new("a cell", |cell| Some(cell == b'#')))?;
    writeln!(output, "{walls:?} {:?}", input.number_grid::<i32>(2, 1)?);
    output.print_row(&grid[0]);

    let mut order = [1, 2];
    while next_permutation(&mut order) {
        output.print_row(order);
    }
    output.print_row(subsets_of_size(3, 2));
    print_twice(output, "text");
    print_twice(output, &name);
    print_twice(output, sign);
    print_twice(output, y);
    print_twice(output, -128i128);
    Ok(())
}

#[test]
fn the_second_release_gives_the_same_answer() {
    let text = "-1 0.5 + Ann 7 8\n1 2 3 1 2 3 4 5\n1 2 3 4 5 6\n2.0 1e2 at 3\n1 2\n\
                1 2\n2 3 -9\n4 5\n#.\n.#\n-1\n2\n";
    let expected = "-1 0.5 + Ann 7 8\n2 100\nat2\n0 1\n[(0, 1)] [(1, 2, -9)] [[4], [5]]\n\
                    [[false, true]] [[-1], [2]]\n35 46\n2 1\n3 5 6\n\
                    text text\nAnn Ann\n+ +\n0.5 0.5\n-128 -128\n";
    assert_eq!(answer(solve_more, text.as_bytes()).unwrap(), expected);
}

/// These take over the process, so they are only compiled. Only `run_deep` needs `Send`.
fn _mains(local: Rc<u8>) {
    boj_core::run_deep(solve_more);
    boj_core::run(|input, output| solve(input, output).map(|()| write!(output, "{local}")));
    boj_core::generate(|seed: u64, size: usize, output| write!(output, "{seed}{size}{local}"));
}
