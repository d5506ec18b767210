//! From standard input to standard output and an exit status.

use crate::{Input, Output, Result};
use std::io::{self, ErrorKind, Read, Write};

/// The whole of a solver's `main`: solves standard input and prints the answer in one write.
///
/// An error prints no answer, but one line on standard error, and exits with status 2.
/// A closed standard output ends the program quietly.
///
/// With the `local` feature it also takes a file argument, `--help` and `--version`, holds the
/// whole input (256 MB at most), tidies what people paste, and names the line of an error.
///
/// ```no_run
/// boj_core::run(|input, output| {
///     writeln!(output, "{}", input.word()?.len());
///     Ok(())
/// });
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    #[cfg(feature = "local")]
    finish(crate::local::respond(solve));
    #[cfg(not(feature = "local"))]
    finish(answer(solve, io::stdin().lock()));
}

/// What `solve` prints for `source`, read as a submitted file reads it. Made for tests.
///
/// ```
/// let double = |input: &mut boj_core::Input, output: &mut boj_core::Output| {
///     writeln!(output, "{}", 2 * input.number::<i32>()?);
///     Ok(())
/// };
/// assert_eq!(boj_core::answer(double, &b"-21"[..]).unwrap(), "-42\n");
/// assert!(boj_core::answer(double, &b"x"[..]).is_err());
/// ```
pub fn answer(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    source: impl Read,
) -> Result<String> {
    let mut output = Output::default();
    solve(&mut Input::new(source), &mut output)?;
    Ok(output.text)
}

/// Prints the answer, or exits with the reason why there is none.
pub(super) fn finish(answer: Result<String>) {
    if let Err(error) = answer.and_then(|text| print(&text)) {
        let _ = writeln!(io::stderr(), "{error}");
        std::process::exit(2);
    }
}

fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the answer: {error}").into())
        }
        _ => Ok(()),
    }
}
