//! Rewrites the syntax of edition 2015 that `syn` or the later stages cannot read.
//!
//! Later, `rename` rewrites the other paths from the crate's root, and `check` adds other `dyn`s.

use crate::bundle::syntax::{walk, Cursor, Edits, Syntax};

pub fn modernise(syntax: &Syntax, edits: &mut Edits) {
    for word in walk(&syntax.tokens) {
        if word.is_any(&["Fn", "FnMut", "FnOnce"]) && word.precedes("(") && is_bare_type(word) {
            // `&mut FnMut(u8)`
            edits.insert(word.range.start, "dyn ");
        }
        if !word.is("use") {
            continue;
        }
        let after_colons = &word.after()[usize::from(word.precedes("::"))..];
        match after_colons.first() {
            // `use ::*` and `use *`
            Some(star) if star.is("*") => {
                edits.replace(word.range.end..star.range.start, " crate::")
            }
            // `use ::{a, b}` means `use {a, b}`.
            Some(list) if list.is("{") => edits.replace(word.range.end..list.range.start, " "),
            _ => {}
        }
    }
}

fn is_bare_type(word: Cursor) -> bool {
    match word.before() {
        [.., reference, lifetime] if reference.is("&") && lifetime.is_lifetime() => true,
        [.., before] => before.is_any(&["&", "mut", "<"]),
        [] => false,
    }
}
