use super::ladder::{Ladder, Outcome};
use super::warnings;
use crate::bundle::load::Sources;
use crate::bundle::print::print;
use crate::bundle::prune::{prune, Keep};
use crate::bundle::rename::rename;
use crate::bundle::syntax::Edits;
use crate::bundle::testing::{with_dep, with_plan};
use crate::toolchain::Product;

/// The text and the warnings, or else the error. Each draft goes through `damage`, which may
/// name a piece of text to lose.
fn climbed(
    case: &str,
    damage: fn(&Keep) -> Option<&'static str>,
) -> Result<(String, String), String> {
    with_plan(case, |plan| {
        let sources = &Sources::new(plan);
        let draft = |keep: &Keep| {
            let mut draft = print(plan, rename(plan, sources, prune(plan, sources, keep)?)?)?;
            let mut edits = Edits::default();
            for (start, lost) in
                damage(keep).iter().flat_map(|it| draft.source.text.match_indices(it))
            {
                edits.remove(start..start + lost.len());
            }
            draft.source = draft.source.edited(edits);
            Ok(draft)
        };
        let first = draft(&Keep::default()).unwrap();
        match (Ladder { plan, sources, draft: &draft }).climb(
            first,
            Keep::default(),
            Product::Errors,
        ) {
            Ok(Outcome::Accepted(accepted)) => {
                let warnings = warnings::all(plan, sources, &accepted).join("\n");
                Ok((accepted.draft.source.text, warnings))
            }
            Ok(Outcome::CodesFault(error) | Outcome::OurFault(error)) | Err(error) => {
                Err(error.to_string())
            }
        }
    })
}

const MAIN: &str = "fn main() { dep::a() } fn spare() {}";
const DEP: &str = "pub fn a() { b() } fn b() {} pub fn other() {}";

#[test]
fn the_ladder_keeps_no_more_than_it_must() {
    let by_name = |keep: &Keep| (!keep.names.contains("b")).then_some("fn b() {}");
    let (text, warnings) = climbed(&with_dep(MAIN, DEP), by_name).unwrap();
    assert!(!text.contains("fn other"), "{text}");
    assert!(warnings.contains("lib.rs:1: cannot find function `b`"), "{warnings}");

    let by_crate = |keep: &Keep| keep.crates.is_empty().then_some("fn b() {}");
    let (text, _) = climbed(&with_dep(MAIN, DEP), by_crate).unwrap();
    assert!(text.contains("fn other") && !text.contains("fn spare"), "{text}");

    let by_all = |keep: &Keep| (keep.crates.len() < 2).then_some("fn b() {}");
    assert!(climbed(&with_dep(MAIN, DEP), by_all).unwrap().0.contains("fn spare"));
}

#[test]
fn a_failure_is_ours_unless_cargo_finds_it_too() {
    let ours = climbed(&with_dep(MAIN, DEP), |_| Some("fn b() {}")).unwrap_err();
    assert!(ours.contains("the fault is the bundler's") && !ours.contains("not compile"), "{ours}");
    let theirs = climbed(&with_dep(MAIN, "pub fn a() { b() }"), |_| None).unwrap_err();
    assert!(theirs.starts_with("in crate `dep`: it does not compile\nerror[E0425]"), "{theirs}");
}

#[test]
fn an_error_has_its_column_caret_and_fix_in_the_users_file() {
    let main = "#[cfg(test)]\nmod gone {}\nmod inner;\nfn main() { inner::f() }";
    let inner = "pub fn f() {\n    let 값 = ::dep::A.numbr();\n}";
    let dep = "pub struct A; impl A { pub fn number(self) {} }";
    let case = format!("{}\n-- app/src/inner.rs\n{inner}", with_dep(main, dep));
    let error = climbed(&case, |_| None).unwrap_err();
    let drawn =
        "inner.rs:2:22\n  |\n2 |     let 값 = ::dep::A.numbr();\n  |                       ^^^^^\n";
    assert!(error.contains(drawn), "{error}");
    assert!(error.contains("2 |     let 값 = ::dep::A.number();"), "{error}");
}

#[test]
fn a_choice_of_fixes_is_shown_one_by_one() {
    let error = climbed(&with_dep("fn main() { let _: Ordering; }", ""), |_| None).unwrap_err();
    assert!(error.contains("1 + use std::cmp::Ordering;"), "{error}");
    assert!(error.contains("1 + use std::sync::atomic::Ordering;"), "{error}");
}

#[test]
fn a_large_file_is_tightened_and_then_warned_of() {
    let bundled = |lines: usize| {
        let body = "        // Why.\n        let _ = 0;\n\n".repeat(lines);
        let main = "fn main() {\n    // Mine.\n    dep::a()\n}";
        let dep = format!("/// What.\npub fn a() {{\n{body}    env!(\"PATH\");\n}}");
        climbed(&with_dep(main, &dep), |_| None).unwrap()
    };
    let (text, _) = bundled(100);
    assert!(text.contains("    /// What.\n") && text.contains("        // Why.\n"));
    let (text, warnings) = bundled(2000);
    assert!(!text.contains("What.") && !text.contains("Why."));
    assert!(text.contains("    // Mine.\n") && text.contains("\nlet _ = 0;\nlet _ = 0;\n"));
    assert!(warnings.contains("`PATH`") && !warnings.contains("KB"), "{warnings}");
    assert!(bundled(6000).1.contains("only 64 KB. Its largest crate is `dep`"));
}
