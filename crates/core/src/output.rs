//! The answer, while it is being written.

use std::fmt::{Arguments, Write};

/// Collects what `write!` and `writeln!` print, so that a refused input leaves no half answer.
///
/// Costs the answer's length in memory. The macros need no import and no `?`.
///
/// ```
/// let text = boj_core::answer(|_, output| Ok(writeln!(output, "{}", 6 * 7)), &b""[..]);
/// assert_eq!(text.unwrap(), "42\n");
/// ```
#[derive(Debug, Default)]
pub struct Output {
    pub(super) text: String,
}

impl Output {
    /// What `write!` and `writeln!` call. O(length).
    ///
    /// ```
    /// let mut output = boj_core::Output::default();
    /// write!(output, "{} {}", 1, 2);
    /// ```
    pub fn write_fmt(&mut self, arguments: Arguments) {
        // A string takes any text, so only a faulty `Display` can fail.
        self.text.write_fmt(arguments).expect("a value's `Display` failed");
    }
}
