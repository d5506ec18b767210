//! What takes more than one `bundle` of one workspace to show: flags, the machine, and the cache.

use super::unpack;
use crate::support::{run, Scratch};
use std::fs;

/// A program that calls `dep::run()`, and the `files` of `dep`.
fn with_library(files: &str) -> Scratch {
    let manifest = "-- app/Cargo.toml\n[dependencies]\ndep.path = \"../dep\"";
    unpack(&format!("\n{manifest}\n-- app/src/main.rs\nfn main() {{ dep::run() }}\n{files}"))
}

#[test]
fn a_file_over_the_judges_limit_is_refused() {
    let scratch = Scratch::with_main("fn main() { print!(\"{}\", include_str!(\"table.txt\")); }");
    scratch.write("src/table.txt", "x".repeat(512 * 1024));
    scratch.judge(&["bundle"]).exits(1).says("crate `app`").says("the judge takes 512 KB");
}

#[test]
fn an_optional_variable_is_left_to_the_judge_and_is_not_set_here() {
    let calls = r#"[option_env!("CARGO_STRAY"), option_env!("SECRET"), option_env!("PATH")]"#;
    let scratch = Scratch::with_main(&format!("fn main() {{ print!(\"{{:?}}\", {calls}); }}"));
    scratch.write("samples/app/1.in", "");
    scratch.write("samples/app/1.out", "[None, None, None]");
    let mut bundle = scratch.command(&["bundle", "-o", "-"]);
    run(bundle.envs([("CARGO_STRAY", "hunter2"), ("SECRET", "hunter2")]))
        .exits(0)
        .says("1 sample passed")
        .prints(calls)
        .omits("hunter2");
}

#[test]
fn nightly_code_is_refused_even_if_a_variable_allows_it() {
    let library = "#![feature(never_type)]\npub fn run() { let _: Option<!> = None; }";
    for scratch in [
        Scratch::with_main(&library.replace("run", "main")),
        with_library(&format!("-- dep/src/lib.rs\n{library}")),
    ] {
        run(scratch.command(&["bundle"]).env("RUSTC_BOOTSTRAP", "1"))
            .exits(1)
            .says("error[E0554]")
            .omits("the bundler's");
    }
}

#[test]
fn a_setting_that_only_cargo_obeys_gets_a_warning() {
    let scratch = with_library("-- dep/src/lib.rs\npub fn run() {}");
    let check = Some("sets overflow-checks, and the judge does not");
    let cfg = Some("sets `--cfg fast`, and the bundle is made without it");
    let profile = "profile.release.overflow-checks = true";
    for (settings, variable, warning) in [
        (profile, "", check),
        ("profile.release.package.dep.debug-assertions = true", "", Some("sets debug-assertions")),
        ("build.rustflags = ['-C', 'overflow-checks=on']", "", check),
        ("target.'cfg(all())'.rustflags = '-C overflow-checks -C opt-level=1'", "", check),
        ("", "CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS=true", check),
        ("", "RUSTFLAGS=-Coverflow_checks=yes", check),
        ("", "CARGO_BUILD_RUSTFLAGS=--codegen overflow-checks", check),
        ("", "CARGO_ENCODED_RUSTFLAGS=-C\x1foverflow-checks", check),
        ("build.rustflags = ['--cfg', 'fast']", "", cfg),
        ("", "RUSTFLAGS=--cfg atcoder --cfg=fast", cfg),
        ("", "RUSTFLAGS=--cfg ONLINE_JUDGE --cfg=atcoder --check-cfg=cfg(fast)", None),
        ("", "RUSTFLAGS=-Coverflow-checks -Coverflow-checks=off", None),
        ("build.rustflags = '--cfg fast'", "RUSTFLAGS=-Copt-level=2", None),
        ("target.'cfg(any())'.rustflags = '--cfg fast'", "", None),
        (profile, "CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS=false", None),
        ("profile.release.package.other.overflow-checks = true", "", None),
        ("profile.dev.overflow-checks = true", "", None),
    ] {
        scratch.write(".cargo/config.toml", settings);
        let mut bundle = scratch.command(&["bundle"]);
        bundle.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        let said = run(bundle.envs(variable.split_once('='))).exits(0).stderr;
        assert_eq!(said.lines().count(), warning.iter().count(), "{settings}{variable}: {said}");
        assert!(said.contains(warning.unwrap_or("")), "{settings}{variable}: {said}");
    }
}

#[test]
fn a_refusal_names_the_cfg_that_may_be_its_cause() {
    let scratch = with_library("-- dep/src/lib.rs\n#[cfg(fast)]\npub fn run() {}");
    run(scratch.command(&["bundle"]).env("CARGO_ENCODED_RUSTFLAGS", "--cfg=fast"))
        .exits(1)
        .says("sets `--cfg fast`");
}

#[test]
fn only_the_users_own_text_gets_rustcs_warnings() {
    let scratch = unpack(
        "\n-- app/Cargo.toml\n[dependencies]\nMyKit.path = \"../MyKit\"\n\
         -- app/src/main.rs\nfn main() { app::solve() }\n\
         -- app/src/lib.rs\npub fn solve() {\n    ::MyKit::fails();\n}\n\
         -- MyKit/src/lib.rs\npub fn fails() -> Result<(), ()> { let spare = 1; Err(()) }",
    );
    let ran = scratch.judge(&["test"]).exits(2).says("unused `Result`").says("lib.rs:2:5");
    // The library has an unused variable, and its module's name is not in snake case.
    assert_eq!(ran.stderr.matches("warning:").count(), 1, "{}", ran.stderr);
}

#[test]
fn a_library_of_a_newer_edition_gets_a_warning() {
    let with = |library: &str| {
        with_library(&format!(
            "-- dep/Cargo.toml\nedition = \"2024\"\n-- dep/src/lib.rs\n{library}"
        ))
    };
    with("pub fn run() {}")
        .judge(&["bundle"])
        .exits(0)
        .says("edition 2024 is compiled as edition 2021");
    with("pub fn run() { if let Some(a) = Some(true) && a {} }")
        .judge(&["bundle"])
        .exits(0)
        .prints("for edition 2024");
    // In edition 2021, this gives references.
    with("pub fn run() { Box::<[u8]>::from([1]).into_iter(); }")
        .judge(&["bundle"])
        .exits(0)
        .prints("for edition 2024");
}

/// A library with a procedural macro, under another name, as a judge might provide it.
const WITH_PROVIDED: &str = r#"
outside: reader magic
-- app/Cargo.toml
[dependencies]
short = { package = "reader", path = "../reader" }
-- app/src/main.rs
#[macro_use]
extern crate short;
use short::{wrap, Doubled};
#[wrap]
fn main() { println!("{}", seven!().doubled()); }
-- samples/app/1.in

-- samples/app/1.out
14
-- reader/Cargo.toml
[features]
default = ["derive"]
derive = []
[dependencies]
magic.path = "../magic"
-- reader/src/lib.rs
pub use magic::wrap;
pub trait Doubled { fn doubled(self) -> u8; }
impl Doubled for u8 { fn doubled(self) -> u8 { 2 * self } }
#[macro_export]
macro_rules! seven { () => { 7u8 } }
-- magic/Cargo.toml
[lib]
proc-macro = true
-- magic/src/lib.rs
use proc_macro::TokenStream;
#[proc_macro_attribute]
pub fn wrap(_: TokenStream, item: TokenStream) -> TokenStream { item }
"#;

#[test]
fn an_excluded_crate_is_left_to_the_judge_but_still_tested() {
    let scratch = unpack(WITH_PROVIDED);
    scratch
        .judge(&["bundle", "--exclude", "raeder"])
        .exits(1)
        .says("in crate `magic`")
        .says("your dependency `reader`")
        .says("`--exclude reader`")
        .says("`default-features = false`")
        .says("no crate \"raeder\"");
    scratch.judge(&["bundle", "--exclude", "reader"]).exits(0).prints("1 sample passed");
    let bundle = scratch.read("target/submit/app.rs");
    assert!(
        bundle.contains("use ::reader::{wrap, Doubled};") && !bundle.contains("mod "),
        "{bundle}"
    );

    // The same text is compiled again when the crate has changed.
    scratch.append("app/Cargo.toml", "[package.metadata.judge]\nexclude = [\"short\"]\n");
    scratch.write("reader/src/lib.rs", scratch.read("reader/src/lib.rs").replace("2 *", "3 *"));
    scratch.judge(&["test"]).exits(1).prints("21");
}

#[test]
fn an_error_in_unreached_code_is_found_after_an_earlier_pass() {
    let main = |result: &str| {
        format!("fn main() {{ used(); }}\nfn used(){result}\nfn unused() {{ used() }}")
    };
    let scratch = Scratch::with_main(&main(" {}"));
    scratch.judge(&["bundle"]).exits(0);
    scratch.write("src/main.rs", main(" -> u8 { 1 }"));
    scratch.judge(&["bundle"]).exits(1).says("error[E0308]").says("main.rs:3:15");
}

#[test]
fn a_damaged_cache_is_filled_again_and_a_missing_compiler_is_no_verdict() {
    let scratch = Scratch::problem("");
    scratch.judge(&["test"]).exits(0);
    for entry in fs::read_dir(scratch.path().join("target/judge-cache")).unwrap() {
        let executable = format!("Main{}", std::env::consts::EXE_SUFFIX);
        fs::remove_file(entry.unwrap().path().join(executable)).unwrap();
    }
    scratch.judge(&["test"]).exits(0);
    // Nor is a cache needed at all.
    fs::remove_dir_all(scratch.path().join("target/judge-cache")).unwrap();
    scratch.write("target/judge-cache", "no folder");
    scratch.judge(&["test"]).exits(0);
    run(scratch.command(&["test"]).env("RUSTC", "no-such-rustc")).exits(2).omits("not compile");
}

/// The `tool` is a script that does what `script` says, and then what the real one does.
#[cfg(unix)]
fn with_tool(scratch: &Scratch, tool: &str, script: &str) -> std::process::Command {
    use std::os::unix::fs::PermissionsExt;
    let file = scratch.path().join(tool);
    scratch.write(tool, format!("#!/bin/sh\n{script}\nexec {tool} \"$@\"\n"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = scratch.command(&["test"]);
    command.env(tool.to_uppercase(), file);
    command
}

#[cfg(unix)]
#[test]
fn the_compiler_runs_in_the_workspace_and_only_once_for_one_text() {
    let scratch = Scratch::problem("");
    let mut test = with_tool(&scratch, "rustc", "case \"$*\" in *Main.rs) echo ran >>log; esac");
    run(&mut test).exits(0);
    run(&mut test).exits(0);
    // There rustup finds `rust-toolchain.toml`.
    assert_eq!(scratch.read("log"), "ran\n");
}

#[cfg(unix)]
#[test]
fn a_compiler_that_cannot_write_is_no_compile_error() {
    let scratch = Scratch::problem("");
    let limit = "case \"$*\" in *Main.rs) trap '' XFSZ; ulimit -f 1; esac";
    run(&mut with_tool(&scratch, "rustc", limit))
        .exits(2)
        .says("this machine")
        .omits("not compile");
    scratch.judge(&["test"]).exits(0);
}

#[cfg(unix)]
#[test]
fn a_cargo_that_is_too_old_is_named() {
    let script = "[ \"$1\" = --version ] && echo 'cargo 1.70.0 (ec8a8a0ca 2023-04-25)' && exit\n\
                  echo 'error: failed to parse lock file' >&2; exit 101";
    let scratch = Scratch::problem("");
    run(&mut with_tool(&scratch, "cargo", script)).exits(2).says("Cargo 1.77.0 or later is needed");
}

#[test]
fn a_file_that_the_program_includes_is_not_overwritten() {
    let scratch = Scratch::with_main("fn main() { print!(include_str!(\"../table.txt\")); }");
    scratch.write("table.txt", "1");
    scratch.judge(&["bundle", "-o", "table.txt"]).exits(2).says("is not overwritten");
    assert_eq!(scratch.read("table.txt"), "1");
}
