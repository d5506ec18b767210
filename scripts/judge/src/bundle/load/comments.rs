//! Drops a library's doc comments.

use crate::bundle::plan::Role;
use crate::bundle::syntax::{walk, Edits, Syntax};

pub fn drop_manual(syntax: &Syntax, role: Role, edits: &mut Edits) {
    if role == Role::Own {
        return;
    }
    // A macro may count on the doc comments that it is given.
    for cursor in walk(&syntax.tokens).filter(|cursor| !cursor.context.in_call) {
        if let Some(comment) = cursor.attribute().filter(|it| syntax.is_doc_comment(it)) {
            edits.remove(syntax.source.lines_of(comment.range));
        }
    }
}
