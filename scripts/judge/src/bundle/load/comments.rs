//! Drops a library's manual: its doc comments, with their examples.

use crate::bundle::syntax::{walk, Cursor, Edits, Syntax};

/// A copyright notice among them stays, from its first line to the next heading or example.
pub fn drop_manual(syntax: &Syntax, edits: &mut Edits) {
    // Where the last line of a notice ends.
    let mut notice_end = None;
    // A macro may count on the doc comments that it is given.
    let outside_calls = walk(&syntax.tokens).filter(|cursor| !cursor.context.in_call);
    for comment in
        outside_calls.filter_map(Cursor::attribute).filter(|it| syntax.is_doc_comment(it))
    {
        let range = comment.range;
        let text = syntax.text(range.clone());
        let goes_on = notice_end.is_some_and(|end| syntax.text(end..range.start).trim().is_empty());
        if starts_notice(text) || goes_on && !starts_section(text) {
            // Without its third character it is a plain comment, which may stand anywhere.
            let filler = if text.starts_with("/*") { " " } else { "" };
            edits.replace(range.start + 2..range.start + 3, filler);
            notice_end = Some(range.end);
        } else {
            edits.remove(syntax.source.lines_of(range));
            notice_end = None;
        }
    }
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

    #[test]
    fn of_the_doc_comments_only_a_copyright_notice_stays() {
        let text =
            "//! A tree.\n//! Copyright A\n//!\n//! Use freely.\n//! # Examples\n//! More.\n\
                    /** © B */\nfn a() {}\n/// Gone.\n// Why.\nfn b() {}";
        let kept = "// Copyright A\n//\n// Use freely.\n/*  © B */\nfn a() {}\n// Why.\nfn b() {}";
        let (syntax, mut edits) = (Syntax::new(text).unwrap(), Edits::default());
        drop_manual(&syntax, &mut edits);
        assert_eq!(syntax.source.edited(edits).text, kept);
    }
}
