//! Lays the parts out as one file: the program, its workspace's libraries, then other people's.

use super::layout::{lay_out, without_comments};
use super::licence::notice;
use super::plan::{Plan, Role};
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
    let (mut bundle, program) =
        split(&syntaxes[0], |name| !["deny", "forbid", "no_std"].contains(&name));
    if program_is_pruned {
        bundle.push(format!("\n#![allow({UNUSED})]\n"));
    }
    let limit = syntaxes[1..].iter().flat_map(|syntax| inner_attributes(&syntax.tokens));
    let limits = limit.filter(|(_, brackets)| starts_with(&brackets.inner, "recursion_limit"));
    if let Some(limit) = limits
        .filter_map(|(_, brackets)| brackets.inner.last()?.string()?.parse::<u64>().ok())
        .max()
    {
        if !bundle.text.contains("#![recursion_limit") {
            bundle.push(format!("\n#![recursion_limit = \"{limit}\"]\n"));
        }
    }

    let mut libraries = Source::default();
    for (part, syntax) in
        parts.iter().zip(&syntaxes).sorted_by_key(|(part, _)| plan.crates[part.index].role)
    {
        let (owner, Some(module)) = (&plan.crates[part.index], &part.module) else {
            continue;
        };
        let (mut head, body) = split(syntax, |name| {
            ["doc", "allow", "cfg", "no_implicit_prelude"].contains(&name)
                && (name != "allow" || owner.role != Role::ThirdParty)
        });
        libraries.push("\n");
        match owner.role {
            Role::ThirdParty if Syntax::new(&body)?.tokens.is_empty() => {}
            Role::ThirdParty => libraries.push(notice(owner.package) + "#[allow(warnings)]\n"),
            _ => libraries.push(format!("#[allow({UNUSED})]\n")),
        }
        head.push(body);
        let mut inlined = Source::from(format!("mod {module} {{\n"));
        let head = if owner.role == Role::ThirdParty { without_comments(&head)? } else { head };
        // The further code is from the person, the less of the judge's limit goes to its indentation.
        inlined.push(lay_out(&head, if owner.role == Role::ThirdParty { 0 } else { INDENT })?);
        inlined.push("}\n");
        libraries.push(if owner.role == Role::Own { lay_out(&inlined, INDENT)? } else { inlined });
    }
    let program = lay_out(&program, INDENT)?;
    // A macro is in scope in all the text below it, where it would hide a library's namesake.
    let own = all_cursors(&syntaxes[0].tokens)
        .into_iter()
        .filter_map(|cursor| Some(cursor.definition()?.0))
        .collect_vec();
    let mut calls = syntaxes[1..]
        .iter()
        .flat_map(|syntax| all_cursors(&syntax.tokens))
        .filter_map(Cursor::call);
    let pieces = if calls.any(|(name, _)| own.contains(&name)) {
        [libraries, program]
    } else {
        [program, libraries]
    };
    for piece in pieces {
        bundle.push("\n");
        bundle.push(piece);
    }
    lay_out(&bundle, 0)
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
