//! Visits every token, and tells whether it is inside a macro, an attribute or an import.

use super::cursor::{Context, Cursor};
use super::token::Token;

/// A cursor at every token of `list`, at any depth, in the order of the text.
pub fn walk(list: &[Token]) -> impl Iterator<Item = Cursor<'_>> {
    // The next token of each group that has been entered, the innermost last.
    let mut open = vec![Cursor { list, index: 0, context: Context::default() }];
    std::iter::from_fn(move || {
        while open.pop_if(|next| next.index == next.list.len()).is_some() {}
        let next = open.last_mut()?;
        if next.is_import() {
            next.context.import = Some(next.range.start);
        } else if next.is(";") {
            next.context.import = None;
        }
        let cursor = *next;
        next.index += 1;
        if !cursor.inner.is_empty() {
            open.push(Cursor { list: &cursor.token().inner, index: 0, context: inside(cursor) });
        }
        Some(cursor)
    })
}

/// The context of the tokens in `group`, which the few tokens before it decide.
fn inside(group: Cursor<'_>) -> Context<'_> {
    let mut context = group.context;
    let leading = std::iter::successors(group.previous(), |token| token.previous());
    let is_group = |token: &Token| std::ptr::eq(token, group.token());
    // The longest lead is `macro_rules ! name`.
    for start in leading.take(3) {
        if let Some(call) = start.call().filter(|call| is_group(call.input)) {
            context.in_call = true;
            context.in_stringify |= call.name == "stringify";
        } else if start.definition().is_some_and(|definition| is_group(definition.rules)) {
            context.in_rules = true;
            context.in_exported |= start.is_exported();
        } else if let Some(attribute) = start.attribute() {
            if std::ptr::eq(attribute.says, &group.inner[..]) {
                context.attribute = Some(attribute.says);
            }
        }
    }
    context.in_import_list |= context.import.is_some() && group.follows("::");
    context
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Syntax;

    #[test]
    fn each_token_knows_what_it_is_inside() {
        let text = "#[macro_export] macro_rules! m { () => { a(stringify!(b)) } } \
                    use c::{d}; #![e] if !(f) { g![h] }";
        let syntax = Syntax::new(text).unwrap();
        let words = |test: fn(Context) -> bool| -> String {
            let letters = walk(&syntax.tokens).filter(|at| at.name().is_some_and(|n| n.len() == 1));
            letters.filter(|at| test(at.context)).map(|at| at.text.clone()).collect()
        };
        assert_eq!(words(|_| true), "mabcdefgh");
        assert_eq!(words(|context| context.in_rules && context.in_exported), "ab");
        assert_eq!(words(|context| context.in_call), "bh");
        assert_eq!(words(|context| context.in_stringify), "b");
        assert_eq!(words(|context| context.import.is_some()), "cd");
        assert_eq!(words(|context| context.in_import_list), "d");
        assert_eq!(words(|context| context.attribute.is_some()), "e");
    }
}
