//! Lays the parts out as one file: the program, its workspace's libraries, then other people's.

use super::layout::{lay_out, without_comments};
use super::licence::notice;
use super::plan::{Crate, Plan, Role};
use super::source::{Edits, Source};
use super::syntax::{all_cursors, starts_with, Cursor, Syntax, Token};
use super::Part;
use anyhow::Result;
use itertools::Itertools;

/// Pruning leaves fields that nothing reads, and imports that might have been traits.
const UNUSED: &str = "dead_code, unused_imports, unused_macros";
const INDENT: usize = 4;

pub fn print(plan: &Plan, parts: &[Part], program_is_pruned: bool) -> Result<Source> {
    let syntaxes: Vec<_> = parts.iter().map(|part| Syntax::new(&part.source)).try_collect()?;
    // The program's lint levels would now hold for its libraries too.
    let (mut bundle, program) =
        split(&syntaxes[0], |name| !["deny", "forbid", "no_std"].contains(&name));
    if program_is_pruned {
        bundle.push(format!("\n#![allow({UNUSED})]\n"));
    }
    if let Some(limit) = syntaxes
        .iter()
        .filter_map(recursion_limit)
        .max()
        .filter(|_| recursion_limit(&syntaxes[0]).is_none())
    {
        bundle.push(format!("\n#![recursion_limit = \"{limit}\"]\n"));
    }
    let mut pieces = vec![lay_out(&program, INDENT)?];
    for (part, syntax) in
        parts.iter().zip(&syntaxes).sorted_by_key(|(part, _)| plan.crates[part.index].role)
    {
        if let Some(module) = &part.module {
            pieces.push(library(&plan.crates[part.index], module, syntax)?);
        }
    }
    if hides_a_macro(&syntaxes[0], &syntaxes[1..]) {
        pieces.rotate_left(1);
    }
    for piece in pieces {
        bundle.push("\n");
        bundle.push(piece);
    }
    lay_out(&bundle, 0)
}

/// A library as a module. The further code is from the person, the fewer of the judge's
/// bytes go to its looks.
fn library(owner: &Crate, module: &str, syntax: &Syntax) -> Result<Source> {
    let (mut code, body) =
        split(syntax, |name| ["doc", "allow", "cfg", "no_implicit_prelude"].contains(&name));
    code.push(body);
    let (attribute, code) = match owner.role {
        Role::ThirdParty => {
            (notice(owner.package) + "#[allow(warnings)]", lay_out(&without_comments(&code)?, 0)?)
        }
        _ => (format!("#[allow({UNUSED})]"), lay_out(&code, INDENT)?),
    };
    let mut inlined = Source::from(format!("{attribute}\npub mod {module} {{\n"));
    inlined.push(code);
    inlined.push("}\n");
    lay_out(&inlined, if owner.role == Role::Own { INDENT } else { 0 })
}

/// Whether `program` defines a macro of a name that a library calls. A macro is in scope in
/// all the text below it, so such a program must come last.
fn hides_a_macro(program: &Syntax, libraries: &[Syntax]) -> bool {
    let own = all_cursors(&program.tokens).into_iter().filter_map(Cursor::definition).collect_vec();
    let mut calls =
        libraries.iter().flat_map(|library| all_cursors(&library.tokens)).filter_map(Cursor::call);
    calls.any(|(called, _)| own.iter().any(|(name, _)| *name == called))
}

fn recursion_limit(syntax: &Syntax) -> Option<u64> {
    let (_, limit) = inner_attributes(&syntax.tokens)
        .find(|(_, brackets)| starts_with(&brackets.inner, "recursion_limit"))?;
    limit.inner.last()?.string()?.parse().ok()
}

/// The `#![…]` and `//!` that open a file: where each starts, and its brackets.
fn inner_attributes(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    let triples =
        tokens.chunks_exact(3).take_while(|triple| triple[0].is("#") && triple[1].is("!"));
    triples.map(|triple| (triple[0].range.start, &triple[2]))
}

/// A crate's opening attributes, but only those whose names are `wanted`, and the rest of it.
fn split(syntax: &Syntax, wanted: impl Fn(&str) -> bool) -> (Source, Source) {
    let (source, mut edits, mut end) = (syntax.source, Edits::default(), 0);
    for (start, brackets) in inner_attributes(&syntax.tokens) {
        let lines = source.lines_of(start..brackets.range.end);
        end = lines.end;
        if !brackets.inner.first().is_some_and(|name| wanted(&name.text)) {
            edits.remove(lines);
        }
    }
    (source.part(0..end).edited(edits), source.part(end..source.text.len()))
}
