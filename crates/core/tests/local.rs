//! A person's file, in problems other than our three.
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

fn commas(line: usize, from: &str) -> String {
    let warning = format!("took commas and semicolons for spaces, from '{from}' on");
    format!("line {line}: {warning}: a submitted file refuses them")
}

#[test]
fn a_comma_in_a_word_or_a_line_stays() {
    let solve: Solve = |input, output| {
        write!(output, "{} {} {}", input.number::<u8>()?, input.word()?, input.line()?);
        Ok(())
    };
    assert_eq!(local(solve, "1 ,a,b\nc; d,\n"), "1 ,a,b c; d,");
    assert_eq!(local(solve, "1,,,\r\na,b\r\n;\r\n"), format!("1 a,b ; ({})", commas(1, "1,,,")));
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
    for text in ["3 1 -2 3", "3 1\n-2\n3\n"] {
        assert_eq!(local(solve, text), "[1, -2, 3]");
    }
    assert_eq!(local(solve, "3\n1, -2,\n3"), format!("[1, -2, 3] ({})", commas(2, "1, -2,")));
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
    assert_eq!(
        local(solve, "a,b\n-1,2\n,\n,\n"),
        format!("[-1][2] (line 1: skipped the title 'a,b'; {})", commas(2, "-1,2"))
    );
}

#[test]
fn every_comma_that_a_bundle_refuses_gets_a_warning() {
    let solve: Solve = |input, output| {
        write!(output, "{:?}", input.value::<(u8, f32)>()?);
        Ok(())
    };
    for (text, from) in [("1,2", "1,2"), ("1 ;2", ";2"), (",1 2", ",1 2"), ("1 2,", "2,")] {
        assert_eq!(local(solve, text), format!("(1, 2.0) ({})", commas(1, from)));
        assert!(boj_core::answer(solve, text.as_bytes()).is_err());
    }
    assert_eq!(local(solve, "1 2\n,,\n"), "(1, 2.0)");
}

#[test]
fn values_left_over_after_commas_are_refused_unless_a_grid_was_read() {
    let sum: Solve = |input, output| {
        let (a, b): (i64, i64) = input.value()?;
        write!(output, "{}", a + b);
        Ok(())
    };
    assert_eq!(
        local(sum, "1,500 2"),
        "line 1: expected the end of the input, found '2' after taking the commas in '1,500 2' \
         for spaces: write each number without commas"
    );
    for text in ["1,500\n2\n", "2 1,500", "\n1;2;3"] {
        assert!(local(sum, text).ends_with("without commas"), "{text}");
    }
    assert_eq!(local(sum, "1,500,\n,,\n"), format!("501 ({})", commas(1, "1,500,")));
    assert!(local(sum, "1 2\n3,000").starts_with("3 (line 2: the input was complete"));

    let grid: Solve = |input, _| input.number_grid::<u8>(2, 2).map(drop);
    assert!(local(grid, "1,2\n3,4\nOutput\n").ends_with("ignored all from 'Output')"));
}

#[test]
fn an_ignored_error_gets_its_line() {
    let sum: Solve = |input, output| {
        let numbers = std::iter::from_fn(|| input.number::<u8>().ok());
        write!(output, "{}", numbers.sum::<u8>());
        Ok(())
    };
    assert_eq!(local(sum, "1 2\n3.5 4"), "line 2: expected a number from 0 to 255, found '3.5'");
    assert_eq!(local(sum, "\u{feff}1 2 3\n"), "6");
    assert_eq!(local(sum, "1,2\n,\n"), format!("3 ({})", commas(1, "1,2")));
}

#[test]
fn a_refusal_names_the_titles() {
    let solve: Solve = |input, output| {
        write!(output, "{:?}", input.values::<f64>(2)?);
        Ok(())
    };
    assert_eq!(local(solve, ".5\n1\n"), "[0.5, 1.0]");
    assert_eq!(
        local(solve, "Sample\n\nInput: 2\n3"),
        "line 4: expected a decimal number, found the end of the input \
         (line 1: skipped the title 'Sample', and all down to line 3, 'Input: 2')"
    );
}

#[test]
fn a_misshapen_row_is_refused_in_every_kind_of_grid() {
    let cells: Solve = |input, _| input.grid(2, 3).map(drop);
    let numbers: Solve = |input, _| input.number_grid::<i64>(2, 3).map(drop);
    let bulk: Solve = |input, _| (0..2).try_for_each(|_| input.number_row(&mut [0; 3], 0..=9, "n"));
    assert_eq!(local(cells, ",,a\n;b,\n"), "");
    assert_eq!(local(cells, "ab\nc,\nef\n"), "line 1: expected a row of 3 cells, found 2 in 'ab'");
    assert_eq!(local(cells, "abc\ndefg\n"), "line 2: expected a row of 3 cells, found 4 in 'defg'");
    for solve in [numbers, bulk] {
        assert_eq!(local(solve, "Grid\n1 2 3\n4 5 6"), " (line 1: skipped the title 'Grid')");
        let swapped = local(solve, "1 2\n3 4\n5 6\n");
        assert_eq!(swapped, "line 1: expected a row of 3 numbers, found 2 in '1 2'");
    }
}

#[test]
fn a_row_of_any_length_is_counted() {
    let numbers: Solve = |input, _| {
        let columns = input.number()?;
        input.number_grid::<u8>(2, columns).map(drop)
    };
    let cells: Solve = |input, _| {
        let columns = input.number()?;
        input.grid(2, columns).map(drop)
    };
    for (solve, value, unit) in [(numbers, "7 ", "numbers"), (cells, "#", "cells")] {
        for columns in (2..300).chain([70_000]) {
            let row = value.repeat(columns);
            assert_eq!(local(solve, &format!("{columns}\n{row}\n{row}")), "");
            let error = local(solve, &format!("{columns}\n{row}\n{row}{value}"));
            let expected =
                format!("line 3: expected a row of {columns} {unit}, found {}", columns + 1);
            assert!(error.starts_with(&expected), "{error}");
        }
    }
}

#[test]
fn invisible_characters_are_tidied_all_through_a_long_text() {
    let solve: Solve = |input, output| {
        let mut lines = Vec::new();
        while !input.at_end()? {
            lines.push(input.line()?);
        }
        write!(output, "{}", lines.join("|"));
        Ok(())
    };
    let text = "가\u{a0}b\u{200b}\n".repeat(5000) + &"\n".repeat(500_000) + "z\n\u{3000}";
    assert!(local(solve, &text) == "가 b|".repeat(5000) + &"|".repeat(500_000) + "z");
}
