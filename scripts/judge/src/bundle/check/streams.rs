//! Refuses a program that uses standard input or output both through `core` and directly.
//!
//! `run` holds the answer back, so a `println!` comes out before the lines above it. And `run`
//! reads ahead, so `io::stdin` misses a part of the input.
//!
//! Names show where that may happen, but not whether the code is used: `write!` on a `String`
//! looks like `write!` on an `Output`. So a copy of the bundle gets a *marker* at each such place,
//! which is a call of an empty function. rustc then reports the unused markers as dead code.

use super::compile::{judges_named, Accepted};
use super::errors::quoted_words;
use crate::bundle::plan::{Plan, PROGRAM};
use crate::bundle::syntax::{cursors, walk, Cursor, Edits, Syntax};
use crate::toolchain::{MachineFault, Product};
use anyhow::Result;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The methods of `Output` that print.
const PRINTERS: [&str; 5] = ["write_fmt", "write_bytes", "print_line", "print_row", "print_bytes"];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    /// The bodies of functions in `core`.
    Run,
    PrintThroughOutput,
    /// `print!` or `println!`.
    PrintMacro,
    Stdout,
    Stdin,
}

struct Place {
    action: Action,
    range: Range<usize>,
}

pub fn refuse_mixing(plan: &Plan, accepted: &Accepted) -> Result<()> {
    let draft = &accepted.draft;
    if !draft.parts.iter().any(|part| plan.crates[part.index].is_core()) {
        return Ok(());
    }
    let syntax = Syntax::new(draft.source.clone())?;
    let places = places(plan, &syntax);
    if conflict(&places.iter().collect_vec()).is_none() {
        return Ok(());
    }
    let settings = judges_named(draft).into_iter().map(|name| Some(format!("--cfg={name}")));
    for setting in [None].into_iter().chain(settings) {
        let flags = accepted.flags.iter().cloned().chain(setting).collect_vec();
        if let Some(place) = conflict(&used(plan, &syntax, &places, flags)?) {
            let cause = format!("{}: {}", syntax.source.place(place.range.start), complaint(place));
            return Err(plan.refusal(PROGRAM, cause));
        }
    }
    Ok(())
}

/// The first of the `places` that uses a stream directly, although `core` uses it too.
fn conflict<'a>(places: &[&'a Place]) -> Option<&'a Place> {
    let has = |action| places.iter().any(|place| place.action == action);
    places.iter().copied().find(|place| match place.action {
        Action::Run | Action::PrintThroughOutput => false,
        Action::PrintMacro | Action::Stdout => has(Action::Run) && has(Action::PrintThroughOutput),
        Action::Stdin => has(Action::Run),
    })
}

fn complaint(place: &Place) -> String {
    let way = match place.action {
        Action::Stdin => {
            return "the program uses `io::stdin`, but `run` reads the input too, so a part of it \
                    would be lost. Read everything through `input`"
                .into()
        }
        Action::Stdout => "`io::stdout`",
        _ => "`print!` or `println!`",
    };
    format!(
        "the program prints with {way} here, and also through `output`, so its lines would come \
         out in the wrong order. Use `write!(output, …)` or `writeln!(output, …)` here. For a \
         debug message, use `eprintln!`"
    )
}

fn places(plan: &Plan, syntax: &Syntax) -> Vec<Place> {
    let names = Names::of(syntax);
    let is_in_core = |word: &Cursor| {
        let owner = plan.owner_at(&syntax.source, word.range.start);
        owner.is_some_and(|index| plan.crates[index].is_core())
    };
    let mut places = Vec::new();
    for word in walk(&syntax.tokens) {
        places.extend(function_of_core(word).filter(|_| is_in_core(&word)));
        places.extend(names.direct_use(word).filter(|_| !is_in_core(&word)));
    }
    places
}

/// The body of the function at `keyword`, if it has the name of `run` or of a printing method.
fn function_of_core(keyword: Cursor) -> Option<Place> {
    let action = match keyword.declares(&["fn"])? {
        name if name.is("run") => Action::Run,
        name if name.is_any(&PRINTERS) => Action::PrintThroughOutput,
        _ => return None,
    };
    let body = keyword.after().iter().find(|body| body.is("{"))?;
    Some(Place { action, range: body.range.start + 1..body.range.end - 1 })
}

/// The names that the bundle gives a meaning of its own.
#[derive(Default)]
struct Names<'a> {
    /// Each macro, with the part of the file that may see it.
    macros: Vec<(&'a str, Range<usize>)>,
    functions: HashSet<&'a str>,
    /// For each `use old as new`, the old name under the new one.
    originals: HashMap<&'a str, &'a str>,
}

impl<'a> Names<'a> {
    fn of(syntax: &'a Syntax) -> Names<'a> {
        let mut names = Names::default();
        let mut modules = vec![&syntax.tokens[..]];
        for word in walk(&syntax.tokens) {
            modules.extend(word.module().map(|module| &module.body.inner[..]));
            if let Some(definition) = word.definition() {
                // A macro of a function ends with its block. Any other one may be exported.
                let is_local =
                    !word.context.in_macro() && !modules.iter().any(|items| word.is_among(items));
                let block_end = word.rest().last().map_or(0, |last| last.range.end);
                let scope = if is_local { word.range.start..block_end } else { 0..usize::MAX };
                names.macros.push((definition.name, scope));
            }
            names.functions.extend(word.declares(&["fn"]).map(|name| &*name.text));
            names.originals.extend(word.renamed_to().map(|new| (&*new.text, &*word.token().text)));
        }
        names
    }

    /// Whether a macro called `name` may be in scope at `word`. Rules may be used anywhere.
    fn may_see_macro(&self, word: Cursor, name: &str) -> bool {
        let mut namesakes = self.macros.iter().filter(|(own, _)| *own == name);
        namesakes.any(|(_, scope)| word.context.in_rules || scope.contains(&word.range.start))
    }

    /// The call of `print!` or `println!` at `word`, or the path of `stdout` or `stdin`.
    fn direct_use(&self, word: Cursor) -> Option<Place> {
        let name = word.name()?;
        if word.context.import.is_some() || word.context.in_stringify || word.follows(".") {
            return None;
        }
        let action = match *self.originals.get(name).unwrap_or(&name) {
            "print" | "println" => Action::PrintMacro,
            "stdout" => Action::Stdout,
            "stdin" => Action::Stdin,
            _ => return None,
        };
        let (is_standard, end) = if action == Action::PrintMacro {
            let is_own = self.may_see_macro(word, name) && !word.follows("::");
            (!is_own && word.standard_call_start().is_some(), word.call()?.input.range.end)
        } else {
            let is_in_std = word.qualifier().is_some_and(|it| it.is("io"));
            (is_in_std || word.precedes("(") && !self.functions.contains(name), word.range.end)
        };
        let root = word.path_root();
        let start = root.previous().filter(|colons| colons.is("::")).unwrap_or(root).range.start;
        is_standard.then_some(Place { action, range: start..end })
    }
}

/// Those `places` that `main` reaches, as rustc sees it with these `flags`.
fn used<'a>(
    plan: &Plan,
    syntax: &Syntax,
    places: &'a [Place],
    mut flags: Vec<String>,
) -> Result<Vec<&'a Place>> {
    // This is stronger than any `allow` or `deny` in the code.
    flags.extend(["--force-warn=dead_code".into(), "--cap-lints=allow".into()]);
    let compile = |marked: &[&Place]| {
        plan.compiler.make(&with_markers(syntax, marked), &flags, Product::Errors)
    };
    let mut places = places.iter().collect_vec();
    let report = match compile(&places) {
        Err(error) if !error.is::<MachineFault>() => {
            // Some macro does not accept a marker in its input. Then only `core` gets markers.
            let is_body =
                |it: &&Place| matches!(it.action, Action::Run | Action::PrintThroughOutput);
            compile(&places.iter().copied().filter(is_body).collect_vec())?
        }
        outcome => outcome?,
    };
    let dead: HashSet<&str> = report.warnings.iter().flat_map(quoted_words).collect();
    places.retain(|place| !dead.contains(&*marker(place)));
    Ok(places)
}

fn marker(place: &Place) -> String {
    format!("marker_of_byte_{}", place.range.start)
}

fn with_markers(syntax: &Syntax, places: &[&Place]) -> String {
    let mut edits = Edits::default();
    // rustc takes all that a crate exports for used, even in a binary.
    for public in cursors(&syntax.tokens).filter(|word| word.is("pub") && !word.precedes("(")) {
        edits.insert(public.range.end, "(crate)");
    }
    for place in places {
        // A path needs parentheses around its block, because arguments follow it.
        let is_path = matches!(place.action, Action::Stdout | Action::Stdin);
        let (open, close) = if is_path { ("({", "})") } else { ("{", "}") };
        let marker = marker(place);
        edits.insert(place.range.start, format!("{open} crate::{marker}(); "));
        edits.insert(place.range.end, close);
        edits.insert(syntax.source.text.len(), format!("\nfn {marker}() {{}}"));
    }
    syntax.source.edited(edits).text
}
