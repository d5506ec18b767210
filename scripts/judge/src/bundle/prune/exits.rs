//! Leaves out `core`'s code for `process::exit`, if the program cannot call that function.
//!
//! Only one statement of `core` leads to that code. It is a unit of its own, and it stays if any
//! kept code outside `core` names `exit`. This is no guess, because every call or import of a
//! function must name it. A crate that the judge provides is not read, so it counts as naming it.

use crate::bundle::syntax::{cursors, walk, Token};
use std::ops::Range;

/// The function that the statement calls.
pub const HOOK: &str = "print_at_exit";
/// `Output::stream` needs the same code, to know which output is the answer.
const NAMES: [&str; 2] = ["exit", "stream"];

pub fn needs_hook(tokens: &[Token]) -> bool {
    walk(tokens).any(|word| word.name().is_some_and(|name| NAMES.contains(&name)))
}

/// The statement of `function` that calls the hook, if it has one.
pub fn hook_call(function: &[Token]) -> Option<Range<usize>> {
    let call = cursors(&function.last()?.inner).find(|word| word.is(HOOK))?;
    let semicolon = call.after().iter().find(|token| token.is(";"))?;
    Some(call.range.start..semicolon.range.end)
}
