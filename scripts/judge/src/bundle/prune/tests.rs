use super::{prune, Keep};
use crate::bundle::load::Sources;
use crate::bundle::testing::{squeezed, with_dep, with_plan};

/// What is left of `dep` when `main` has this `body`.
fn left_with(keep: &Keep, body: &str, dep: &str) -> String {
    with_plan(&with_dep(&format!("fn main() {{ {body} }}"), dep), |plan| {
        let parts = prune(plan, &Sources::new(plan), keep).unwrap();
        parts.get(1).map_or(String::new(), |part| squeezed(&part.syntax.source.text))
    })
}

fn left(body: &str, dep: &str) -> String {
    left_with(&Keep::default(), body, dep)
}

#[test]
fn what_is_named_stays_with_all_that_it_names() {
    let dep = "pub fn a() { b() } fn b() {} pub fn c() {} mod inner { pub fn b() {} }";
    assert_eq!(left("dep::a()", dep), "pub fn a() { b() } fn b() {}");
    assert_eq!(left("let a = 1; a.c();", dep), "");
}

#[test]
fn the_worked_example_loses_what_its_text_says() {
    let code = include_str!("mod.rs").split("```").nth(1).unwrap();
    let dep = squeezed(&code.trim_start_matches("text").replace("//!", ""));
    let expected = dep.replace("pub fn halve(&self) -> u32 { self.0 / 2 } ", "");
    assert_eq!(left("dep::Sum(1).double();", &dep) + " pub fn double() {}", expected);
}

#[test]
fn a_qualifier_tells_namesakes_apart() {
    let fast = "mod fast { pub fn solve() {} } pub use fast::solve;";
    let plain = "pub mod plain { pub fn solve() {} }";
    let dep = format!("{fast} {plain}");
    assert_eq!(left("dep::solve()", &dep), fast);
    assert_eq!(left("dep::plain::solve()", &dep), plain);
}

#[test]
fn a_qualifier_that_may_mean_more_keeps_more() {
    let real = "pub mod real { pub fn f() {} }";
    let glob = format!("{real} pub mod other {{ pub use crate::real::*; }}");
    assert_eq!(left("dep::other::f()", &glob), glob);
    let renamed =
        format!("{real} pub mod other {{ }} pub fn g() {{ use real as other; other::f() }}");
    assert_eq!(left("dep::g()", &renamed), renamed);
    let far = "pub fn f() {} pub mod a { pub mod b { pub fn g() { super::super::f() } } }";
    assert_eq!(left("dep::a::b::g()", far), far);
}

#[test]
fn an_impl_stays_with_its_subjects_and_a_method_when_it_is_called() {
    let dep = "pub struct A; impl Drop for A {} impl From<B> for A {} struct B; \
               impl A { fn used() {} fn unused() {} } impl B { fn used() {} }";
    assert_eq!(
        left("dep::A.used()", dep),
        "pub struct A; impl Drop for A {} impl A { fn used() {} }"
    );
}

#[test]
fn a_traits_default_methods_stay_one_by_one() {
    let dep = "pub trait T { fn must(); fn used() {} fn unused() {} }";
    assert_eq!(left("use dep::T; 1.used()", dep), "pub trait T { fn must(); fn used() {} }");
}

#[test]
fn an_import_keeps_only_the_names_that_are_used() {
    let dep = "use std::collections::{BTreeMap, HashMap}; pub fn f(_: HashMap) {}";
    assert_eq!(left("dep::f()", dep), "use std::collections::HashMap; pub fn f(_: HashMap) {}");
}

#[test]
fn a_macro_call_stays_for_what_it_may_define() {
    let rules = "macro_rules! unit { ($name:ident) => { pub struct $name; } }";
    assert_eq!(
        left("dep::A", &format!("{rules} unit!(A); unit!(B);")),
        format!("{rules} unit!(A);")
    );
}

#[test]
fn more_stays_when_that_is_asked_for() {
    let dep = "pub fn a() {} fn b() {} fn c() {}";
    let names = Keep { names: ["b".into()].into(), ..Keep::default() };
    assert_eq!(left_with(&names, "dep::a()", dep), "pub fn a() {} fn b() {}");
    assert_eq!(left_with(&Keep { crates: [1].into(), ..names }, "dep::a()", dep), dep);
}

#[test]
fn a_crate_from_outside_is_read_only_if_it_may_be_reached() {
    let is_read = |main: &str| {
        with_plan(&format!("outside: dep{}", with_dep(main, "pub trait T { fn m(); }")), |plan| {
            let sources = Sources::new(plan);
            let parts = prune(plan, &sources, &Keep::default()).unwrap();
            (sources.files().iter().any(|file| file.ends_with("lib.rs")), parts.len())
        })
    };
    assert_eq!(is_read("fn main() {} fn unused() { dep::T::m() }"), (false, 1));
    assert_eq!(is_read("use dep::T; fn main() { 1.m() }"), (true, 2));
    assert_eq!(is_read("mod all { pub use dep::*; } use all::T; fn main() { 1.m() }"), (true, 2));
}

#[test]
fn a_private_macro_keeps_nothing_in_the_crates_above() {
    let main = "fn main() { dep::a() } fn b() {}";
    let dep = "macro_rules! m { () => { b() } } pub fn a() { m!() } fn b() {}";
    let program = |dep: &str| {
        with_plan(&with_dep(main, dep), |plan| {
            let parts = prune(plan, &Sources::new(plan), &Keep::default()).unwrap();
            squeezed(&parts[0].syntax.source.text)
        })
    };
    assert_eq!(program(dep), "fn main() { dep::a() }");
    assert_eq!(program(&format!("#[macro_export] {dep}")), main);
}

#[test]
fn a_private_macro_needs_a_trait_only_where_it_is_called() {
    let dep = "macro_rules! inner { () => { 1.m() } } macro_rules! outer { () => { inner!() } } \
               trait T { fn m(); } \
               pub mod a { use crate::T; pub fn f() { use E::*; } } \
               pub mod b { use crate::T; pub fn g() { outer!() } }";
    let expected = dep.replacen("use crate::T; ", "", 1);
    assert_eq!(left("dep::a::f(); dep::b::g()", dep), expected);
}
