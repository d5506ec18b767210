//! `new --from` copies a folder in testcase.ac's layout. The folders here are our own.

use crate::support::{has_tool, unruly, Ran, Scratch};

const METADATA: &str = "title: \"두 배\"\nexternalLink: \"https://example.com/1\"\n\
                        timeLimitMs: 1500\nmemoryLimitMb: 64\nauthors:\n  correct.rs: \"us\"\n";
const DOUBLE: &str = "fn main() {
    let number: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!(\"{}\", 2 * number);
}";

/// A workspace, and in it a repository with one problem that has these `files`.
fn with_folder(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with_core("crates/*");
    scratch.write("repository/LICENSE", "their licence");
    scratch.write("repository/third_party/testlib/testlib.h", "#include <cstdio>\n");
    scratch.write("repository/third_party/testlib/LICENSE", "testlib's licence");
    fill(&scratch, "1", files);
    scratch
}

fn fill(scratch: &Scratch, folder: &str, files: &[(&str, &str)]) {
    for (name, text) in files {
        scratch.write(&format!("repository/testcase/boj/{folder}/{name}"), text);
    }
}

fn new(scratch: &Scratch, name: &str, folder: &str) -> Ran {
    scratch.judge(&["new", name, "--from", &format!("repository/testcase/boj/{folder}")])
}

fn names_in(scratch: &Scratch, folder: &str) -> String {
    let entries = std::fs::read_dir(scratch.path().join(folder)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names.join(" ")
}

#[test]
fn the_new_problem_is_complete_in_itself_and_compiles_each_program_once() {
    if !has_tool("g++") || !has_tool("python3") {
        return;
    }
    let scratch = with_folder(&[
        ("metadata.yaml", METADATA),
        ("correct.go", ""),
        ("correct.rs", DOUBLE),
        ("correct_later.rs", DOUBLE),
        ("correct_too_late.cpp", ""),
        (
            "generator.cpp",
            "#include \"testlib.h\"\nint main(int n, char **words) { puts(words[1]); return n - 2; }",
        ),
        ("singlegen_zero.py", "import sys\nprint(len(sys.argv) - 1)"),
        ("singlegen_zero.py.out", "0"),
        ("sample_1.in", "500\r\n"),
        ("sample_1.out", "1000\r\n"),
        ("testcase_1.txt", "600"),
        ("testcase_2.in.txt", "700"),
        ("testcase_2.out.txt", "1400"),
        ("rejected.py", ""),
    ]);
    // The shared target folder may have these programs from an earlier run.
    scratch.write(".cargo/config.toml", "");
    let ran = new(&scratch, "1", "1").exits(0).omits("warning").omits("compiling");
    assert_eq!(ran.stdout.lines().count(), 5, "{ran:?}");
    std::fs::remove_dir_all(scratch.path().join("repository")).unwrap();
    assert_eq!(
        names_in(&scratch, "crates/1/testcase-ac"),
        "LICENSE LICENSE-testlib correct.rs correct_later.rs generator.cpp metadata.yaml singlegen_zero.py testlib.h"
    );
    assert_eq!(
        names_in(&scratch, "samples/1"),
        "sample_1.in sample_1.out testcase_1.in testcase_2.in testcase_2.out"
    );
    assert_eq!(scratch.read("crates/1/testcase-ac/metadata.yaml"), METADATA);
    assert!(scratch
        .read("crates/1/src/main.rs")
        .starts_with("//! 두 배\n//! <https://example.com/1>\n"));

    scratch.write("crates/1/src/main.rs", DOUBLE);
    let ran = scratch.judge(&["test", "1"]).exits(0).prints("1: 103 passed, 0 failed\n");
    ran.says("compiling testcase-ac/generator.cpp").prints(" s of 1.5 s").prints(" of 64 MB");
    scratch.write("mine.py", "number = int(input())\nprint(2 * number if number != 0 else 7)");
    let ran = scratch.judge(&["test", "1", "--against", "mine.py", "--cases=2"]).exits(1);
    ran.prints("input:\n    0\n")
        .omits("compiling testcase-ac/generator")
        .omits("at size")
        .omits("up to size");

    // A script in that folder is run again when any file there changes.
    scratch.write("crates/1/testcase-ac/singlegen_zero.py", "print(1)");
    std::fs::remove_dir_all(scratch.path().join("target/failed")).unwrap();
    scratch.judge(&["test", "1", "--against", "mine.py", "--cases=2"]).exits(0);
}

#[test]
fn a_reference_that_is_too_slow_for_one_input_still_answers_shorter_ones() {
    let scratch = Scratch::problem(&format!(
        "generator = \"testcase-ac/generator.rs\"\nreference = {:?}",
        unruly("hang-at long")
    ));
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    let print = "println!(\"{}\", std::env::args().last().unwrap().replace('2', \"long\"))";
    scratch.write("testcase-ac/generator.rs", format!("fn main() {{ {print} }}"));
    let test = ["test", "--cases=5", "--time-limit=0.1", "--against", &unruly("echo-but 4")];
    scratch.judge(&test).exits(1).prints("input:\n    4\n");
}

#[test]
fn a_solution_that_is_meant_for_pypy_gets_it() {
    if !has_tool("pypy3") {
        return;
    }
    let scratch = with_folder(&[
        ("metadata.yaml", "codes:\n  correct.py: pypy3\n"),
        ("correct.py", "import sys\nprint(sys.implementation.name)"),
        ("1.in", ""),
    ]);
    new(&scratch, "pinned", "1").exits(0);
    scratch.judge(&["test", "pinned", "--against", &unruly("say pypy")]).exits(0);
}

#[test]
fn what_a_folder_lacks_is_said_in_one_line() {
    let scratch = with_folder(&[]);
    let special = format!("{METADATA}isSpecialJudge: true\n");
    let output_only = format!("{METADATA}outputOnly: true\n");
    let (solution, generator) = (("correct.py", ""), ("generator.py", ""));
    let all_keys = ["checker", "generator", "worst", "validator", "reference", "generated-tests"];
    for (name, metadata, files, lack, keys) in [
        ("a", METADATA, &[generator][..], "has no solution.", "generator generated-tests"),
        (
            "b",
            METADATA,
            &[generator, ("correct.kt", "")],
            "the language of correct.kt",
            "generator generated-tests",
        ),
        ("c", METADATA, &[solution], "has no generator.", "reference"),
        (
            "d",
            METADATA,
            &[solution, ("singlegen.py", "")],
            "has no generator.",
            "worst reference generated-tests",
        ),
        (
            "e",
            &special,
            &[solution, generator],
            "has no checker, but needs one",
            "generator generated-tests",
        ),
        (
            "f",
            &special,
            &[solution, generator, ("checker.cpp", "")],
            "",
            "checker generator reference generated-tests",
        ),
        (
            "v",
            METADATA,
            &[solution, ("validator.cpp", "")],
            "",
            "validator reference generated-tests",
        ),
        ("g", &output_only, &[solution], "", "reference"),
    ] {
        fill(&scratch, name, &[files, &[("metadata.yaml", metadata)]].concat());
        if name != "g" {
            fill(&scratch, name, &[("1.in", ""), ("1.out", "")]);
        }
        let ran = new(&scratch, name, name).exits(0).says(lack);
        assert_eq!(ran.stderr.lines().count(), usize::from(!lack.is_empty()), "{ran:?}");
        let manifest = scratch.read(&format!("crates/{name}/Cargo.toml"));
        let set = Vec::from_iter(
            all_keys.into_iter().filter(|key| manifest.contains(&format!("\n{key} = "))),
        );
        assert_eq!(set.join(" "), keys, "{name}");
    }
    assert_eq!(names_in(&scratch, "samples/g"), "no-input.in");

    scratch.write("alone/correct.cpp", "#include \"testlib.h\"");
    let ran = scratch.judge(&["new", "h", "--from", "alone"]).exits(0);
    ran.says("testlib.h is in no folder above it").says("no time limit").says("has no sample");
}

#[test]
fn text_from_the_folder_stays_text() {
    let metadata = r#"{title: "a\nfn main() {}\r{name}", externalLink: "b\n}"}"#;
    let scratch = with_folder(&[("metadata.yaml", metadata), ("generator'] #.py", "")]);
    new(&scratch, "odd", "1").exits(0);
    let main = scratch.read("crates/odd/src/main.rs");
    assert!(main.starts_with("//! a\\nfn main() {}\\r{name}\n//! <b\\n}>\n\nuse "), "{main}");
    let metadata = scratch.cargo(&["metadata", "--format-version=1", "--no-deps"]).exits(0);
    metadata.prints(r#""generator":["testcase-ac/generator'] #.py"]"#);
}

#[test]
fn a_bad_folder_creates_nothing() {
    let scratch = with_folder(&[("README.md", "")]);
    fill(&scratch, "broken", &[("metadata.yaml", "title: [\n"), ("correct.py", "")]);
    fill(&scratch, "typed", &[("metadata.yaml", "timeLimitMs: soon")]);
    fill(&scratch, "linked", &[("correct.py", "")]);
    let mut refusals = vec![
        ("missing", "cannot read the folder"),
        ("1", "is not a problem's folder"),
        ("broken", "metadata.yaml"),
        ("typed", "soon"),
    ];
    #[cfg(unix)]
    {
        let link = scratch.path().join("repository/testcase/boj/linked/1.in");
        std::os::unix::fs::symlink(scratch.path().join("Cargo.toml"), link).unwrap();
    }
    refusals.extend(cfg!(unix).then_some(("linked", "a link to a file outside")));
    let before = scratch.contents();
    for (folder, cause) in refusals {
        new(&scratch, "sum", folder).exits(2).says(cause);
        assert!(scratch.contents() == before, "{folder}");
    }
}

#[test]
fn an_import_replaces_the_untouched_sample_and_limits_and_leaves_the_size_to_a_later_generator() {
    let files =
        [("metadata.yaml", METADATA), ("correct.rs", DOUBLE), ("1.in", "4"), ("1.out", "8")];
    let scratch = with_folder(&files);
    fill(&scratch, "2", &[("correct.rs", DOUBLE), ("sample_1.in", "4")]);
    for (name, folder) in [("same", "1"), ("other", "2")] {
        scratch.judge(&["new", name]).exits(0);
        new(&scratch, name, folder).exits(0);
    }
    assert_eq!(["1.in", "1.out"].map(|it| scratch.read(&format!("samples/same/{it}"))), ["4", "8"]);
    let limits = "time-limit = 1.5 # seconds\nmemory-limit = 64 # MB\n";
    assert!(scratch.read("crates/same/Cargo.toml").contains(limits));
    assert_eq!(names_in(&scratch, "samples/other"), "sample_1.in");

    new(&scratch, "fresh", "1").exits(0);
    let (generator, echo) = (unruly("words"), unruly("echo"));
    let stress = ["stress", "fresh", "--cases=1", "--generator", &generator, "--against", &echo];
    scratch.judge(&stress).says("up to size 100");
}

#[test]
fn the_repository_is_enough_and_a_second_import_adds_the_validator_and_the_second_solution() {
    let scratch = with_folder(&[("correct_a.py", "")]);
    let import = |name| scratch.judge(&["new", name, "--from", "repository"]);
    import("1")
        .exits(0)
        .says("1 has no sample with an answer. Save the statement's input as samples");
    import("2").exits(2).says("repository has no Baekjoon problem '2'");
    fill(&scratch, "1", &[("correct_b.py", ""), ("validator.cpp", "")]);
    import("1").exits(0).prints("testcase-ac: 2 files");
    let manifest = scratch.read("crates/1/Cargo.toml");
    assert!(manifest.contains("\nvalidator = \"testcase-ac/validator.cpp\"\n"), "{manifest}");
    assert!(manifest.contains(r#"["testcase-ac/correct_a.py", "testcase-ac/correct_b.py"]"#));
}

#[test]
fn an_existing_problem_gains_only_what_it_lacks() {
    let scratch = with_folder(&[
        ("metadata.yaml", METADATA),
        ("correct.rs", DOUBLE),
        ("generator.py", ""),
        ("1.in", "another input of the same name"),
        ("sample_1.in", "1 2"),
        ("sample_2.in", "3 4"),
    ]);
    scratch.judge(&["new", "old"]).exits(0);
    scratch.write("samples/old/1.out", "mine");
    scratch.write("crates/old/src/main.rs", DOUBLE);
    let own_key = format!("max-size = 100\ngenerator = {:?} # Mine.\n#", unruly("words"));
    let manifest = scratch.read("crates/old/Cargo.toml").replace("max-size = 100", &own_key);
    scratch.write("crates/old/Cargo.toml", &manifest);
    let mut before = scratch.contents();
    before.retain(|path, _| !path.ends_with("old/Cargo.toml"));

    new(&scratch, "old", "1").exits(0).says("the folder says 1.5 s").says("the folder says 64 MB");
    let after = scratch.contents();
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
    assert_eq!(names_in(&scratch, "samples/old"), "1-2.in 1.in 1.out sample_2.in");
    let added = "reference = \"testcase-ac/correct.rs\"\ngenerated-tests = 100\n";
    let completed = scratch.read("crates/old/Cargo.toml");
    assert!(completed.contains(added) && completed.replace(added, "") == manifest, "{completed}");

    new(&scratch, "old", "1").exits(0).prints("already");
    assert!(scratch.contents() == after);
    scratch.write("crates/old/src/bin/second.rs", "fn main() {}");
    new(&scratch, "old", "1").exits(2).says("has several problems");
}
