//! Programs that use what the released manuals show. They must keep working unchanged.

use boj_core::bits::{set_bits, submasks, subsets_of_size};
use boj_core::permutation::{cycles, next_permutation, permutations};
use boj_core::{answer, Alphabet, Error, Input, Integer, Output, Printable, Result, Value};
use std::rc::Rc;

fn check(solve: fn(&mut Input, &mut Output) -> Result<()>, text: &str, expected: &str) {
    assert_eq!(answer(solve, text.as_bytes()).unwrap(), expected);
}

#[test]
fn integers() {
    fn largest<T: Integer>(input: &mut Input, count: usize) -> Result<String> {
        let numbers: Vec<T> = input.numbers(count)?;
        Ok(numbers.iter().copied().max().unwrap_or_default().to_string())
    }
    fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
        let count = input.number_in(1..=9, "N")?;
        let zero: u8 = input.number()?;
        let size: usize = input.size_in(1..=9, "M")?;
        let (): () = writeln!(output, "{zero} {size} {}", largest::<i128>(input, count)?);
        Ok(())
    }
    check(solve, "2 -0 3 -5 +007\n", "0 3 7\n");
    assert_eq!(Input::new("2 3".as_bytes()).number::<usize>().unwrap(), 2);
}

#[test]
fn values_of_any_type() {
    struct Point(i32, f32);

    impl Value for Point {
        fn read_from(input: &mut Input) -> Result<Point> {
            Ok(Point(input.value()?, input.value()?))
        }
    }
    fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
        let (Point(x, y), sign, name, ends): (Point, char, String, [u64; 2]) = input.value()?;
        writeln!(output, "{x} {y} {sign} {name} {ends:?}");
        let _: (u8, u8, u8) = input.value()?;
        let _: (u8, u8, u8, u8, f64) = input.value()?;
        let _: (i8, i16, u32, isize, i128, u128) = input.value()?;
        output.print_row(input.values::<f64>(2)?);
        Ok(())
    }
    let text = "-1 0.5 + Ann 7 8\n1 2 3 1 2 3 4 5\n1 2 3 4 5 6\n2.0 1e2";
    check(solve, text, "-1 0.5 + Ann [7, 8]\n2 100\n");
}

#[test]
fn words_lines_and_the_end() {
    fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
        let word: &[u8] = input.bytes()?;
        output.write_bytes(word);
        let letters: Vec<char> = input.word_chars()?;
        write!(output, " {letters:?} {} {}|", input.word()?, input.line()?);
        let rest: Vec<String> = input.lines()?;
        if !input.at_end()? {
            return Err(Error::from("there is more"));
        }
        write!(output, "{rest:?}");
        Ok(())
    }
    check(solve, "at ab\nword the rest \n\n \n", "at ['a', 'b'] word the rest |[\"\", \" \"]");
}

#[test]
fn graphs_and_lists() {
    fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
        output.print_line(input.index(3)?);
        output.print_row(&input.indices(3, 2)?);
        let edges: Vec<(usize, usize)> = input.edges(3, 1)?;
        let weighted: Vec<(usize, usize, i64)> = input.weighted_edges::<i64>(3, 1)?;
        let lists: Vec<Vec<u8>> = input.repeated(2, |input| input.numbers(1))?;
        write!(output, "{edges:?} {weighted:?} {lists:?}");
        Ok(())
    }
    check(solve, "3\n1 2\n1 2\n2 3 -9\n4 5\n", "2\n0 1\n[(0, 1)] [(1, 2, -9)] [[4], [5]]");
}

#[test]
fn rows_and_grids() {
    fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
        let alphabet = Alphabet::new("a cell", |cell| Some(cell == b'#'));
        let (mut cells, mut row) = ([false; 3], [0; 2]);
        input.cell_row(&mut cells, &alphabet)?;
        input.number_row(&mut row, 0..=1000, "a height")?;
        writeln!(output, "{cells:?} {row:?}");

        let grid: Vec<Vec<u8>> = input.grid(1, 2)?;
        let walls = input.grid_of(1, 2, &alphabet)?;
        writeln!(output, "{walls:?} {:?}", input.number_grid::<i32>(2, 1)?);
        output.print_row(&grid[0]);
        output.print_bytes(&grid[0]);
        Ok(())
    }
    let expected = "[true, false, true] [1000, 5]\n[[false, true]] [[-1], [2]]\n35 46\n#.\n";
    check(solve, "#.#\n1000 5\n#.\n.#\n-1\n2\n", expected);
}

#[test]
fn printing() {
    fn print_twice(output: &mut Output, value: impl Printable + Copy) {
        output.print_row([value, value]);
    }
    fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
        output.stream();
        print_twice(output, "text");
        print_twice(output, &input.word()?);
        print_twice(output, '+');
        print_twice(output, 0.5f32);
        print_twice(output, -128i128);
        output.print_line((3, "apples"));
        Ok(())
    }
    check(solve, "Ann", "text text\nAnn Ann\n+ +\n0.5 0.5\n-128 -128\n3 apples\n");
}

#[test]
fn bitmasks_and_permutations() {
    let masks: Vec<usize> = set_bits(0b110).chain(submasks(0b101)).collect();
    assert_eq!(masks, [1, 2, 5, 4, 1, 0]);
    assert!(subsets_of_size(3, 2).eq([3, 5, 6]));
    let counts: Vec<usize> = permutations(3).map(|order| cycles(&order).count()).collect();
    assert_eq!(counts, [3, 2, 2, 1, 1, 2]);
    let mut order = [1, 2];
    assert!(next_permutation(&mut order) && order == [2, 1]);
    assert!(!next_permutation(&mut order));
}

/// These take over the process, so they are only compiled. Only `run_deep` needs `Send`.
fn _mains(local: Rc<u8>) {
    boj_core::run_deep(|input, output| input.word().map(|word| output.print_line(word)));
    boj_core::run(|input, output| input.word().map(|word| write!(output, "{word}{local}")));
    boj_core::generate(|seed: u64, size: usize, output| write!(output, "{seed}{size}{local}"));
}
