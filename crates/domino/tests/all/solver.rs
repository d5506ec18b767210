//! Compares the solver with the textbook version, and tests the limits of both.

use boj_core::answer;
use fastrand::Rng;

fn board(side: usize, mut cell: impl FnMut(usize, usize) -> char) -> String {
    let rows = (0..side).map(|row| (0..side).map(|column| cell(row, column)).collect::<String>());
    format!("{side}\n{}\n", rows.collect::<Vec<_>>().join("\n"))
}

#[test]
fn agrees_with_the_textbook_version() {
    let mut rng = Rng::with_seed(1552);
    for case in 0..600 {
        let cells = ["0123456789ABCDEFGHI", "123ABC", "9I", "ABC", "01"][case % 5];
        let text = board(1 + case % 7, |_, _| rng.choice(cells.bytes()).unwrap().into());
        let textbook = answer(domino::textbook::solve, text.as_bytes()).unwrap();
        assert_eq!(answer(domino::solve, text.as_bytes()).unwrap(), textbook, "{text}");
    }
}

#[test]
fn the_largest_product_fits() {
    let power = 9i64.pow(19);
    let nines = board(19, |_, _| '9');
    assert_eq!(answer(domino::solve, nines.as_bytes()).unwrap(), format!("-{power}\n{power}\n"));
    let diagonal = board(19, |row, column| if row == column { 'I' } else { '0' });
    assert_eq!(answer(domino::solve, diagonal.as_bytes()).unwrap(), format!("-{power}\n0\n"));
}

#[test]
fn the_textbook_version_takes_ten_rows() {
    let text = board(10, |row, column| char::from(b"1A2B3C9"[(row * row + 3 * column) % 7]));
    let textbook = answer(domino::textbook::solve, text.as_bytes()).unwrap();
    assert_eq!(answer(domino::solve, text.as_bytes()).unwrap(), textbook);
}

#[test]
fn one_past_each_limit_is_refused() {
    let refusal = |text: &str| answer(domino::solve, text.as_bytes()).unwrap_err().to_string();
    assert_eq!(refusal("0"), "expected N from 1 to 19, found '0'");
    assert_eq!(refusal("20"), "expected N from 1 to 19, found '20', which is too large");
    assert_eq!(refusal("1 J"), "expected a digit or A to I, found 'J'");
    assert_eq!(refusal("1 @"), "expected a digit or A to I, found '@'");
    let textbook = answer(domino::textbook::solve, "11".as_bytes()).unwrap_err();
    assert_eq!(textbook.to_string(), "expected N from 1 to 10, found '11', which is too large");
}
