//! The six submitted files, and what `bundle` does with a file that it cannot vouch for.

use crate::support::{bundled, cache, compile, feed, judge, root, run, six, Scratch};
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use std::fs;
use std::process::Command;
use testing::samples;

#[test]
fn every_sample_passes() {
    for (problem, name) in six() {
        let bundle = |input: &[u8]| feed(&mut Command::new(&bundled(&name).1), input);
        if name == problem {
            samples::check_solver(problem, bundle);
        } else {
            samples::check_textbook(problem, bundle);
        }
    }
}

const DIVIDER: &str = "\n// Library code follows.\n";

fn text_of(name: &str) -> String {
    fs::read_to_string(&bundled(name).0).unwrap()
}

/// The files of the method that runs in `name`, and those of the other. The first has its `solve`.
fn methods(problem: &str, name: &str) -> [Vec<&'static str>; 2] {
    let fast = match problem {
        "domino" => vec!["solver", "table"],
        "tetromino" => vec!["solver", "sums"],
        _ => vec!["solver", "matching"],
    };
    if name == problem {
        [fast, vec!["textbook"]]
    } else {
        [vec!["textbook"], fast]
    }
}

/// The lines of a problem's source `file` that start with one of the `marks`.
fn comments(problem: &str, file: &str, marks: &[&str]) -> Vec<String> {
    let source =
        fs::read_to_string(root().join(format!("crates/{problem}/src/{file}.rs"))).unwrap();
    let code = source.split("#[cfg(test)]").next().unwrap();
    let is_comment = |line: &&str| marks.iter().any(|mark| line.starts_with(mark));
    code.lines().map(str::trim).filter(is_comment).map(String::from).collect()
}

#[test]
fn each_file_opens_with_the_problem_the_idea_and_solve() {
    for (problem, name) in six() {
        let [method, _] = methods(problem, &name);
        let text = text_of(&name);
        let mut head = text.lines().map(str::trim).take(60);
        for file in ["lib", method[0]] {
            let lines = comments(problem, file, &["//! "]);
            assert!(!lines.is_empty(), "{file}.rs of {problem} has no head");
            for line in lines {
                assert!(head.contains(&*line), "the head of {name} lacks {line:?}");
            }
        }
        assert!(head.any(|line| line.starts_with("pub fn solve(")), "{name}");
    }
}

#[test]
fn each_file_has_all_of_its_method_and_no_trace_of_the_other() {
    for (problem, name) in six() {
        let [method, other] = methods(problem, &name);
        let text = text_of(&name);
        let (own, _) = text.split_once(DIVIDER).unwrap();
        assert_eq!(own.matches("fn solve(").count(), 1, "{name}");
        for comment in method.iter().flat_map(|file| comments(problem, file, &["//!", "// "])) {
            assert!(own.contains(&comment), "{name} lacks {comment:?}");
        }
        for file in other {
            assert!(!own.contains(&format!("mod {file} ")), "{name} holds {file}");
            let idea = comments(problem, file, &["//! "]);
            assert!(!idea.iter().any(|line| own.contains(line)), "{name} explains {file}");
        }
    }
}

#[test]
fn each_file_is_small_ordered_and_free_of_all_that_is_local() {
    for (_, name) in six() {
        let text = text_of(&name);
        assert!(text.len() < 64_000, "{name} has {} bytes", text.len());
        let (own, libraries) = text.split_once(DIVIDER).unwrap();
        let (about, core_and_others) = libraries.split_once("\npub mod boj_core {\n").unwrap();
        let (core, others) = core_and_others.split_once("\npub type Result<T>").unwrap();
        assert!(!own.contains("mod boj_core"), "{name}");
        assert!(about.matches("//").count() == 1 && about.contains("// core: "), "{name}");
        assert!(!core.contains("//") && core.contains("\n        self."), "{name}");
        // A module is not indented, however deep it is.
        assert!(own.contains("\npub fn solve(") && core.contains("\npub struct Input"), "{name}");
        let plain = text.replace("thread_local", "").replace("thread-local", "");
        for word in ["local", "paste", "encoding_rs", "#[test]", "cfg(test)", "cfg(any())"] {
            assert!(!plain.contains(word), "{name} holds {word}");
        }
        let notice = others.find("Permission is hereby granted");
        assert_eq!(notice.is_some(), name == "domino-textbook", "{name}");
        assert_eq!(notice.is_some(), text.contains("mod itertools"), "{name}");
        assert!(notice >= others.find("\npub mod itertools {"), "{name}");
    }
}

#[test]
fn the_three_files_stay_short() {
    for (name, most_bytes) in [("domino", 16_100), ("tetromino", 29_500), ("cheating", 28_300)] {
        assert!(text_of(name).len() < most_bytes, "{name} has {} bytes", text_of(name).len());
    }
}

#[test]
fn only_tetromino_has_unsafe_or_vector_code() {
    for (problem, name) in six() {
        let text = text_of(&name);
        for word in ["mod simd", "unsafe", "std::arch", "target_feature"] {
            assert_eq!(text.contains(word), problem == "tetromino", "{name}: {word}");
        }
        assert!(!text.contains("fn parse_tokens"), "{name} can fill a batch");
    }
}

#[test]
fn no_item_of_ours_is_unused() {
    let mut unused = Vec::new();
    for (_, name) in six() {
        let text = text_of(&name);
        assert!(text.contains("allow(dead_code, "));
        let copy = cache("unused").join(format!("{name}.rs"));
        // rustc takes all that a crate exports for used, so the libraries are made private.
        let private = text.replace("unused_macros)]\npub mod ", "unused_macros)]\nmod ");
        assert_ne!(private, text);
        fs::write(&copy, private.replace("allow(dead_code, ", "allow(")).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "--emit=metadata", "--error-format=json"]).arg(&copy);
        for line in run(rustc.current_dir(cache("unused"))).exits(0).stderr.lines() {
            let Diagnostic { message, code, .. } = serde_json::from_str(line).unwrap();
            // A trait keeps all its required items.
            let is_part = message.contains("associated constant `ALL`");
            if code.is_some_and(|code| code.code == "dead_code") && !is_part {
                unused.push(format!("{name}: {message}"));
            }
        }
    }
    assert_eq!(unused, [""; 0]);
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
