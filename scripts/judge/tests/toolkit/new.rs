//! `new` makes a problem that works at once, or leaves nothing behind.

use crate::support::Scratch;

#[test]
fn a_new_problem_bundles_at_once_and_changes_only_the_lockfile() {
    let scratch = Scratch::with_core("crates/*");
    let before = scratch.contents();
    scratch.judge(&["new", "1001"]).exits(0);
    let after = scratch.contents();
    let changed = before.keys().filter(|&path| after.get(path) != before.get(path));
    assert!(changed.eq([&scratch.path().join("Cargo.lock")]));
    scratch.judge(&["bundle", "1001"]).exits(0).prints("1001.rs").prints("1 sample passed");
    scratch
        .judge(&["stress", "1001"])
        .exits(2)
        .says("name = \"1001-generate\"")
        .says("name = \"1001-textbook\"");
    scratch.judge(&["explain", "1001"]).exits(2).says("name = \"1001-explain\"");

    scratch.judge(&["new", "two-sum", "--stress"]).exits(0);
    let stress = || scratch.judge(&["stress", "two-sum", "--cases", "30"]);
    stress().exits(2).prints("the textbook version is still the template");
    let textbook = "crates/two-sum/examples/textbook.rs";
    scratch.write(textbook, scratch.read(textbook).replace("sum", "total"));
    stress().exits(0).prints("no difference in ");
    scratch
        .judge(&["test", "--textbook"])
        .exits(0)
        .prints("two-sum/1  right")
        .says("1001: skipped, because");
}

#[test]
fn stress_adds_what_a_problem_lacks_and_changes_no_source() {
    let scratch = Scratch::with_core("crates/*");
    scratch.judge(&["new", "old"]).exits(0);
    scratch.append("crates/old/src/main.rs", "// Mine.\n");
    scratch.append("crates/old/Cargo.toml", "\n[dev-dependencies] # Mine.\n");
    let textbook = "fn main() { println!(\"mine\"); }";
    scratch.write("crates/old/examples/textbook.rs", textbook);
    let [main, manifest] =
        ["src/main.rs", "Cargo.toml"].map(|file| scratch.read(&format!("crates/old/{file}")));

    scratch.judge(&["new", "old", "--stress"]).exits(0).prints("generate.rs").omits("textbook.rs");
    assert_eq!(scratch.read("crates/old/src/main.rs"), main);
    assert_eq!(scratch.read("crates/old/examples/textbook.rs"), textbook);
    assert!(scratch.read("crates/old/Cargo.toml").starts_with(&manifest));
    let drawn = scratch.cargo(&["run", "--example", "old-generate", "--", "1", "9"]).exits(0);
    assert_eq!(drawn.stdout.split(' ').count(), 2);

    let before = scratch.contents();
    scratch.judge(&["new", "old", "--stress"]).exits(0).prints("already");
    assert!(scratch.contents() == before);
    // The manifest still names this file.
    std::fs::remove_file(scratch.path().join("crates/old/examples/generate.rs")).unwrap();
    scratch.judge(&["new", "old", "--stress"]).exits(0).prints("generate.rs");
    assert!(scratch.contents() == before);
}

#[test]
fn each_new_problem_depends_on_the_workspaces_libraries() {
    let scratch = Scratch::with_core("crates/*");
    scratch.write("crates/mine/Cargo.toml", "[package]\nname = \"mine\"\nedition = \"2021\"\n");
    scratch.write("crates/mine/src/lib.rs", "pub fn three() -> u8 { 3 }");
    scratch.append("Cargo.toml", "[workspace.metadata.judge]\nlibraries = [\"mine\", \"core\"]\n");
    scratch.judge(&["new", "user"]).exits(2).says("workspace.dependencies");
    scratch.append("Cargo.toml", "[workspace.dependencies.mine]\npath = \"crates/mine\"\n");
    scratch.judge(&["new", "user"]).exits(0);
    scratch.write("crates/user/src/main.rs", "fn main() { println!(\"{}\", mine::three()) }");
    scratch
        .judge(&["bundle", "user", "-o", "-"])
        .exits(0)
        .prints("fn three")
        .says("1 sample passed");
}

#[test]
fn a_manifest_that_cannot_be_added_to_is_put_back() {
    let scratch = Scratch::with_core("crates/*");
    scratch.judge(&["new", "closed"]).exits(0);
    let manifest = "crates/closed/Cargo.toml";
    scratch.write(manifest, format!("example = []\n{}", scratch.read(manifest)));
    let before = scratch.contents();
    scratch.judge(&["new", "closed", "--stress"]).exits(2).says("example");
    assert!(scratch.contents() == before);
}

#[test]
fn a_refused_name_leaves_nothing_behind() {
    let scratch = Scratch::with_core("crates/*");
    scratch.judge(&["new", "a-b"]).exits(0);
    let manifest = scratch.read("crates/a-b/Cargo.toml");
    scratch.write(
        "crates/a-b/Cargo.toml",
        manifest.replace("max-size", "aliases = [\"14500\"]\nmax-size"),
    );
    scratch.write("samples/kept/1.in", "mine");
    let before = scratch.contents();
    for name in [
        "a-b",
        "A_B",
        "14500",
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
        assert!(scratch.contents() == before, "{name}");
    }
}

#[test]
fn another_workspace_is_told_what_it_lacks() {
    let unrelated = Scratch::with_main("fn main() {}");
    unrelated
        .judge(&["new", "sum"])
        .exits(2)
        .says("the `boj_core` library, which this workspace does not have");
    let closed = Scratch::with_core("crates/core");
    let before = closed.contents();
    closed.judge(&["new", "sum"]).exits(2).says("\"crates/*\" is not a member");
    assert!(closed.contents() == before);
}
