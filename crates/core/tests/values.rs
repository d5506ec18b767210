//! Floats, characters, tuples, lists, indices and grids.

use boj_core::{Alphabet, Input, Result};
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
