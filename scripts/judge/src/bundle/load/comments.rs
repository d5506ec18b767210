//! Drops a library's manual: the doc comments that tell how to use it, with their examples.
//!
//! Of the workspace's own libraries, the doc comments that explain the inside stay.

use crate::bundle::plan::Role;
use crate::bundle::syntax::{walk, Cursor, Edits, Syntax, Visibility};

pub fn drop_manual(syntax: &Syntax, role: Role, edits: &mut Edits) {
    if role == Role::Own {
        return;
    }
    // Where the `pub trait` or `pub enum` ends, whose members are public without saying so.
    let mut public_end = 0;
    // Where the last line of a copyright notice ends.
    let mut notice_end = None;
    // A macro may count on the doc comments that it is given.
    for cursor in walk(&syntax.tokens).filter(|cursor| !cursor.context.in_call) {
        if cursor.is_any(&["trait", "enum"]) && cursor.visibility() == Visibility::Public {
            public_end = cursor.after().iter().find(|it| it.is("{")).map_or(0, |it| it.range.end);
        }
        let Some(comment) = cursor.attribute().filter(|it| syntax.is_doc_comment(it)) else {
            continue;
        };
        let range = comment.range;
        let is_manual = comment.is_inner || range.start < public_end || documents_public(cursor);
        if role == Role::Workspace && !is_manual {
            continue;
        }
        let text = syntax.text(range.clone());
        let goes_on = notice_end.is_some_and(|end| syntax.text(end..range.start).trim().is_empty());
        if starts_notice(text) || goes_on && !starts_section(text) {
            // Without its third character it is a plain comment, which may stand anywhere.
            edits.replace(
                range.start + 2..range.start + 3,
                if text.starts_with("/*") { " " } else { "" },
            );
            notice_end = Some(range.end);
        } else {
            edits.remove(syntax.source.lines_of(range));
            notice_end = None;
        }
    }
}

/// Whether the attribute at `hash` is on a plain `pub` item, or on an exported macro.
fn documents_public(hash: Cursor) -> bool {
    let Some(item) = hash.after_attributes() else { return false };
    item.is("pub") && !item.precedes("(") || item.is_exported()
}

fn starts_notice(comment: &str) -> bool {
    ["copyright", "spdx-license", "©"].iter().any(|word| comment.to_lowercase().contains(word))
}

fn starts_section(comment: &str) -> bool {
    comment[3..].trim_start().starts_with(['#', '`'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_manual(text: &str, role: Role) -> String {
        let (syntax, mut edits) = (Syntax::new(text).unwrap(), Edits::default());
        drop_manual(&syntax, role, &mut edits);
        syntax.source.edited(edits).text
    }

    #[test]
    fn the_workspace_keeps_what_explains_the_inside() {
        let text = "//! Manual.\n/// Manual.\n#[inline]\npub fn a() {}\n/// Inside.\nfn b() {}\n\
                    /// Inside.\npub(crate) fn c() {}\npub trait D {\n/// Manual.\nfn d();\n}\n";
        assert_eq!(without_manual(text, Role::Own), text);
        let inside = text.replace("//! Manual.\n", "").replace("/// Manual.\n", "");
        assert_eq!(without_manual(text, Role::Workspace), inside);
        assert_eq!(without_manual(text, Role::ThirdParty), inside.replace("/// Inside.\n", ""));
    }

    #[test]
    fn a_copyright_notice_stays_as_a_plain_comment() {
        let text =
            "//! A tree.\n//! Copyright A\n//!\n//! Use freely.\n//! # Examples\n//! More.\n\
                    /** © B */\npub fn a() {}";
        let kept = "// Copyright A\n//\n// Use freely.\n/*  © B */\npub fn a() {}";
        assert_eq!(without_manual(text, Role::ThirdParty), kept);
    }
}
