//! Tiny workspaces, for each of which Cargo's own build gives the expected output.
//!
//! A file in `workspaces/` holds a whole workspace: each `-- path` starts a file, and each top
//! folder is a package, whose `[package]` table is filled in. The program is `app`. Lines
//! above the first file may say `refused: TEXT`, `holds: TEXT`, `lacks: TEXT`, `edition: YEAR`,
//! or `saved on Windows`.

use crate::support::{root, run, Scratch};
use itertools::Itertools;
use std::process::Command;

/// What a small judge takes.
const MOST_BYTES: usize = 64_000;

fn unpack(files: &str, windows: bool) -> Scratch {
    let scratch = Scratch::empty();
    let files = files.split("\n-- ").filter_map(|file| file.split_once('\n')).collect_vec();
    let packages =
        files.iter().filter_map(|(path, _)| Some(path.split_once('/')?.0)).unique().collect_vec();
    scratch.write("Cargo.toml", format!("[workspace]\nresolver = \"2\"\nmembers = {packages:?}\n"));
    let manifest = |package: &str, rest: &str| {
        let edition = if rest.contains("edition =") { "" } else { "edition = \"2021\"\n" };
        format!("[package]\nname = \"{package}\"\nversion = \"1.2.3\"\n{edition}{rest}")
    };
    packages
        .iter()
        .for_each(|package| scratch.write(&format!("{package}/Cargo.toml"), manifest(package, "")));
    for (path, text) in files {
        let text =
            path.strip_suffix("/Cargo.toml").map_or(text.into(), |package| manifest(package, text));
        scratch.write(
            path,
            if windows {
                format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))
            } else {
                text + "\n"
            },
        );
    }
    scratch
}

pub fn check(case: &str) {
    let (header, files) = case.split_at(case.find("\n-- ").unwrap());
    let said = |key: &'static str| header.lines().filter_map(move |line| line.strip_prefix(key));
    let scratch = unpack(files, header.contains("saved on Windows"));
    let ran = scratch.judge(&["bundle", "app", "-o", "alone/Main.rs"]);
    if said("refused: ").next().is_some() {
        said("refused: ").fold(ran.exits(1), |ran, cause| ran.says(cause));
        assert!(!scratch.path().join("alone").exists());
        return;
    }
    // A warning would mean that pruning cut too much.
    let ran = said("warns: ").fold(ran.exits(0), |ran, warning| ran.says(warning));
    assert_eq!(ran.stderr.lines().count(), said("warns: ").count(), "{}", ran.stderr);
    let bundle = scratch.read("alone/Main.rs");
    assert!(bundle.len() < MOST_BYTES, "{} bytes", bundle.len());
    said("holds: ").for_each(|text| assert!(bundle.contains(text), "no {text:?} in:\n{bundle}"));
    said("lacks: ").for_each(|text| assert!(!bundle.contains(text), "{text:?} in:\n{bundle}"));

    let expected = scratch.cargo(&["run", "--release", "-p", "app"]).exits(0).stdout;
    assert_ne!(expected, "");
    let (alone, edition) =
        (scratch.path().join("alone"), said("edition: ").next().unwrap_or("2021"));
    run(Command::new("rustc").current_dir(&alone).args(["--edition", edition, "-O", "Main.rs"]))
        .exits(0);
    assert_eq!(run(&mut Command::new(alone.join("Main"))).exits(0).stdout, expected, "{bundle}");
}

macro_rules! workspaces {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            check(&include_str!(concat!("workspaces/", stringify!($name), ".txt")).replace("\r\n", "\n"));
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
    macro_hides_namesake macros_define_items features no_std edition_2024 edition_2015 text
    unnamed_uses linked_items unreached_obstacles reached_procedural_macro
    reached_generated_code reached_generated_data condition_built_by_macro type_error
    error_in_unreached_code syntax_error module_cycle ac_library_graphs ac_library_modint
    hash_and_bitset two_versions_of_itertools
}

#[test]
fn a_file_over_the_judges_limit_is_refused() {
    let scratch = Scratch::with_main("fn main() { print!(\"{}\", include_str!(\"table.txt\")); }");
    scratch.write("src/table.txt", "x".repeat(512 * 1024));
    scratch.judge(&["bundle"]).exits(1).says("crate `app`").says("the judge takes 512 KB");
}

#[test]
fn cargos_variables_do_not_reach_the_compiler() {
    let scratch =
        Scratch::with_main("fn main() { print!(\"{:?}\", option_env!(\"CARGO_STRAY\")); }");
    scratch.write("samples/app/1.in", "");
    scratch.write("samples/app/1.out", "None");
    run(crate::support::toolkit(scratch.path()).arg("test").env("CARGO_STRAY", "set")).exits(0);
}

#[test]
fn a_check_that_only_cargo_would_make_gets_a_warning() {
    let scratch = Scratch::with_main("fn main() {}");
    scratch.append("Cargo.toml", "[profile.release]\noverflow-checks = true\n");
    scratch.judge(&["bundle"]).exits(0).says("sets overflow-checks, and the judge does not");
}

#[test]
fn a_library_of_a_newer_edition_gets_a_warning() {
    let app = "-- app/Cargo.toml\n[dependencies]\ndep.path = \"../dep\"\n-- app/src/main.rs\nfn main() { dep::run() }";
    let with = |library: &str| {
        unpack(
            &format!(
                "\n{app}\n-- dep/Cargo.toml\nedition = \"2024\"\n-- dep/src/lib.rs\n{library}"
            ),
            false,
        )
    };
    with("pub fn run() {}")
        .judge(&["bundle"])
        .exits(0)
        .says("edition 2024 is compiled as edition 2021");
    with("pub fn run() { if let Some(a) = Some(true) && a {} }")
        .judge(&["bundle"])
        .exits(0)
        .prints("for edition 2024");
}
