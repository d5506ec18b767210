use super::rename;
use crate::bundle::load::Sources;
use crate::bundle::prune::{prune, Keep};
use crate::bundle::testing::{squeezed, with_dep, with_plan};

/// The program and its one library after renaming, with nothing pruned.
fn renamed(case: &str) -> [String; 2] {
    with_plan(case, |plan| {
        let sources = Sources::new(plan);
        let parts = prune(plan, &sources, &Keep { crates: [0, 1].into(), ..Keep::default() });
        let parts = rename(plan, &sources, parts.unwrap()).unwrap();
        let text = |part: usize| squeezed(&parts[part].syntax.source.text);
        [0, 1].map(|part| text(part).replace("#[allow(unused_imports)] ", ""))
    })
}

fn program(main: &str) -> String {
    renamed(&with_dep(main, "pub fn f() {}"))[0].clone()
}

fn library(dep: &str) -> String {
    renamed(&with_dep("use dep::*;", dep))[1].clone()
}

#[test]
fn a_librarys_root_is_its_module() {
    assert_eq!(
        library("use crate::a; pub(crate) fn f() { crate::g(stringify!(crate::h)) }"),
        "use crate::dep::a; pub(in crate::dep) fn f() { crate::dep::g(stringify!(crate::h)) }"
    );
}

#[test]
fn an_import_is_rewritten_and_a_path_in_code_gets_one() {
    assert_eq!(program("use dep::f; fn g() { dep::f() }"), "use dep::f; fn g() { dep::f() }");
    assert_eq!(program("mod a { use dep::f; }"), "mod a { use crate::dep::f; }");
    assert_eq!(
        program("mod a { fn g() { dep::f(); ::dep::f() } }"),
        "mod a { fn g() { dep::f(); crate::dep::f() } use crate::dep::{self as dep}; }"
    );
    assert_eq!(program("extern crate dep as other;"), "use crate::dep as other;");
}

#[test]
fn a_name_that_means_something_else_is_left() {
    assert_eq!(
        program("mod dep {} mod a { use super::*; fn g() { dep::f(); ::dep::f() } }"),
        "mod dep {} mod a { use super::*; fn g() { dep::f(); crate::dep_2::f() } }"
    );
    let in_block = "use dep::f; mod a { fn g() { enum dep {} dep::f() } }";
    assert_eq!(program(in_block), in_block);
}

#[test]
fn an_exported_macro_is_carried_to_its_module() {
    let main = "#[macro_use] extern crate dep; fn main() { m!() }";
    let dep = "#[macro_export] macro_rules! m { () => { $crate::f(crate::g) } }";
    assert_eq!(
        renamed(&with_dep(main, dep)),
        [
            "use crate::dep as _; fn main() { crate::dep::m!() }",
            "macro_rules! m { () => { $crate::dep::f(crate::g) } } \
             pub(crate) mod __export_m { pub(crate) use m; } pub(crate) use self::__export_m::m;"
        ]
    );
}

#[test]
fn imports_of_edition_2015_start_at_the_root() {
    let case = with_dep("use dep::*;", "mod b { use a::X; use std::fmt; const Y: u8 = ::a::X; }");
    assert_eq!(
        renamed(&(case + "\n-- dep/Cargo.toml\nedition = \"2015\"\n"))[1],
        "mod b { use crate::dep::a::X; use std::fmt; const Y: u8 = crate::dep::a::X; }"
    );
}
