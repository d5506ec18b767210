//! One package for each contest, where several packages have a binary of the same name.

use crate::support::{run, Ran, Scratch};
use std::path::MAIN_SEPARATOR;

/// A workspace of these `PACKAGE/BINARY` problems. Each prints that name.
fn workspace(problems: &[&str]) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"round*\"]\n");
    for problem in problems {
        let (package, binary) = problem.split_once('/').unwrap();
        scratch.write(
            &format!("{package}/Cargo.toml"),
            format!("[package]\nname = \"{package}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"),
        );
        let main = format!("fn main() {{ println!(\"{problem}\"); }}");
        scratch.write(&format!("{package}/src/bin/{binary}.rs"), main);
    }
    scratch
}

fn add_sample(scratch: &Scratch, folder: &str, answer: &str) {
    scratch.write(&format!("samples/{folder}/1.in"), "");
    scratch.write(&format!("samples/{folder}/1.out"), answer);
}

fn judge_in(scratch: &Scratch, folder: &str, arguments: &[&str]) -> Ran {
    run(scratch.command(arguments).current_dir(scratch.path().join(folder)))
}

const FOUR: [&str; 4] = ["round1/a", "round1/b", "round2/a", "round2/b"];

#[test]
fn each_problem_has_its_own_name_samples_and_file() {
    let scratch = workspace(&FOUR);
    for problem in FOUR {
        add_sample(&scratch, problem, problem);
    }
    let all = scratch.judge(&["bundle"]).exits(0);
    assert_eq!((all.stdout.matches("1 sample passed").count(), &*all.stderr), (4, ""));
    for problem in FOUR {
        assert!(scratch.read(&format!("target/submit/{problem}.rs")).contains(problem));
    }
    for (folder, name) in
        [("", "round2/a"), ("round1", "round2/a"), ("round2/src", "a"), ("samples/round2/a", ".")]
    {
        let ran = judge_in(&scratch, folder, &["test", name]).exits(0).omits("round1");
        ran.prints("round2/a/1  right").prints("round2/a: 1 passed");
    }
}

#[test]
fn messages_list_names_that_work() {
    let scratch = workspace(&FOUR);
    let refused = |arguments: &[&str]| scratch.judge(arguments).exits(2);
    refused(&["bundle", "a"]).says("name one of round1/a, round2/a\n");
    refused(&["bundle", "round2"]).says("name one of round2/a, round2/b\n");
    refused(&["bundle", "round2/c"]).says(&format!("There are: {}\n", FOUR.join(", ")));
    refused(&["bundle", "-o", "-"]).says(&FOUR.join(", "));
    refused(&["stress", "round2/a"]).says("name = \"a-generate\"").says("new round2/a --stress");
    judge_in(&scratch, "round1", &["test", "."]).exits(2).says("one of round1/a, round1/b\n");
}

#[test]
fn stress_runs_and_saves_for_the_right_package() {
    let scratch = workspace(&FOUR);
    for package in ["round1", "round2"] {
        let print = format!("fn main() {{ println!(\"{package}\"); }}");
        scratch.write(&format!("{package}/examples/a-generate.rs"), &print);
        scratch.write(&format!("{package}/examples/a-textbook.rs"), &print);
    }
    for package in ["round1", "round2", "round1"] {
        let ran = judge_in(&scratch, package, &["stress", "a", "-o", "-"]).exits(1);
        assert_eq!(ran.says(&format!("stress {package}/a --seed")).stdout.trim(), package);
    }
    scratch.judge(&["stress", "round2/a", "--save", "found"]).exits(1);
    assert_eq!(scratch.read("samples/round2/a/found.out"), "round2\n");
    let overwrite = ["bundle", "round1/a", "-o", "samples/round2/a/found.out"];
    scratch.judge(&overwrite).exits(2).says("is not overwritten");
}

#[test]
fn stress_saves_nothing_among_another_packages_samples() {
    let scratch = workspace(&FOUR);
    add_sample(&scratch, "a", "round1/a");
    for example in ["a-generate", "a-textbook"] {
        scratch.write(&format!("round2/examples/{example}.rs"), "fn main() {}");
    }
    scratch.judge(&["stress", "round2/a", "--save", "found"]).exits(2).says("Create that folder");
    assert!(!scratch.path().join("samples/a/found.in").exists());
}

#[test]
fn a_plain_name_means_the_binary_of_the_current_package() {
    let scratch = workspace(&["round1/round1", "round2/round1", "round2/b"]);
    judge_in(&scratch, "round2", &["bundle", "round1", "-o", "-"]).exits(0).prints("round2/round1");
    scratch.judge(&["bundle", "round1", "-o", "-"]).exits(0).prints("round1/round1");
}

#[test]
fn stored_samples_stay_when_a_name_becomes_shared_or_unique() {
    let scratch = workspace(&["round1/a", "round1/c", "round2/a"]);
    add_sample(&scratch, "a", "round1/a");
    let ran = scratch.judge(&["test", "round1/a"]).exits(0).prints("1 passed");
    ran.says("warning: round1/a uses samples").says(&format!("round1{MAIN_SEPARATOR}a\n"));
    add_sample(&scratch, "round2/a", "round2/a");
    scratch.judge(&["test", "round2/a"]).exits(0).prints("1 passed").omits("warning");

    add_sample(&scratch, "round1/c", "round1/c");
    scratch.judge(&["bundle", "round1/c"]).exits(0).prints("1 sample passed").omits("warning");
    assert!(scratch.read("target/submit/c.rs").contains("round1/c"));
}

#[test]
fn a_shared_name_has_its_own_file_however_the_problem_is_called() {
    let scratch = workspace(&["round1/a", "round2/a", "round3/round3", "round4/round3"]);
    add_sample(&scratch, "a", "round2/a");
    for (folder, name) in [("", "round2"), ("round2", ".")] {
        let ran = judge_in(&scratch, folder, &["bundle", name]).exits(0);
        ran.prints("1 sample passed").says("warning: round2/a uses ");
    }
    // Its own samples come first, by every name.
    add_sample(&scratch, "round1/a", "round1/a");
    for name in ["round1", "round3", "round4"] {
        scratch.judge(&["bundle", name]).exits(0).omits("warning");
    }
    for problem in ["round1/a", "round2/a", "round3/round3", "round4/round3"] {
        assert!(scratch.read(&format!("target/submit/{problem}.rs")).contains(problem));
    }
    for short in ["target/submit/a.rs", "target/submit/round3.rs"] {
        assert!(!scratch.path().join(short).exists());
    }

    scratch.write("target/submit/round2/a.rs", "old");
    scratch.judge(&["test", "round2"]).exits(0).says("judge bundle round2/a`");
}
