//! Tidying leaves other problems' input alone.
#![cfg(feature = "local")]

use boj_core::{Alphabet, Input, Output, Result};

type Solve = fn(&mut Input, &mut Output) -> Result<()>;

/// The answer, then any warning; or the error.
fn local(solve: Solve, text: &str) -> String {
    match boj_core::local::answer(solve, text.as_bytes()) {
        Ok(answer) => {
            answer.text + &answer.warning.map(|text| format!(" ({text})")).unwrap_or_default()
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_comma_in_a_word_or_a_line_stays() {
    let solve: Solve = |input, output| {
        write!(output, "{} {} {}", input.number::<u8>()?, input.word()?, input.line()?);
        Ok(())
    };
    assert_eq!(local(solve, "1 ,a,b\nc; d,\n"), "1 ,a,b c; d,");
    assert_eq!(local(solve, "1,,,\r\na,b\r\n;\r\n"), "1 a,b ;");
}

#[test]
fn a_comma_that_is_a_cell_stays() {
    let solve: Solve = |input, output| {
        let mut row = [0; 3];
        input.cell_row(&mut row, &Alphabet::new("a cell", Some))?;
        write!(output, "{}", String::from_utf8_lossy(&row));
        Ok(())
    };
    assert_eq!(local(solve, ", ; a\n"), ",;a");
}

#[test]
fn input_that_starts_with_a_word_has_no_title() {
    let solve: Solve = |input, output| {
        write!(output, "{} {}", input.word()?, input.number::<i8>()?);
        Ok(())
    };
    assert_eq!(local(solve, "push\n-3\n"), "push -3");
    assert_eq!(
        local(solve, "push\npop\n3"),
        "line 2: expected a number from -128 to 127, found 'pop'"
    );
}

#[test]
fn a_list_ignores_line_breaks() {
    let solve: Solve = |input, output| {
        let count = input.number()?;
        write!(output, "{:?}", input.numbers::<i32>(count)?);
        Ok(())
    };
    for text in ["3 1 -2 3", "3 1\n-2\n3\n", "3\n1, -2,\n3"] {
        assert_eq!(local(solve, text), "[1, -2, 3]");
    }
    assert_eq!(
        local(solve, "1 5 6"),
        "[5] (line 1: the input was complete, so ignored all from '6')"
    );
}

#[test]
fn reading_to_the_end_passes_a_title_and_a_spreadsheets_empty_rows() {
    let solve: Solve = |input, output| {
        while !input.at_end()? {
            write!(output, "[{}]", input.number::<i32>()?);
        }
        Ok(())
    };
    assert_eq!(local(solve, "a,b\n-1,2\n,\n,\n"), "[-1][2] (line 1: skipped the title 'a,b')");
}
