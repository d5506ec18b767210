//! Checks the command line that `boj_core::run` gives to every solver.

use crate::forms::clean;
use crate::{feed, run};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Checks that the `executable` of `problem` takes a file, `--help` and `--version`, and
/// refuses other arguments. The test's input file is written in `folder`.
pub fn check(problem: &str, executable: &str, folder: &str) {
    let (text, answer) = clean(problem);
    let solver = |arguments: &[&str]| {
        feed(Command::new(executable).current_dir(folder).args(arguments), text.as_bytes())
    };
    let file = Path::new(folder).join(format!("-input-{problem}"));
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(&file, text).unwrap();
    assert_eq!(run(Command::new(executable).arg(file)).exits(0).stdout, answer);
    assert_eq!(solver(&["-"]).exits(0).stdout, answer);
    let version = format!("{problem} {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(solver(&["--version"]).exits(0).stdout, version);
    solver(&["--help"]).exits(0).prints(&format!("Usage: {problem} [FILE]"));
    solver(&["--fast"]).refuses("'--fast'");
    solver(&[&format!("-input-{problem}")]).refuses("'-i'");
    solver(&["one", "two"]).refuses("expected one file");
    solver(&["missing\n.txt"]).refuses(r#"cannot read "missing\n.txt""#);
    solver(&["."]).refuses("cannot read");
    check_closed_output(Path::new(executable), text);
}

/// Checks that `program` ends without an error when its standard output is closed.
pub fn check_closed_output(program: &Path, input: &str) {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut solver = command.spawn().unwrap();
    drop(solver.stdout.take());
    solver.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = solver.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
