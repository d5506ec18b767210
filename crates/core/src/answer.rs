//! Runs a solver in a test.

use super::{Input, Output, Result};

/// Returns what `solve` prints for `source`, which is read as in a submitted file.
///
/// Use it in tests. It holds the whole answer, however long. The answer must be UTF-8.
///
/// ```
/// let double = |input: &mut boj_core::Input, output: &mut boj_core::Output| {
///     output.print_line(2 * input.number::<i32>()?);
///     Ok(())
/// };
/// assert_eq!(boj_core::answer(double, &b"-21"[..]).unwrap(), "-42\n");
/// assert!(boj_core::answer(double, &b"x"[..]).is_err());
/// ```
pub fn answer(
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
    source: impl std::io::Read,
) -> Result<String> {
    let (mut input, mut output) = (Input::new(source), Output::default());
    solve(&mut input, &mut output)?;
    match input.record.failure.take() {
        Some(ignored) => Err(ignored),
        None => output.into_text(),
    }
}
