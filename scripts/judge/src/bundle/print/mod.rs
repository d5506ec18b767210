//! The sixth stage: joins the parts into one file. The program comes first. Then come the
//! workspace's libraries, `core`, other people's crates, and their licences.
//!
//! A module that was a file keeps the indentation of that file.

mod layout;
mod licence;

use super::plan::{Plan, Role, PROGRAM};
use super::prune::{Part, SMALL_JUDGE_BYTES};
use super::syntax::{cursors, walk, Attribute, Cursor, Edits, Source, Syntax};
use anyhow::Result;
use itertools::Itertools;
use layout::{tightened, with_room_after_modules, without_comments, without_docs, without_holes};

/// Pruning may leave fields that nothing reads, and imports that might have been traits.
const UNUSED: &str = "dead_code, unused_imports, unused_macros";
const DIVIDER: &str = "// Library code follows.\n";

/// A bundle that has yet to compile.
pub struct BundleDraft {
    pub source: Source,
    pub parts: Vec<Part>,
}

pub fn print(plan: &Plan, parts: Vec<Part>) -> Result<BundleDraft> {
    let mut source = join(plan, &parts, Spacing::Readable)?;
    if source.text.len() > SMALL_JUDGE_BYTES {
        source = join(plan, &parts, Spacing::Tight)?;
    }
    Ok(BundleDraft { source, parts })
}

/// How the libraries are laid out. The user's own package is always readable.
#[derive(Clone, Copy)]
enum Spacing {
    Readable,
    Tight,
}

fn join(plan: &Plan, parts: &[Part], spacing: Spacing) -> Result<Source> {
    let (program, libraries) = (&parts[PROGRAM], &parts[1..]);
    // The program's lint levels would now hold for its libraries too.
    let (mut bundle, body) =
        split(&program.syntax, |name| !["deny", "forbid", "no_std"].contains(&name));
    if program.is_pruned {
        bundle.push(format!("\n#![allow({UNUSED})]\n"));
    }
    let highest_limit = libraries.iter().filter_map(recursion_limit).max();
    if let (Some(limit), None) = (highest_limit, recursion_limit(program)) {
        bundle.push(format!("\n#![recursion_limit = \"{limit}\"]\n"));
    }

    let mut pieces = vec![with_room_after_modules(body)?];
    let mut divider = Some(DIVIDER);
    for part in libraries.iter().sorted_by_key(|part| plan.crates[part.index].role) {
        if plan.crates[part.index].role != Role::Own {
            pieces.extend(divider.take().map(Source::from));
        }
        pieces.push(library(plan, part, spacing)?);
    }
    if hides_a_macro(program, libraries) {
        pieces.rotate_left(1);
    }
    pieces.extend(licence::licences(plan, libraries).into_iter().map(Source::from));
    for piece in pieces {
        bundle.push("\n");
        bundle.push(piece);
    }
    without_holes(bundle)
}

/// A library as a module. The further code is from the user, the fewer of the judge's
/// bytes go to its looks.
fn library(plan: &Plan, part: &Part, spacing: Spacing) -> Result<Source> {
    let owner = &plan.crates[part.index];
    // The other attributes of a crate mean nothing on a module, or too much.
    let (mut code, body) =
        split(&part.syntax, |name| ["doc", "allow", "cfg", "no_implicit_prelude"].contains(&name));
    if owner.role != Role::Own {
        // The text at a library's top describes all of it, and most of that has been pruned.
        code = without_docs(code)?;
    }
    code.push(body);
    let code = match (owner.role, spacing) {
        (Role::Own, _) | (Role::Workspace, Spacing::Readable) => with_room_after_modules(code)?,
        (_, Spacing::Readable) => without_comments(code)?,
        (_, Spacing::Tight) => tightened(code)?,
    };
    let allowed = if owner.role == Role::ThirdParty { "warnings" } else { UNUSED };
    let name = part.module.as_deref().unwrap_or_default();
    let mut module = Source::from(licence::credit(plan, part));
    if owner.edition() >= "2024" && plan.crates[PROGRAM].edition() < "2024" {
        // Such code means something else in edition 2021. This error makes `check` choose 2024.
        module.push("#[deny(boxed_slice_into_iter)]\n");
    }
    module.push(format!("#[allow({allowed})]\npub mod {name} {{\n"));
    module.push(code);
    module.push("}\n");
    Ok(module)
}

/// Whether `program` defines a macro of a name that a library calls. A macro is in scope in
/// all the text below it, so such a program must come last.
fn hides_a_macro(program: &Part, libraries: &[Part]) -> bool {
    let own = walk(&program.syntax.tokens).filter_map(Cursor::definition).collect_vec();
    let mut calls =
        libraries.iter().flat_map(|it| walk(&it.syntax.tokens)).filter_map(Cursor::call);
    calls.any(|call| own.iter().any(|definition| definition.name == call.name))
}

fn recursion_limit(part: &Part) -> Option<u64> {
    let limit = opening_attributes(&part.syntax).find(|it| it.is("recursion_limit"))?;
    limit.says.last()?.string()?.parse().ok()
}

/// The `#![…]` and `//!` that open a file. Each is three tokens: `#`, `!` and its brackets.
fn opening_attributes(syntax: &Syntax) -> impl Iterator<Item = Attribute<'_>> {
    cursors(&syntax.tokens).step_by(3).map_while(Cursor::attribute).take_while(|it| it.is_inner)
}

/// A crate's opening attributes, but only those whose names are `wanted`, and the rest of it.
fn split(syntax: &Syntax, wanted: impl Fn(&str) -> bool) -> (Source, Source) {
    let source = &syntax.source;
    let mut edits = Edits::default();
    let mut end = 0;
    for attribute in opening_attributes(syntax) {
        let lines = source.lines_of(attribute.range);
        end = lines.end;
        if !attribute.says.first().is_some_and(|name| wanted(&name.text)) {
            edits.remove(lines);
        }
    }
    (source.part(0..end).edited(edits), source.part(end..source.text.len()))
}
