//! Input as people paste and save it, through each of the six programs, local and bundled.

use crate::support::{bundled, feed, local, run, six, Ran, Scratch};
use itertools::Itertools;
use std::io::Write;
use std::process::{Command, Stdio};

/// A clean input, whose last two lines are rows, and its answer.
fn clean(problem: &str) -> (&'static str, &'static str) {
    match problem {
        "domino" => ("3\n12A\nA12\n2A1\n", "-1\n8\n"),
        "tetromino" => ("2 3\n1 20 300\n1000 5 60\n", "1365\n"),
        _ => ("2\n1 1\nx\n2 3\n..x\nx..\n", "0\n2\n"),
    }
}

#[derive(Clone, Copy)]
enum Rule {
    /// The clean answer from both.
    Same,
    /// The clean answer locally. A bundle may refuse.
    Local,
    /// As `Local`, with a warning that holds this.
    Warned(&'static str),
    /// As `Same`, with a local warning that holds this.
    Ignored(&'static str),
    /// Both refuse, and say this.
    Refused(&'static str),
    /// Refused locally with this, at this many lines from the end.
    Misshapen(&'static str, usize),
}
use Rule::*;

/// Each row's values parted by `gap`.
fn spread(text: &str, gap: &str) -> String {
    let is_row = |line: &str| !line.contains(' ') && line.parse::<u8>().is_err();
    text.lines().map(|line| if is_row(line) { line.chars().join(gap) } else { line.replace(' ', gap) } + "\n").join("")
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
        (Local, spread(text, ",").replace('\n', ",,,\r\n") + ",,,\r\n"),
        (Local, format!(";;\n{}", spread(text, "; "))),
        (
            Warned("line 1: skipped the title '예제 입력 1 복사'"),
            format!("예제 입력 1 복사\n{text}"),
        ),
        (
            Warned("line 2: skipped the title 'Sample Input 1'"),
            format!("\nSample Input 1\n\n?? ?? 1 ??\n{one_line}"),
        ),
        (Warned("'Input'; line "), format!("Input\n{text}Output\n1\n")),
        (Ignored("ignored all from '예제 출력 1'"), format!("{text}\n예제 출력 1\n4\n")),
        (Ignored("line 2: "), format!("{one_line}\n7\n")),
        (Refused("found the end of the input"), String::new()),
        (Refused("found the end of the input"), " \r\n".into()),
        (Refused("found the end of the input"), format!("{above}\n")),
        (Refused("found the end of the input"), without_last_value(text).replace('\n', " ")),
        (Refused("found 'words'"), "words\n".into()),
        (Refused("found '-1'"), format!("-1\n{text}")),
        (Refused("found '1.5'"), format!("1.5\n{text}")),
        (Refused("found '4294967301', which is too large"), format!("4294967301\n{text}")),
        (Refused("99999...', which is too large"), "9".repeat(100_000)),
        (Refused("J"), format!("{above}\nJ{last}\n")),
        (Refused("o"), format!("{above}\n{last}o\n")),
        (Refused(r"\u{1b}"), format!("{above}\n\x1b[2J{last}\n")),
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
        (Warned("title"), [b"\xbf\xb9\xc1\xa6 1\n", text.as_bytes()].concat()),
    ];
    texts.into_iter().map(|(rule, text)| (rule, text.into_bytes())).chain(others).collect()
}

#[track_caller]
fn assert_refused(ran: &Ran, words: &str) {
    assert_eq!((ran.code, &*ran.stdout, ran.stderr.lines().count()), (Some(2), "", 1), "{ran:?}");
    assert!(ran.stderr.contains(words) && ran.stderr.len() < 250, "no {words:?} in {ran:?}");
}

#[test]
fn every_form_gets_the_clean_answer_or_one_line() {
    for (problem, name) in six() {
        let (text, answer) = clean(problem);
        for (rule, bytes) in forms(text) {
            let shown = String::from_utf8_lossy(&bytes);
            println!("{name}: {shown:.200?}");
            let [local, bundle] = [local(&name), &bundled(&name).1]
                .map(|program| feed(&mut Command::new(program), &bytes));
            let answers = |ran: &Ran| (ran.code, &*ran.stdout) == (Some(0), answer);
            match rule {
                Same | Local => assert!(answers(&local) && local.stderr.is_empty(), "{local:?}"),
                Warned(words) | Ignored(words) => {
                    assert!(
                        answers(&local)
                            && local.stderr.lines().count() == 1
                            && local.stderr.contains(words),
                        "{local:?}"
                    );
                }
                Refused(words) => {
                    assert_refused(&local, words);
                    assert!(
                        local.stderr.starts_with("line ") && local.stderr.ends_with(&bundle.stderr),
                        "{local:?} {bundle:?}"
                    );
                }
                Misshapen(words, back) => {
                    assert_refused(&local, words);
                    assert_refused(
                        &local,
                        &format!("line {}: expected ", shown.lines().count() - back),
                    );
                }
            }
            match rule {
                Refused(words) => assert_refused(&bundle, words),
                Local | Warned(_) | Misshapen(..) if bundle.code != Some(0) => {
                    assert_refused(&bundle, "expected ")
                }
                _ => assert!(answers(&bundle) && bundle.stderr.is_empty(), "{bundle:?}"),
            }
        }
    }
}

#[test]
fn messages_name_the_line_as_an_editor_counts_it() {
    for (problem, text, message) in [
        ("domino", "2\n35\n4J\n", "line 3: expected a digit or A to I, found 'J'"),
        ("domino", "Title\r\n\r\n2\r35\n\n4J", "line 6: expected a digit or A to I, found 'J'"),
        (
            "domino",
            "2 35\n44\n",
            "line 1: expected a row of 2 cells on a line of its own, found 2 after '2'",
        ),
        ("domino", "Title\n−2\n35\n44\n", "line 2: expected N from 1 to 19, found '−2'"),
        (
            "tetromino",
            "3 2\n1 2 3\n4 5 6\n",
            "line 2: expected a row of 2 numbers, found 3 in '1 2 3'",
        ),
        (
            "tetromino",
            "2 2\n1,000 2\n3 4\n",
            "line 2: expected a row of 2 numbers, found 3 in '1,000 2'",
        ),
        ("tetromino", "2 2\n1 2\n3 -5\n", "line 3: expected a value from 0 to 1000, found '-5'"),
        (
            "tetromino",
            "\n1 3\n1 2 3\n",
            "line 2: expected a board that a tetromino fits, of 4 cells or more, found 1 by 3",
        ),
        (
            "cheating",
            "2\n2 3\n...\n..\n1 1\n.\n",
            "line 4: expected a row of 3 cells, found 2 in '..'",
        ),
        ("cheating", "2\n1 1\n.\n1 2\n.o\n", "line 5: expected '.' or 'x', found 'o'"),
    ] {
        let ran = feed(&mut Command::new(local(problem)), text.as_bytes());
        assert_eq!((ran.code, &*ran.stdout, ran.stderr.trim_end()), (Some(2), "", message));
    }
}

#[test]
fn a_solver_takes_a_file_and_two_flags() {
    let scratch = Scratch::empty();
    for (problem, name) in six() {
        let (text, answer) = clean(problem);
        let solver = |arguments: &[&str]| {
            feed(
                Command::new(local(&name)).current_dir(scratch.path()).args(arguments),
                text.as_bytes(),
            )
        };
        scratch.write("-input", text);
        assert_eq!(
            run(Command::new(local(&name)).arg(scratch.path().join("-input"))).exits(0).stdout,
            answer
        );
        assert_eq!(solver(&["-"]).exits(0).stdout, answer);
        assert_eq!(
            solver(&["--version"]).exits(0).stdout,
            format!("{name} {}\n", env!("CARGO_PKG_VERSION"))
        );
        solver(&["--help"]).exits(0).prints(&format!("Usage: {name} [FILE]"));
        assert_refused(&solver(&["--fast"]), "'--fast'");
        assert_refused(&solver(&["-input"]), "'-i'");
        assert_refused(&solver(&["one", "two"]), "expected one file");
        assert_refused(&solver(&["missing\n.txt"]), r#"cannot read "missing\n.txt""#);
        assert_refused(&solver(&["."]), "cannot read");
    }
}

#[test]
fn an_endless_stream_is_refused() {
    let mut solver =
        Command::new(local("domino")).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let copied = std::io::copy(&mut std::io::repeat(b' '), &mut solver.stdin.take().unwrap());
    let output = solver.wait_with_output().unwrap();
    assert!(copied.is_err() && output.status.code() == Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("at most 256 MB"));
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    for program in [local("domino"), &bundled("domino").1] {
        let mut solver = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(solver.stdout.take());
        solver.stdin.take().unwrap().write_all(b"1 5").unwrap();
        let output = solver.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}
