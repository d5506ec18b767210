//! Spellings of edition 2015 that `syn` cannot read, even in code that is then pruned.

use crate::bundle::syntax::{walk, Cursor, Edits, Syntax};

/// Writes `dyn` before a closure's trait used as a type, as in `&mut FnMut(u8)`.
pub fn modernise(syntax: &Syntax, edits: &mut Edits) {
    for word in walk(&syntax.tokens) {
        if word.is_any(&["Fn", "FnMut", "FnOnce"]) && word.precedes("(") && is_bare_type(word) {
            edits.insert(word.range.start, "dyn ");
        }
    }
}

fn is_bare_type(word: Cursor) -> bool {
    match word.before() {
        [.., reference, lifetime] if reference.is("&") && lifetime.text.starts_with('\'') => true,
        [.., before] => before.is_any(&["&", "mut", "<"]),
        [] => false,
    }
}
