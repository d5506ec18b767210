//! `new` makes a problem that works at once, or leaves nothing behind.

use crate::support::{root, Scratch};
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// This workspace, with `core` as its only crate.
fn workspace(members: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.copy("crates/core");
    let manifest = std::fs::read_to_string(root().join("Cargo.toml")).unwrap();
    let shared = &manifest
        [manifest.find("[workspace.package]").unwrap()..manifest.find("[profile").unwrap()];
    scratch.write(
        "Cargo.toml",
        format!("[workspace]\nresolver = \"2\"\nmembers = [\"{members}\"]\n{shared}"),
    );
    scratch
        .cargo(&["metadata", "--format-version=1", "--filter-platform", "x86_64-unknown-linux-gnu"])
        .exits(0);
    scratch
}

fn contents(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let inside = std::fs::read_dir(path)
        .into_iter()
        .flatten()
        .flat_map(|entry| contents(&entry.unwrap().path()));
    inside.chain([(path.into(), std::fs::read(path).unwrap_or_default())]).sorted().collect()
}

#[test]
fn a_new_problem_bundles_at_once_and_changes_only_the_lockfile() {
    let scratch = workspace("crates/*");
    let before = contents(scratch.path());
    scratch.judge(&["new", "1000"]).exits(0);
    let after = contents(scratch.path());
    let changed = before.iter().filter(|file| !after.contains(file)).map(|(path, _)| path);
    assert!(changed.eq([&scratch.path().join("Cargo.lock")]));
    scratch.judge(&["bundle", "1000"]).exits(0).prints("1000.rs").prints("1 sample passed");
    scratch
        .judge(&["stress", "1000"])
        .exits(2)
        .says("name = \"1000-generate\"")
        .says("name = \"1000-textbook\"");
    scratch.judge(&["explain", "1000"]).exits(2).says("name = \"1000-explain\"");

    scratch.judge(&["new", "two-sum", "--stress"]).exits(0);
    scratch
        .judge(&["stress", "two-sum", "--cases", "30"])
        .exits(0)
        .prints("no difference in 30 cases");
    scratch
        .judge(&["test", "--textbook"])
        .exits(0)
        .prints("two-sum/1  right")
        .says("1000: left out");
}

#[test]
fn a_refused_name_leaves_nothing_behind() {
    let scratch = workspace("crates/*");
    scratch.judge(&["new", "a-b"]).exits(0);
    scratch.write("samples/kept/1.in", "mine");
    let before = contents(scratch.path());
    for name in [
        "a-b",
        "A_B",
        "core",
        "itertools",
        "kept",
        "../up",
        "a b",
        "a\"b",
        "",
        "한글",
        "deps",
        "nul",
        "x-textbook",
    ] {
        scratch.judge(&["new", name]).exits(2).says("name");
        assert!(contents(scratch.path()) == before, "{name}");
    }
}

#[test]
fn another_workspace_is_told_what_it_lacks() {
    let unrelated = Scratch::with_main("fn main() {}");
    unrelated.judge(&["new", "sum"]).exits(2).says("lacks the `boj_core` library");
    let closed = workspace("crates/core");
    let before = contents(closed.path());
    closed.judge(&["new", "sum"]).exits(2).says("lacks \"crates/*\" among its members");
    assert!(contents(closed.path()) == before);
}
