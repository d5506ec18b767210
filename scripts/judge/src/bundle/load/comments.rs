//! Decides which of a library's doc comments go into the bundle.
//!
//! A library of the workspace keeps its explanations, and loses only its Rust examples. Other
//! people's crates keep only their copyright notices. A notice becomes a plain comment, so that it
//! stays even when the item below it is pruned.

use super::examples::without_examples;
use crate::bundle::syntax::{is_notice, walk, Attribute, Edits, Syntax};

/// Removes the Rust examples from the doc comments.
pub fn drop_examples(syntax: &Syntax, edits: &mut Edits) {
    for comments in docs_by_item(syntax) {
        let written = lines(&comments, syntax);
        let kept = without_examples(&written);
        if comments[0].is_inner {
            if kept != written {
                rewrite(&comments, "//!", &kept, syntax, edits);
            }
        } else if kept.iter().any(|line| is_notice(line)) {
            rewrite(&comments, "//", &kept, syntax, edits);
        } else if kept != written {
            rewrite(&comments, "///", &kept, syntax, edits);
        }
    }
}

/// Removes the doc comments. A notice stays, from its first line to the next heading or example.
pub fn drop_docs(syntax: &Syntax, edits: &mut Edits) {
    for comments in docs_by_item(syntax) {
        let mut notices = Vec::new();
        let mut in_notice = false;
        for line in lines(&comments, syntax) {
            let starts_section = line.trim_start().starts_with(['#', '`']);
            in_notice = is_notice(&line) || in_notice && !starts_section;
            if in_notice {
                notices.push(line);
            }
        }
        rewrite(&comments, "//", &notices, syntax, edits);
    }
}

/// The doc comments of each item that has some. Those in a macro's input are left out, because
/// the macro may need them.
fn docs_by_item(syntax: &Syntax) -> Vec<Vec<Attribute<'_>>> {
    let mut items: Vec<Vec<Attribute>> = Vec::new();
    for cursor in walk(&syntax.tokens).filter(|cursor| !cursor.context.in_call) {
        let Some(attribute) = cursor.attribute() else { continue };
        match items.last_mut() {
            // Only the brackets of another attribute can come right before an attribute.
            Some(item) if cursor.follows("[") && item[0].is_inner == attribute.is_inner => {
                item.push(attribute);
            }
            _ => items.push(vec![attribute]),
        }
    }
    for attributes in &mut items {
        attributes.retain(|attribute| syntax.is_doc_comment(attribute));
    }
    items.retain(|comments| !comments.is_empty());
    items
}

/// The text of the `comments`, without the `///` or ` *` and the space that start each line.
fn lines(comments: &[Attribute], syntax: &Syntax) -> Vec<String> {
    let mut lines = Vec::new();
    for comment in comments {
        let written = syntax.text(comment.range.clone());
        if written.starts_with("//") {
            lines.push(&written[3..]);
        } else {
            let inside = written[3..written.len() - 2].lines();
            lines.extend(inside.map(|line| line.trim_start().strip_prefix('*').unwrap_or(line)));
        }
    }
    lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end().into()).collect()
}

/// Replaces the `comments` with these `lines`, each after the `mark`.
fn rewrite(
    comments: &[Attribute],
    mark: &str,
    lines: &[String],
    syntax: &Syntax,
    edits: &mut Edits,
) {
    let start = syntax.source.lines_of(comments[0].range.clone()).start;
    let indent = syntax.text(start..comments[0].range.start);
    for line in lines {
        edits.insert(start, format!("{indent}{mark} {line}").trim_end().to_string() + "\n");
    }
    for comment in comments {
        edits.remove(syntax.source.lines_of(comment.range.clone()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(change: fn(&Syntax, &mut Edits), text: &str) -> String {
        let (syntax, mut edits) = (Syntax::new(text).unwrap(), Edits::default());
        change(&syntax, &mut edits);
        syntax.source.edited(edits).text
    }

    #[test]
    fn of_other_peoples_doc_comments_only_a_notice_stays() {
        let text =
            "//! A tree.\n//! Copyright A\n//!\n//! Use freely.\n//! # Examples\n//! More.\n\
             /** © B */\nfn a() {}\n/// Gone.\n// Why.\nfn b() {}\n///! Licence: MIT\nfn c() {}";
        let kept = "// Copyright A\n//\n// Use freely.\n// © B\nfn a() {}\n// Why.\nfn b() {}\n\
                    // ! Licence: MIT\nfn c() {}";
        assert_eq!(after(drop_docs, text), kept);
    }

    #[test]
    fn an_example_goes_from_every_kind_of_doc_comment() {
        for (before, kept) in [
            ("//! A.\n//! ```\n//! a();\n//! ```\n/// B.\nfn b() {}", "//! A.\n/// B.\nfn b() {}"),
            (
                "  /// A.\n  /// ```\n  #[inline]\n  /// ```\n  fn a() {}",
                "  /// A.\n  #[inline]\n  fn a() {}",
            ),
            ("/**\n * A.\n *\n * ```\n * a();\n * ```\n */\nfn a() {}", "/// A.\nfn a() {}"),
            ("/// ```\n/// a();\n/// ```\nfn a() {}", "fn a() {}"),
            ("/// A.\n/// © B\nfn a() {}", "// A.\n// © B\nfn a() {}"),
        ] {
            assert_eq!(after(drop_examples, before), kept);
        }
    }

    #[test]
    fn other_doc_comments_stay_as_written() {
        for text in ["/** A. */ fn a() {}", "///A.\nfn a() {}", "m! {\n/// ```\n/// ```\n}"] {
            assert_eq!(after(drop_examples, text), text);
        }
    }
}
