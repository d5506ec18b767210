//! Tiny workspaces, for each of which Cargo's own build gives the expected output.
//!
//! A file in `workspaces/` holds a whole workspace, as `fixture` reads it. Lines above its first
//! file may also say `refused: TEXT`, `warns: TEXT`, `holds: TEXT`, `once: TEXT`, `lacks: TEXT`,
//! `edition: YEAR`, `features: NAMES` or `saved on Windows`.

mod commands;
mod fixture;

use crate::support::{root, run, Scratch};
use fixture::said;
use std::process::Command;

/// What a small judge takes.
const MOST_BYTES: usize = 64_000;

pub fn unpack(case: &str) -> Scratch {
    let scratch = Scratch::empty();
    fixture::unpack(case, scratch.path());
    scratch
}

/// Bundles `case`, which is in `scratch`, and holds the file against Cargo's build.
pub fn check(scratch: &Scratch, case: &str) {
    let ran = scratch.judge(&["bundle", "app", "-o", "alone/Main.rs"]);
    if said(case, "refused: ").next().is_some() {
        said(case, "refused: ").fold(ran.exits(1), |ran, cause| ran.says(cause));
        assert!(!scratch.path().join("alone").exists());
        return;
    }
    // Any other warning would mean that pruning cut too much.
    let ran = said(case, "warns: ").fold(ran.exits(0), |ran, warning| ran.says(warning));
    assert_eq!(ran.stderr.lines().count(), said(case, "warns: ").count(), "{}", ran.stderr);
    let bundle = scratch.read("alone/Main.rs");
    assert!(bundle.len() < MOST_BYTES, "{} bytes", bundle.len());
    for text in said(case, "holds: ") {
        assert!(bundle.contains(text), "no {text:?} in:\n{bundle}");
    }
    for text in said(case, "once: ") {
        assert_eq!(bundle.matches(text).count(), 1, "{text:?} in:\n{bundle}");
    }
    for text in said(case, "lacks: ") {
        assert!(!bundle.contains(text), "{text:?} in:\n{bundle}");
    }

    // Both builds are as a release, but for its optimisation, which takes most of the time.
    let features = format!("--features={}", said(case, "features: ").collect::<String>());
    let quick = "--config=profile.release.opt-level=0";
    let expected =
        scratch.cargo(&["run", "--release", quick, "-p", "app", &features]).exits(0).stdout;
    assert_ne!(expected, "");
    let alone = scratch.path().join("alone");
    let edition = said(case, "edition: ").next().unwrap_or("2021");
    let flags = ["--edition", edition, "-Cdebug-assertions=off", "-Cstrip=debuginfo", "Main.rs"];
    run(Command::new("rustc").current_dir(&alone).args(flags)).exits(0);
    assert_eq!(run(&mut Command::new(alone.join("Main"))).exits(0).stdout, expected, "{bundle}");
}

macro_rules! workspaces {
    ($($(#[$attribute:meta])* $name:ident)*) => {
        $(#[test]
        $(#[$attribute])*
        fn $name() {
            let case = include_str!(concat!("workspaces/", stringify!($name), ".txt"));
            let case = format!("\n{}", case.replace("\r\n", "\n"));
            check(&unpack(&case), &case);
        })*

        #[test]
        fn every_workspace_is_listed() {
            let files = std::fs::read_dir(root().join("scripts/judge/tests/toolkit/workspaces")).unwrap();
            assert_eq!(files.count(), [$(stringify!($name)),*].len());
        }
    };
}

workspaces! {
    paths_in_macro_input modules_declared_by_macro
    modules includes dependency_names crate_name_reused crate_privacy exported_macros
    macro_hides_namesake macros_define_items features no_std edition_2015 text
    unnamed_uses linked_items unreached_obstacles reached_procedural_macro
    reached_generated_code reached_generated_data condition_built_by_macro type_error
    error_in_unreached_code syntax_error module_cycle
    build_script_cfgs core_renamed_to_std crate_named_like_std_module doc_included_in_macro
    feature_inside_target_cfg_attr feature_named_like_dependency impl_from_macro_in_unused_function
    keyword_in_macro_input macro_named_like_module macro_passed_by_name macro_reexports_crate
    impls_hidden_by_macros pruned_too_much feature_given_to_macro required_features judges_cfgs
    error_under_judges_cfg licences differences_from_cargo old_syntax explanations
    cast_taken_for_macro_alias root_path_in_trait_position root_paths shared_licences
    manifest_variables macro_renamed_by_macro edition_2018 old_meaning_in_macro shell_variable
    #[ignore = "builds a large library"] ac_library_graphs
    #[ignore = "builds a large library"] ac_library_modint
    #[ignore = "builds a large library"] edition_2024
    #[ignore = "builds a large library"] hash_and_bitset
    #[ignore = "builds a large library"] two_versions_of_itertools
}

#[test]
fn no_stage_imports_a_later_one() {
    let stages = ["syntax", "plan", "load", "prune", "migrate", "rename", "print", "check"];
    for (position, stage) in stages.iter().enumerate() {
        for file in std::fs::read_dir(root().join("scripts/judge/src/bundle").join(stage)).unwrap()
        {
            let file = file.unwrap().path();
            let code = std::fs::read_to_string(&file).unwrap();
            for later in &stages[position + 1..] {
                let paths = [format!("bundle::{later}::"), format!("super::{later}::")];
                assert!(!paths.iter().any(|path| code.contains(path)), "{file:?} imports {later}");
            }
        }
    }
}
