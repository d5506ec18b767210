//! Writes one input in the many forms that people paste and save, and checks the result of each.

use crate::{feed, Ran, Solve};
use itertools::Itertools;
use std::process::Command;

/// A clean input, whose last two lines are rows, and its answer.
pub fn clean(problem: &str) -> (&'static str, &'static str) {
    match problem {
        "domino" => ("3\n12A\nA12\n2A1\n", "-1\n8\n"),
        "tetromino" => ("2 3\n1 20 300\n1000 5 60\n", "1365\n"),
        _ => ("2\n1 1\nx\n2 3\n..x\nx..\n", "0\n2\n"),
    }
}

/// What a local run and a bundle must do with a form.
#[derive(Clone, Copy)]
enum Rule {
    /// Both give the clean answer.
    Same,
    /// A local run gives the clean answer. A bundle may refuse.
    Local,
    /// Like `Local`, but the local run also gives a warning that contains this text.
    Warned(&'static str),
    /// Like `Same`, but the local run also gives a warning that contains this text.
    Ignored(&'static str),
    /// Both refuse, with a message that contains this text.
    Refused(&'static str),
    /// A local run refuses with this text. It names the line that is this far above the last.
    Misshapen(&'static str, usize),
}
use Rule::*;

/// Puts `gap` between the values of each row.
fn spread(text: &str, gap: &str) -> String {
    let is_row = |line: &str| !line.contains(' ') && line.parse::<u8>().is_err();
    let spread = |line: &str| match is_row(line) {
        true => line.chars().join(gap),
        false => line.replace(' ', gap),
    };
    text.lines().map(|line| spread(line) + "\n").join("")
}

fn without_last_value(text: &str) -> String {
    let last = text.lines().last().unwrap();
    let cut = last.rfind(' ').map_or(1, |space| last.len() - space);
    text[..text.len() - 1 - cut].into()
}

fn forms(text: &str) -> Vec<(Rule, Vec<u8>)> {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(order).collect_vec()
    };
    let (above, last) = text.trim_end().rsplit_once('\n').unwrap();
    let one_line = text.replace('\n', " ");
    // A message quotes a whole number, but only one character of a row of cells.
    let has_numbers = last.contains(' ');
    let [stray_first, stray_last, stray_escape] = if has_numbers {
        ["found 'J1000'", "found '60o'", r"found '\u{1b}[2J1000'"]
    } else {
        ["found 'J'", "found 'o'", r"found '\u{1b}'"]
    };
    let texts = [
        (Same, text.into()),
        (Same, text.replace('\n', "\r\n")),
        (Same, text.replace('\n', "\r")),
        (Same, text.replacen('\n', "\r\n", 1).replacen("\n", "\r", 2)),
        (Same, text.trim_end().into()),
        (Same, format!("\n \n{}", text.replace('\n', "\n\n\t\n"))),
        (Same, format!("  {}", text.replace(' ', "   ").replace('\n', " \n  "))),
        (Same, spread(text, "\t")),
        (Same, spread(text, " ")),
        (Same, one_line.clone()),
        (Same, format!("0000{}", text.replace(' ', " 00"))),
        (Same, text.to_lowercase()),
        (Same, text.to_uppercase()),
        (Local, format!("\u{feff}{text}")),
        (Local, spread(text, "\u{a0}")),
        (Local, spread(text, "\u{3000}")),
        (Local, text.chars().join("\u{200b}")),
        (
            Warned("took commas and semicolons for spaces"),
            spread(text, ",").replace('\n', ",,,\r\n") + ",,,\r\n",
        ),
        (Warned("line 1: took commas"), format!(";;\n{}", spread(text, "; "))),
        (
            Warned("line 1: skipped the title '예제 입력 1 복사'"),
            format!("예제 입력 1 복사\n{text}"),
        ),
        (
            Warned("line 2: skipped the title 'Sample Input 1'"),
            format!("\nSample Input 1\n\n?? ?? 1 ??\n{one_line}"),
        ),
        (Warned("skipped the title 'Input'; line "), format!("Input\n{text}Output\n1\n")),
        (Ignored("ignored all from '예제 출력 1'"), format!("{text}\n예제 출력 1\n4\n")),
        (
            Ignored("line 2: the input was complete, so ignored all from '7'"),
            format!("{one_line}\n7\n"),
        ),
        (Refused("found the end of the input"), String::new()),
        (Refused("found the end of the input"), " \r\n".into()),
        (Refused("found the end of the input"), format!("{above}\n")),
        (Refused("found the end of the input"), without_last_value(text).replace('\n', " ")),
        (Refused("found 'words'"), "words\n".into()),
        (Refused("found '-1'"), format!("-1\n{text}")),
        (Refused("found '1.5'"), format!("1.5\n{text}")),
        (Refused("found '4294967301', which is too large"), format!("4294967301\n{text}")),
        (Refused("99999...', which is too large"), "9".repeat(100_000)),
        (Refused(stray_first), format!("{above}\nJ{last}\n")),
        (Refused(stray_last), format!("{above}\n{last}o\n")),
        (Refused(stray_escape), format!("{above}\n\x1b[2J{last}\n")),
        (Misshapen(", found 2 in '", 0), without_last_value(text) + "\n"),
        (
            Misshapen(", found 2 in '", 1),
            format!("{}\n{last}\n", without_last_value(&format!("{above}\n"))),
        ),
        (Misshapen(", found 6 in '", 0), format!("{above} {last}\n")),
        (Misshapen(", found 6 in '", 0), format!("{above}\n{last} {last}\n")),
        (Misshapen("expected the end of the line, found 3 ", 0), format!("{one_line}{last}\n")),
    ];
    let others = [
        (Local, utf16(u16::to_le_bytes)),
        (Local, utf16(u16::to_be_bytes)),
        (
            Warned("line 1: skipped the title '"),
            [b"\xbf\xb9\xc1\xa6 1\n", text.as_bytes()].concat(),
        ),
    ];
    texts.into_iter().map(|(rule, text)| (rule, text.into_bytes())).chain(others).collect()
}

/// Checks every form on the solver's `executable`, and on both `methods`, locally and as bundles.
pub fn check(problem: &str, executable: &str, methods: [Solve; 2]) {
    let [solver, textbook] = methods;
    check_local(problem, solver, |input| feed(&mut Command::new(executable), input));
    check_local(problem, textbook, |input| Ran::locally(textbook, input));
    for method in methods {
        check_bundle(problem, |input| Ran::as_bundle(method, input));
    }
}

fn check_local(problem: &str, method: Solve, local: impl Fn(&[u8]) -> Ran) {
    let (text, answer) = clean(problem);
    for (rule, bytes) in forms(text) {
        let (shown, ran) = (String::from_utf8_lossy(&bytes), local(&bytes));
        println!("locally: {shown:.200?}");
        let outcome = (ran.code, &*ran.stdout, ran.stderr.lines().count());
        match rule {
            Same | Local => assert_eq!(outcome, (Some(0), answer, 0), "{ran:?}"),
            Warned(words) | Ignored(words) => {
                assert_eq!(outcome, (Some(0), answer, 1), "{ran:?}");
                ran.says(words);
            }
            Refused(words) => {
                ran.refuses(words);
                // The local message is a line number, followed by the bundle's message.
                let bundle = Ran::as_bundle(method, &bytes).stderr;
                assert!(
                    ran.stderr.starts_with("line ") && ran.stderr.ends_with(&bundle),
                    "{ran:?}"
                );
            }
            Misshapen(words, back) => {
                ran.refuses(words);
                ran.refuses(&format!("line {}: expected ", shown.lines().count() - back));
            }
        }
    }
}

/// Checks that `bundle` gives every form the clean answer, or an error where the rule allows one.
pub fn check_bundle(problem: &str, bundle: impl Fn(&[u8]) -> Ran) {
    let (text, answer) = clean(problem);
    for (rule, bytes) in forms(text) {
        println!("bundled: {:.200?}", String::from_utf8_lossy(&bytes));
        let ran = bundle(&bytes);
        match rule {
            Refused(words) => ran.refuses(words),
            Local | Warned(_) | Misshapen(..) if ran.code != Some(0) => ran.refuses("expected "),
            _ => assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (Some(0), answer, "")),
        }
    }
}

/// Checks that a local run of `solve` refuses each text with exactly the message beside it.
pub fn check_messages(solve: Solve, cases: &[(&str, &str)]) {
    for (text, message) in cases {
        let ran = Ran::locally(solve, text.as_bytes());
        assert_eq!((ran.code, &*ran.stdout, ran.stderr.trim_end()), (Some(2), "", *message));
    }
}
