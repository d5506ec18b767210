//! Shows rustc's errors and warnings about a bundle as Cargo would: in the user's own files.

use crate::bundle::plan::{Plan, Role, PROGRAM};
use crate::bundle::syntax::{File, Source};
use crate::terminal::shown;
use crate::toolchain::SOURCE;
use annotate_snippets::{AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use itertools::Itertools;
use std::ops::Range;

const MOST_SHOWN: usize = 5;

pub fn render(errors: &[Diagnostic], source: &Source) -> String {
    let mut texts = errors.iter().take(MOST_SHOWN).map(|error| render_one(error, source));
    let mut text = texts.join("\n\n");
    if errors.len() > MOST_SHOWN {
        text += &format!("\n\n({} more)", errors.len() - MOST_SHOWN);
    }
    text
}

/// The text of those `warnings` that are about the user's own package, if there are any.
pub fn own_warnings(plan: &Plan, warnings: &[Diagnostic], source: &Source) -> Option<String> {
    let is_own = |warning: &&Diagnostic| {
        let Some(Range { start, end }) = primary_range(warning) else { return false };
        let owner = plan.owner_at(source, start).unwrap_or(PROGRAM);
        // The bundler's own text can cause a warning too, such as a module's name with a capital.
        let is_written = source.is_copied(start) || source.is_copied(end.saturating_sub(1));
        is_written && plan.crates[owner].role == Role::Own
    };
    let own = warnings.iter().filter(is_own).cloned().collect_vec();
    (!own.is_empty()).then(|| render(&own, source))
}

/// The first of the `errors`, on one line.
pub fn first_in_short(errors: &[Diagnostic], source: &Source) -> String {
    format!("{}: {}", source.place(offset_of(&errors[0]).unwrap_or(0)), errors[0].message)
}

/// The words that the error's message has between backticks.
pub fn quoted_words(error: &Diagnostic) -> impl Iterator<Item = &str> {
    let quoted = error.message.split('`').skip(1).step_by(2);
    let words = quoted.flat_map(|text| text.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.filter(|word| !word.is_empty())
}

/// Where in the bundle `error` is.
pub fn offset_of(error: &Diagnostic) -> Option<usize> {
    Some(primary_range(error)?.start)
}

fn primary_range(diagnostic: &Diagnostic) -> Option<Range<usize>> {
    in_bundle(diagnostic.spans.iter().find(|span| span.is_primary)?)
}

/// What is inside one of the standard macros is reported at its call.
fn in_bundle(span: &DiagnosticSpan) -> Option<Range<usize>> {
    let mut calls = std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
    let span = calls.find(|span| span.file_name == SOURCE)?;
    Some(span.byte_start as usize..span.byte_end as usize)
}

/// A span of rustc's, in the file where it was written.
struct Mark<'a> {
    span: &'a DiagnosticSpan,
    file: &'a File,
    range: Range<usize>,
}

fn marks<'a>(diagnostic: &'a Diagnostic, source: &'a Source) -> Vec<Mark<'a>> {
    let spans = diagnostic.spans.iter().sorted_by_key(|span| !span.is_primary);
    let mark = |span| {
        let (file, range) = source.written_at(in_bundle(span)?)?;
        Some(Mark { span, file, range })
    };
    spans.filter_map(mark).collect()
}

fn render_one(error: &Diagnostic, source: &Source) -> String {
    let level = if error.level == DiagnosticLevel::Warning { Level::WARNING } else { Level::ERROR };
    let mut title = level.primary_title(&error.message);
    // A lint's name is a code too, but rustc shows only those such as E0308.
    if let Some(code) = error.code.as_ref().filter(|code| code.code.starts_with('E')) {
        title = title.id(&code.code);
    }
    let mut first = annotated(Group::with_title(title), &marks(error, source));
    let mut others = Vec::new();
    for child in &error.children {
        let level = if child.level == DiagnosticLevel::Help { Level::HELP } else { Level::NOTE };
        let marks = marks(child, source);
        if child.spans.is_empty() {
            first = first.element(level.message(&child.message));
        } else if marks.iter().any(|mark| mark.span.suggested_replacement.is_some()) {
            others.push(patched(Group::with_title(level.secondary_title(&child.message)), &marks));
        } else if !marks.is_empty() {
            others
                .push(annotated(Group::with_title(level.secondary_title(&child.message)), &marks));
        }
    }
    others.insert(0, first);
    Renderer::plain().render(&others)
}

fn snippet<T: Clone>(file: &File) -> Snippet<'_, T> {
    Snippet::source(&file.text).path(shown(&file.path))
}

/// `group` with the lines of the `marks`, underlined.
fn annotated<'a>(mut group: Group<'a>, marks: &[Mark<'a>]) -> Group<'a> {
    for file in marks.iter().map(|mark| mark.file).unique_by(|file| &file.path) {
        let annotations = marks.iter().filter(|mark| mark.file.path == file.path).map(|mark| {
            let kind = if mark.span.is_primary {
                AnnotationKind::Primary
            } else {
                AnnotationKind::Context
            };
            kind.span(mark.range.clone()).label(mark.span.label.as_deref())
        });
        group = group.element(snippet(file).annotations(annotations));
    }
    group
}

/// `group` with the lines of the `marks`, as they would be after the suggested fix.
fn patched<'a>(group: Group<'a>, marks: &[Mark<'a>]) -> Group<'a> {
    let patch = |mark: &Mark<'a>| {
        Patch::new(mark.range.clone(), mark.span.suggested_replacement.as_deref().unwrap_or(""))
    };
    // rustc lists the parts of one fix and a choice of several alike. Those of a choice overlap.
    let in_order = marks.iter().sorted_by_key(|mark| mark.range.start);
    let is_one_fix = in_order.tuple_windows().all(|(one, next)| {
        one.file.path == next.file.path
            && one.range.end <= next.range.start
            && one.range != next.range
    });
    if is_one_fix {
        return group.element(snippet(marks[0].file).patches(marks.iter().map(patch)));
    }
    group.elements(marks.iter().take(MOST_SHOWN).map(|mark| snippet(mark.file).patch(patch(mark))))
}
