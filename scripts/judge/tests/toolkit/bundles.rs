//! The six submitted files, and what `bundle` does with a file that it cannot vouch for.

use crate::support::{bundled, cache, compile, feed, judge, local, root, six, Scratch};
use std::fs;
use std::process::Command;

#[test]
fn every_sample_passes_locally_and_bundled() {
    for (problem, name) in six() {
        let files = fs::read_dir(root().join("samples").join(problem))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let inputs: Vec<_> =
            files.filter(|file| file.extension().is_some_and(|ending| ending == "in")).collect();
        assert!(inputs.len() >= 4);
        for input in inputs {
            let Ok(expected) = fs::read_to_string(input.with_extension("out")) else { continue };
            for program in [local(&name), &bundled(&name).1] {
                let ran = feed(&mut Command::new(program), &fs::read(&input).unwrap());
                if name != problem && ran.stderr.contains("too large") {
                    continue;
                }
                assert!(
                    ran.stdout.lines().eq(expected.lines()) && ran.stderr.is_empty(),
                    "{input:?}: {ran:?}"
                );
                ran.exits(0);
            }
        }
    }
}

#[test]
fn each_file_is_small_ordered_and_free_of_all_that_is_local() {
    for (problem, name) in six() {
        let text = fs::read_to_string(&bundled(&name).0).unwrap();
        assert!(text.len() <= 32_000, "{name} has {} bytes", text.len());
        let (own, libraries) = text.split_once("\npub mod boj_core {").unwrap();
        let method = match (name == problem, problem) {
            (false, _) => "textbook",
            (true, "domino") => "table",
            (true, "tetromino") => "sums",
            (true, _) => "matching",
        };
        for file in ["lib", method] {
            let source =
                fs::read_to_string(root().join(format!("crates/{problem}/src/{file}.rs"))).unwrap();
            let mut comments = source
                .lines()
                .map(str::trim)
                .filter(|line| line.starts_with("//!") || file != "lib" && line.starts_with("// "));
            assert!(
                comments.all(|comment| own.contains(comment)),
                "{name} lacks a comment of {file}.rs"
            );
        }
        assert!(!libraries.contains("///") && !libraries.contains("//!"), "{name}");
        for word in ["local", "paste", "encoding_rs", "#[test]", "cfg(test)", "cfg(any())"] {
            assert!(!text.contains(word), "{name} holds {word}");
        }
        let notice = libraries.find("Permission is hereby granted");
        assert_eq!(notice.is_some(), name == "domino-textbook", "{name}");
        assert!(
            notice <= libraries.find("\npub mod itertools {")
                && notice.is_some() == text.contains("mod itertools")
        );
    }
}

#[test]
fn each_file_compiles_with_no_warning_under_edition_2024() {
    for (_, name) in six() {
        let copy = cache("edition-2024").join(format!("{name}.rs"));
        fs::copy(&bundled(&name).0, &copy).unwrap();
        compile(&copy, &["--edition=2024", "--emit=metadata"]);
    }
}

#[test]
fn the_bytes_are_the_same_on_every_run() {
    let printed = judge(&["bundle", "domino", "--textbook", "--no-test", "-o", "-"])
        .exits(0)
        .says("samples not run");
    assert_eq!(printed.stdout, fs::read_to_string(&bundled("domino-textbook").0).unwrap());
}

#[test]
fn a_failure_leaves_the_earlier_file_and_does_not_stop_the_rest() {
    let scratch = Scratch::with_main("fn main() { println!(\"1\"); }");
    scratch.write("src/bin/second.rs", "fn main() {}");
    scratch.write("samples/app/only.in", "");
    scratch.write("samples/app/only.out", "1");
    scratch
        .judge(&["bundle"])
        .exits(0)
        .prints("app.rs: 29 bytes, 1 sample passed")
        .prints("no samples");
    let earlier = scratch.read("target/submit/app.rs");

    scratch.write("src/main.rs", "fn main() { println!(\"2\"); }");
    scratch
        .judge(&["bundle"])
        .exits(1)
        .says("fails sample only: wrong")
        .says("is stale")
        .prints("second.rs");
    scratch.write("src/main.rs", "fn main() { oops }");
    scratch
        .judge(&["bundle", "app"])
        .exits(1)
        .says("error[E0425]")
        .says("main.rs:1:13")
        .says("is stale");
    assert_eq!(scratch.read("target/submit/app.rs"), earlier);

    scratch.write("src/main.rs", "fn main() { println!(\"2\"); }");
    scratch.judge(&["bundle", "app", "--no-test"]).exits(0);
    assert_ne!(scratch.read("target/submit/app.rs"), earlier);
    scratch.judge(&["bundle", "-o", "one.rs"]).exits(2).says("-o is for one problem");
    scratch.judge(&["bundle", "app", "-o", "src/main.rs"]).exits(2).says("is not overwritten");
}
