//! Spellings of edition 2015 that `syn` cannot read, even in code that is then pruned.

use super::source::{Edits, Source};
use super::syntax::{all_cursors, Syntax};
use anyhow::Result;

/// Writes `dyn` before a closure's trait used as a type, as in `&mut FnMut(u8)`.
pub fn modernise(source: Source) -> Result<Source> {
    if !source.text.contains("Fn") {
        return Ok(source);
    }
    let (syntax, mut edits) = (Syntax::new(&source)?, Edits::default());
    for word in all_cursors(&syntax.tokens) {
        let is_closure =
            ["Fn", "FnMut", "FnOnce"].iter().any(|name| word.has(0, name)) && word.has(1, "(");
        let is_type =
            ["&", "mut", "<"].iter().any(|before| word.has(-1, before)) || word.has(-2, "&");
        if is_closure && is_type && !word.has(-1, "dyn") && !word.has(-1, "impl") {
            edits.insert(word.token().range.start, "dyn ");
        }
    }
    Ok(source.edited(edits))
}
