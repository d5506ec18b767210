//! What is printed, against the standard library's formatting.

use boj_core::{answer, Output};

fn printed(print: impl FnOnce(&mut Output)) -> String {
    let solve = |_: &mut boj_core::Input, output: &mut Output| {
        print(output);
        Ok(())
    };
    answer(solve, std::io::empty()).unwrap()
}

#[test]
fn integers_of_every_type_and_length_are_formatted_as_display_does() {
    let mut rng = fastrand::Rng::with_seed(10);
    let powers = (0..39).flat_map(|power| [0, 1, 2].map(|step| 10u128.pow(power) - 1 + step));
    let ends = (0..128).flat_map(|bit| [1 << bit, (1 << bit) - 1, u128::MAX << bit]);
    let random = (0..20_000).map(|_| rng.u128(..) >> rng.u32(..128));
    let all: Vec<u128> = powers.chain(ends).chain(random).chain(0..10_001).collect();
    macro_rules! check {
        ($($type:ty)*) => {$(
            let numbers = all.iter().flat_map(|&n| [n as $type, (n as $type).wrapping_neg()]);
            let text = printed(|output| numbers.clone().for_each(|n| output.print_line(n)));
            assert!(text.lines().eq(numbers.map(|n| n.to_string())), stringify!($type));
        )*};
    }
    check!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}

#[test]
fn lines_rows_and_bytes_mix_with_the_macros() {
    let text = printed(|output| {
        let (word, numbers) = (String::from("한글"), vec![-1, 20, 300]);
        output.print_line("YES");
        output.print_line(&word);
        output.print_row([0.5, -2.0, 1e21]);
        write!(output, "Case #{}: ", 1);
        output.print_row(&numbers);
        output.print_row(numbers.iter().filter(|&&number| number > 999));
        output.print_row(word.chars());
        output.print_row(["a", "", "b"].iter());
        output.write_bytes(b"#.\n");
    });
    let expected =
        "YES\n한글\n0.5 -2 1000000000000000000000\nCase #1: -1 20 300\n\n한 글\na  b\n#.\n";
    assert_eq!(text, expected);
}

#[test]
fn tuples_get_spaces_and_rows_of_bytes_do_not() {
    let text = printed(|output| {
        output.print_line((1, "a"));
        output.print_line((-1, 'b', 0.5, &String::from("c"), (u128::MAX, '가'), 6u8));
        output.print_row([(1, 2, 3), (4, 5, 6)].iter());
        output.print_row([(1, 2, 3, 4)]);
        output.print_line((1, 2, 3, 4, 5));
        output.print_bytes(b"#.");
        output.print_bytes(&[]);
    });
    let most = u128::MAX;
    let expected = format!("1 a\n-1 b 0.5 c {most} 가 6\n1 2 3 4 5 6\n1 2 3 4\n1 2 3 4 5\n#.\n\n");
    assert_eq!(text, expected);
}

#[test]
fn answer_holds_all_even_after_stream() {
    let long = "x".repeat(200_000);
    let text = printed(|output| {
        output.stream();
        output.print_line(&long);
        output.print_row(0..100_000);
    });
    let row = Vec::from_iter((0..100_000).map(|number| number.to_string())).join(" ");
    assert!(text == format!("{long}\n{row}\n"));
}

#[test]
fn answer_refuses_bytes_that_are_no_text() {
    let solve = |_: &mut boj_core::Input, output: &mut Output| {
        output.write_bytes(b"a\xff");
        Ok(())
    };
    assert!(answer(solve, std::io::empty()).unwrap_err().to_string().contains("invalid utf-8"));
}
