use super::compile::Accepted;
use super::ladder::{Ladder, Outcome};
use super::streams::refuse_mixing;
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
                let warnings = warnings::all(plan, &accepted).join("\n");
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
        let dep = format!("/// What.\npub fn a() {{\n{body}}}");
        climbed(&with_dep(main, &dep), |_| None).unwrap()
    };
    let (text, _) = bundled(100);
    assert!(text.contains("\n/// What.\n") && text.contains("        // Why.\n"));
    let (text, warnings) = bundled(2000);
    assert!(!text.contains("What.") && !text.contains("Why."));
    assert!(text.contains("    // Mine.\n") && text.contains("\nlet _=0;\nlet _=0;\n"));
    assert_eq!(warnings, "");
    assert!(bundled(8000).1.contains("only 64 KB. Its largest crate is `dep`"));
}

/// Enough of `core` to tell which of its functions a program uses.
const TINY_CORE: &str = "
-- app/Cargo.toml
[dependencies]
boj_core.path = \"../boj_core\"
-- boj_core/src/lib.rs
pub struct Output;
impl Output { pub fn write_fmt(&mut self, _: std::fmt::Arguments) {} }
pub fn run(solve: fn(&mut Output)) { let _ = (std::io::stdin(), std::io::stdout()); solve(&mut Output) }
pub fn answer(solve: fn(&mut Output)) { solve(&mut Output) }
-- app/src/main.rs
";

/// Why the program `main` mixes `core` with the standard streams, if it does.
fn mixing(main: &str) -> Option<String> {
    with_plan(&format!("{TINY_CORE}{main}"), |plan| {
        let sources = &Sources::new(plan);
        let parts = rename(plan, sources, prune(plan, sources, &Keep::default()).unwrap());
        let draft = print(plan, parts.unwrap()).unwrap();
        let flags = vec!["--edition=2021".into()];
        let accepted = Accepted { draft, edition: "2021", flags, first_error: None };
        refuse_mixing(plan, &accepted).err().map(|error| error.to_string())
    })
}

/// A program that prints through `output`. Its second line is `code`.
fn printing_and(code: &str) -> String {
    format!("fn main() {{ boj_core::run(|output| {{ write!(output, \"1\");\n{code}\n}}) }}")
}

#[test]
fn a_direct_use_of_a_stream_is_refused_however_it_is_written() {
    for (code, cause) in [
        ("::std::print!(\"a\");", "`print!` or `println!`"),
        ("use std::println as say; if true { say! {} }", "`print!` or `println!`"),
        ("macro_rules! m { () => { println!() } } m!();", "`print!` or `println!`"),
        ("{ macro_rules! println { () => {} } println!(); } println!();", "`print!` or `println!`"),
        ("#[cfg(ONLINE_JUDGE)] println!();", "`print!` or `println!`"),
        ("macro_rules! m { ($m:ident!()) => { $m!() } } m!(println!());", "`print!` or `println!`"),
        ("use std::io::*; stdout().flush().unwrap();", "`io::stdout`"),
        ("std::io::stdin().lines();", "`io::stdin`"),
    ] {
        let error = mixing(&printing_and(code)).expect(code);
        assert!(error.contains("main.rs:2: ") && error.contains(cause), "{code}: {error}");
    }
}

#[test]
fn what_only_looks_like_mixing_is_accepted() {
    let harmless = "{ macro_rules! print { () => {} } print!(); }
        eprintln!(); #[cfg(debug_assertions)] println!();
        struct A; impl A { fn show(&self) { println!(); std::io::stdin(); } }
        fn stdout() {} stdout(); stringify!(print!());
        macro_rules! print { () => {} } print!();";
    assert_eq!(mixing(&printing_and(harmless)), None);
    let on_a_string = "pub fn main() { boj_core::run(|_| {
        use std::fmt::Write; write!(String::new(), \"1\").unwrap(); println!() }) }";
    assert_eq!(mixing(on_a_string), None);
    let without_run = "fn main() { boj_core::answer(|output| write!(output, \"1\"));
        println!(); std::io::stdin(); }";
    assert_eq!(mixing(without_run), None);
}
