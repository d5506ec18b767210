//! Finds the statements of `core` that a program does not need.
//!
//! A *hook* is a function of `core` that only some programs need. Each statement that only calls a
//! hook is a unit of its own. When all those go, so does the hook. There are three kinds:
//!
//! - A method with an empty body stands for a feature that is off. No program needs it.
//! - The code for `process::exit` is needed if any kept code outside `core` names `exit`. This is no
//!   guess, because every call or import of a function must name it. A crate that the judge
//!   provides is not read, so it counts as naming it.
//! - Some hooks only help other code of `core`, and are needed if that code is kept. For example,
//!   the batch of the `simd` feature needs no pause if nothing can start it.

use super::mentions::UsedAs;
use super::unit::Reason;
use crate::bundle::syntax::{cursors, walk, Cursor, Token};
use std::collections::HashMap;
use std::ops::Range;

const EXIT_HOOKS: [&str; 2] = ["print_at_exit", "note_unsent"];
/// Each of the other hooks, and the name whose use makes it needed.
const HELPING_HOOKS: [(&str, UsedAs, &str); 2] =
    [("pause_batch", UsedAs::Member, "resume_batch"), ("count_dropped", UsedAs::Field, "dropped")];

/// The name of each hook, and the reasons that keep a call of it.
#[derive(Default)]
pub struct Hooks(HashMap<String, Vec<Reason>>);

pub struct HookCall {
    pub statement: Range<usize>,
    pub reasons: Vec<Reason>,
}

impl Hooks {
    /// The hooks in the `tokens` of `core`.
    pub fn of(tokens: &[Token]) -> Hooks {
        let mut hooks = HashMap::from(EXIT_HOOKS.map(|name| (name.into(), vec![Reason::Exit])));
        for (hook, usage, name) in HELPING_HOOKS {
            hooks.insert(hook.into(), vec![Reason::Named(usage, name.into())]);
        }
        hooks.extend(walk(tokens).filter_map(empty_function).map(|name| (name.into(), Vec::new())));
        Hooks(hooks)
    }

    /// The statements of `function` that call a hook, in order.
    pub fn calls_in(&self, function: &[Token]) -> Vec<HookCall> {
        let call_at = |word: Cursor| {
            let reasons = self.0.get(&word.text)?.clone();
            Some(HookCall { statement: statement_of(word)?, reasons })
        };
        walk(function).filter_map(call_at).collect()
    }
}

pub fn names_exit(tokens: &[Token]) -> bool {
    walk(tokens).any(|word| word.name() == Some("exit"))
}

/// The name of the function at `keyword`, if its body is `{}` or `{ Ok(()) }`.
fn empty_function(keyword: Cursor<'_>) -> Option<&str> {
    let name = keyword.declares(&["fn"])?;
    let body = keyword.statement().iter().find(|body| body.is("{"))?;
    let words = walk(&body.inner).map(|token| token.token().text.as_str());
    (body.inner.is_empty() || words.eq(["Ok", "(", "("])).then_some(&name.text)
}

/// The statement around `name`, if it is `name(…);` or `value.name(…);`, with or without a `?`.
fn statement_of(name: Cursor) -> Option<Range<usize>> {
    let first = if name.follows(".") { name.previous()?.previous()? } else { name };
    let semicolon = cursors(name.after()).find(|token| !token.is_any(&["(", "?"]))?;
    let is_statement = first.starts_statement() && name.precedes("(") && semicolon.is(";");
    is_statement.then_some(first.range.start..semicolon.range.end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Syntax;

    #[test]
    fn only_a_whole_statement_that_calls_a_hook_can_go() {
        let code = "fn a(&self) {} fn b() -> R { Ok(()) } fn c() -> R { Ok(1) } fn d(); fn e() {
            self.a(); if x { input.b(1, 2)?; } self.c()?; self.d(); let y = b(); x.y.a();
            b().ok(); print_at_exit(&z); self.b()
        }";
        let syntax = Syntax::new(code).unwrap();
        let calls = Hooks::of(&syntax.tokens).calls_in(&syntax.tokens);
        let found = calls.into_iter().map(|call| (&code[call.statement], call.reasons.len()));
        let expected = [("self.a();", 0), ("input.b(1, 2)?;", 0), ("print_at_exit(&z);", 1)];
        assert_eq!(Vec::from_iter(found), expected);
    }
}
