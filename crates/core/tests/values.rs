//! Floats, characters, tuples, lists, indices, grids, and errors that a solver ignores.

use boj_core::{answer, Alphabet, Input, Output, Result};
use std::fmt::Debug;

/// What `read` makes of `text`, or its message.
fn outcome<T: Debug>(text: &str, read: impl FnOnce(&mut Input) -> Result<T>) -> String {
    match read(&mut Input::new(text.as_bytes())) {
        Ok(value) => format!("{value:?}"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_float_is_a_whole_finite_word() {
    let floats = outcome("1 -.5 +2. 1e-3\r\n6.02E23", |input| input.values::<f64>(5));
    assert_eq!(floats, "[1.0, -0.5, 2.0, 0.001, 6.02e23]");
    for word in ["x", ".", "1.2.3", "1e", "1,5", "1.5x", "inf", "NaN", "1e999"] {
        let expected = format!("expected a decimal number, found '{word}'");
        assert_eq!(outcome(word, |input| input.value::<f64>()), expected);
    }
    assert!(outcome("1e39", |input| input.value::<f32>()).starts_with("expected"));
    assert!(outcome(" ", |input| input.value::<f32>()).ends_with("the end of the input"));
}

#[test]
fn a_character_is_a_word_by_itself() {
    let two = |input: &mut Input| input.value::<[char; 2]>();
    assert_eq!(outcome("+\n가", two), "['+', '가']");
    assert_eq!(outcome("a bc", two), "expected a character, found 'bc'");
    assert_eq!(outcome("a ", two), "expected a character, found the end of the input");
}

#[test]
fn tuples_nest_and_read_from_the_left() {
    let nested = |input: &mut Input| input.value::<(u8, (String, [i8; 2]), f32, char, u8, u8)>();
    assert_eq!(outcome("1 a -2 3 .5 z 8 9", nested), r#"(1, ("a", [-2, 3]), 0.5, 'z', 8, 9)"#);
    assert_eq!(outcome("1 a -2 b", nested), "expected a number from -128 to 127, found 'b'");
}

#[test]
fn a_large_array_is_read_in_order() {
    let text = String::from_iter((0..2000).map(|number| format!("{number} ")));
    let array: [usize; 2000] = Input::new(text.as_bytes()).value().unwrap();
    assert!(array.into_iter().eq(0..2000));
    assert!(outcome(&text, |input| input.value::<[usize; 2001]>()).ends_with("end of the input"));
}

#[test]
fn indices_run_from_1_to_n() {
    assert_eq!(outcome("1 3 3 2", |input| input.edges(3, 2)), "[(0, 2), (2, 1)]");
    let too_large = "expected an index from 1 to 3, found '4', which is too large";
    assert_eq!(outcome("1 4", |input| input.edges(3, 1)), too_large);
    assert_eq!(outcome("1 4 0", |input| input.weighted_edges::<u8>(3, 1)), too_large);
    assert_eq!(
        outcome("2 0", |input| input.indices(3, 2)),
        "expected an index from 1 to 3, found '0'"
    );
}

#[test]
fn a_grid_checks_each_cell() {
    assert_eq!(outcome("a ,\r\n#;", |input| input.grid(2, 2)), "[[97, 44], [35, 59]]");
    let foreign = outcome("a가", |input| input.grid(1, 2));
    assert_eq!(foreign, "expected a visible ASCII character, found '가'");
    let bits = Alphabet::new("0 or 1", |cell| char::from(cell).to_digit(2));
    assert_eq!(outcome("10 12", |input| input.grid_of(2, 2, &bits)), "expected 0 or 1, found '2'");
}

#[test]
fn a_mistyped_size_costs_no_memory() {
    let (huge, ended) = (usize::MAX, "found the end of the input");
    assert!(outcome("1 2", |input| input.numbers::<u64>(huge)).ends_with(ended));
    assert!(outcome("1 2", |input| input.edges(2, huge)).ends_with(ended));
    for (rows, columns, ending) in [(huge, 1, ended), (1, huge, ended), (huge, 0, "0 columns")] {
        assert!(outcome("1 2", |input| input.grid(rows, columns)).ends_with(ending));
        assert!(outcome("1 2", |input| input.number_grid::<u8>(rows, columns)).ends_with(ending));
    }
}

type Read = fn(&mut Input) -> Result<()>;

/// Calls `read` until it fails, and then `last`. Returns how many calls worked, or the error.
fn count_until_error(text: &str, read: Read, last: Read) -> String {
    let solve = |input: &mut Input, output: &mut Output| {
        write!(output, "{}", std::iter::from_fn(|| read(input).ok()).count());
        last(input)
    };
    answer(solve, text.as_bytes()).unwrap_or_else(|error| error.to_string())
}

#[test]
fn an_ignored_error_is_reported_if_its_text_is_still_unread() {
    let reads: [(Read, &str); 8] = [
        (|input| input.number::<i32>().map(drop), "3.5"),
        (|input| input.size_in(0..=9, "N").map(drop), "10"),
        (|input| input.value::<f64>().map(drop), "x"),
        (|input| input.value::<char>().map(drop), "ab"),
        (|input| input.word().map(drop), "\u{a0}"),
        (|input| input.line().map(drop), "\u{feff}"),
        (|input| input.grid(1, 1).map(drop), "가"),
        (|input| input.number_row(&mut [0], 0..=9, "n"), "-1"),
    ];
    for (read, bad) in reads {
        assert_eq!(count_until_error("1\n2\n3\n4\n", read, |_| Ok(())), "4");
        for text in [format!("{bad}\n1\n"), format!("1\n2\n3\n{bad}\n4\n"), format!("1\n{bad}")] {
            let error = count_until_error(&text, read, |_| Ok(()));
            assert!(
                error.contains(&format!("found '{}'", bad.escape_debug())),
                "{text:?}: {error}"
            );
        }
    }
}

#[test]
fn a_solver_may_try_a_number_and_then_read_something_else() {
    let number: Read = |input| input.number::<u8>().map(drop);
    for text in ["1 2 3 x", "1 2 3 x 4\n"] {
        assert_eq!(count_until_error(text, number, |input| input.word().map(drop)), "3");
        assert_eq!(count_until_error(text, number, |input| input.line().map(drop)), "3");
        // Looking ahead reads nothing.
        assert!(count_until_error(text, number, |input| input.at_end().map(drop)).ends_with("'x'"));
        assert_eq!(count_until_error(text, number, |_| Err("its own".into())), "its own");
    }
}
