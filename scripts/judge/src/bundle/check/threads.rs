//! Finds the code that may run on a thread that the program starts, other than the solver's.
//!
//! It starts from the arguments of each `spawn`, and follows the names of functions, macros and
//! closures. A thread that reaches `core`'s `run` is the solver's own, and does not count.

use crate::bundle::syntax::{range_of, walk, Cursor, Token};
use crate::workspace::LIBRARY;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

const SPAWNS: [&str; 2] = ["spawn", "spawn_scoped"];
/// A function with one of these in its signature takes code as an argument.
const CALLABLES: [&str; 4] = ["Fn", "FnMut", "FnOnce", "fn"];

/// The parts of the text that other threads may run. `words` are all the tokens outside `core`.
pub fn code_on_threads(words: &[Cursor]) -> Vec<Range<usize>> {
    let mut bodies: HashMap<&str, Vec<&[Token]>> = HashMap::new();
    let mut spawners = HashSet::from(SPAWNS);
    for &word in words {
        let Some(Definition { name, head, body }) = definition(word) else { continue };
        bodies.entry(name).or_default().push(body);
        // As in `fn with_stack(job: impl FnOnce())`, which spawns its argument.
        if walk(head).any(|it| it.is_any(&CALLABLES)) && walk(body).any(|it| it.is_any(&SPAWNS)) {
            spawners.insert(name);
        }
    }
    let mut ranges = Vec::new();
    for word in words.iter().filter(|word| spawners.contains(&*word.text) && !word.follows("fn")) {
        if let Some(arguments) = word.after().iter().find(|group| group.is("(")) {
            ranges.extend(reached_from(&arguments.inner, &bodies).into_iter().map(range_of));
        }
    }
    ranges
}

struct Definition<'a> {
    name: &'a str,
    /// A function's signature, after its name.
    head: &'a [Token],
    body: &'a [Token],
}

/// The function, macro or named closure that starts at `word`.
fn definition(word: Cursor<'_>) -> Option<Definition<'_>> {
    if let Some(definition) = word.definition() {
        return Some(Definition {
            name: definition.name,
            head: &[],
            body: &definition.rules.inner,
        });
    }
    let statement = word.statement();
    if let Some(name) = word.declares(&["fn"]) {
        let body = statement.iter().position(|group| group.is("{"))?;
        let head = &statement[2..body];
        return Some(Definition { name: name.name()?, head, body: &statement[body].inner });
    }
    if !word.is("let") {
        return None;
    }
    let equals = statement.iter().position(|token| token.is("="))?;
    let (name, body) =
        (statement[1..equals].iter().find(|it| !it.is("mut"))?, &statement[equals..]);
    let is_closure = body.get(1)?.is_any(&["|", "||", "move"]);
    is_closure.then_some(Definition { name: name.name()?, head: &[], body })
}

/// The `start`, and the bodies that it names. If the solver runs there, the list is empty.
fn reached_from<'a>(
    start: &'a [Token],
    bodies: &HashMap<&str, Vec<&'a [Token]>>,
) -> Vec<&'a [Token]> {
    let (mut reached, mut due, mut seen) = (Vec::new(), vec![start], HashSet::new());
    while let Some(code) = due.pop() {
        for word in walk(code) {
            let Some(name) = word.token().name() else { continue };
            let is_in_core = word.qualifier().is_some_and(|module| module.is(LIBRARY));
            let is_imported = !word.follows(".") && !bodies.contains_key(name);
            if ["run", "run_deep"].contains(&name)
                && word.precedes("(")
                && (is_in_core || is_imported)
            {
                return Vec::new();
            }
            let is_field = word.follows(".") && !word.precedes("(") && !word.precedes("::");
            if !is_field && seen.insert(name) {
                due.extend(bodies.get(name).into_iter().flatten());
            }
        }
        if !code.is_empty() {
            reached.push(code);
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::Syntax;
    use itertools::Itertools;

    fn exits_on_a_thread(code: &str) -> bool {
        let syntax = Syntax::new(code).unwrap();
        let exit = code.find("exit").unwrap();
        code_on_threads(&walk(&syntax.tokens).collect_vec()).iter().any(|it| it.contains(&exit))
    }

    #[test]
    fn functions_macros_and_closures_are_followed() {
        for code in [
            "fn a() { thread::spawn(|| exit(0)); }",
            "fn a() { s.spawn(move || b(1)); } fn b(n: u8) { T.c() } impl T { fn c(&self) { exit(0) } }",
            "fn a() { let mut job = move || exit(0); Builder::new().spawn_scoped(s, job); }",
            "macro_rules! stop { () => { exit(0) } } fn a() { spawn(|| stop!()); }",
            "fn deep(job: impl FnOnce()) { spawn(job); } fn a() { deep(|| exit(0)) }",
            "fn a() { spawn(|| run()); } fn run() { exit(0) }",
            "fn main() { spawn(|| boj_core::run(a)); } fn a() { spawn(|| exit(0)); }",
        ] {
            assert!(exits_on_a_thread(code), "{code}");
        }
    }

    #[test]
    fn the_thread_of_the_solver_does_not_count() {
        for code in [
            "fn a() { spawn(|| b()).join(); exit(0) } fn b() {}",
            "fn a() { spawn(|| t.b); b() } fn b() { exit(0) }",
            "fn main() { spawn(|| boj_core::run(a)); } fn a() { exit(0) }",
            "fn main() { spawn(b); } fn b() { run(a) } fn a() { exit(0) }",
        ] {
            assert!(!exits_on_a_thread(code), "{code}");
        }
    }
}
