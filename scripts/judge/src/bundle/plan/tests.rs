use super::{Plan, Role};
use crate::bundle::testing::{with_dep, with_plan};
use itertools::Itertools;

/// Each crate as `name[features](name in code=crate)`.
fn described(plan: &Plan) -> String {
    let mut crates = plan.crates.iter().map(|owner| {
        let externs =
            owner.externs.iter().map(|(name, &to)| format!("{name}={}", plan.crates[to].name()));
        format!("{}[{}]({})", owner.name(), owner.features.iter().join(" "), externs.format(" "))
    });
    crates.join(" ")
}

const FEATURES: &str = r#"
-- app/Cargo.toml
[features]
default = ["short/forwarded", "off?/weak", "local"]
local = ["dep:off"]
short = []
[dependencies]
short = { package = "dep", path = "../dep" }
off = { path = "../off", optional = true }
[dev-dependencies]
short = { package = "dep", path = "../dep", features = ["tests"] }
-- app/src/main.rs
fn main() {}
-- sibling/Cargo.toml
[dependencies]
dep = { path = "../dep", features = ["sibling"] }
-- sibling/src/main.rs
fn main() {}
-- dep/Cargo.toml
[features]
default = ["local"]
local = []
forwarded = ["implied"]
implied = []
sibling = []
tests = []
-- dep/src/lib.rs

-- off/Cargo.toml
[features]
weak = []
-- off/src/lib.rs
"#;

#[test]
fn features_are_those_of_the_one_program_and_never_local() {
    with_plan(FEATURES, |plan| {
        assert_eq!(described(plan), "app[default](short=dep) dep[default forwarded implied]()");
        assert!(plan.warnings.is_empty());
    });
}

#[test]
fn the_old_resolver_gets_a_warning_where_it_differs() {
    let virtual_root = "\n-- Cargo.toml\n[workspace]\nmembers = [\"app\"]";
    let warnings =
        |case: &str| with_plan(&format!("{case}{virtual_root}"), |it| it.warnings.clone());
    let [(1, warning)] = &warnings(FEATURES)[..] else { panic!() };
    assert!(warning.contains("gives `dep` features") && warning.contains(": `tests`."));
    assert!(warnings(&with_dep("", "")).is_empty());
}

#[test]
fn each_crate_has_its_role() {
    let roles = |header: &str| {
        let case = format!("{header}{}\n-- app/src/lib.rs\n", with_dep("", ""));
        with_plan(&case, |plan| plan.crates.iter().map(|owner| owner.role).collect_vec())
    };
    assert_eq!(roles(""), [Role::Own, Role::Own, Role::Workspace]);
    assert_eq!(roles("outside: dep"), [Role::Own, Role::Own, Role::ThirdParty]);
    assert_eq!(roles("exclude: dep\nexclude: app"), [Role::Own, Role::Own, Role::Provided]);
}
