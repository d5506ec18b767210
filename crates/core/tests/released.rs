//! A program on every public item of the first release. It must keep working just as it is.

use boj_core::bits::{set_bits, submasks};
use boj_core::permutation::{cycles, permutations};
use boj_core::{answer, Alphabet, Error, Input, Integer, Output, Result};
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
    let [word, line] = [Input::word, Input::line].map(|read| read(input));
    output.write_fmt(format_args!("{cells:?} {row:?} {} {}|", word?, line?));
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

#[test]
fn the_types_keep_their_traits() {
    fn shareable<T: Send + Sync + Default + std::fmt::Debug + std::panic::UnwindSafe>() {}
    fn shortened<'short>(input: Input<'static>) -> Input<'short> {
        input
    }
    shareable::<Output>();
    assert!(shortened(Input::new(std::io::empty())).at_end().unwrap());

    // These two take over the process, so they are only compiled. Neither needs `Send`.
    let _mains = |local: Rc<u8>| {
        boj_core::run(|input, output| solve(input, output).map(|()| write!(output, "{local}")));
        boj_core::generate(|seed: u64, size: usize, output| write!(output, "{seed}{size}{local}"));
    };
}
