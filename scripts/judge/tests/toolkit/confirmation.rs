//! Every failure is confirmed in the same way, wherever its input came from.

use crate::support::{has_tool, unruly, Ran, Scratch};

/// A number of cases, and a line for each of them.
const VALIDATOR: &str = r#"#include "testlib.h"
int main(int count, char **words) {
    registerValidation(count, words);
    int cases = inf.readInt(1, 777, "t");
    inf.readEoln();
    while (cases--) {
        int n = inf.readInt(1, 3, "n");
        inf.readEoln();
        for (int a : inf.readInts(n, 1, 9, "a")) ensuref(a != 5, "five is unlucky");
        inf.readEoln();
    }
    inf.readEof();
}"#;

fn references(faults: &[&str]) -> String {
    format!("reference = {:?}\n", Vec::from_iter(faults.iter().map(|fault| unruly(fault))))
}

fn judge(scratch: &Scratch, line: &str, fault: &str) -> Ran {
    scratch.judge(&Vec::from_iter(line.split(' ').chain(["--against", &unruly(fault)])))
}

#[test]
fn references_that_disagree_are_named_on_every_path() {
    let scratch = Scratch::echo_problem(&references(&["echo-but 3", "echo"]));
    let dispute =
        format!("the references {} and {} disagree", unruly("echo-but 3"), unruly("echo"));
    for line in ["stress app --cases=3", "test --cases=3"] {
        judge(&scratch, line, "echo").exits(0).prints(&dispute).says("app.disputed.in");
        assert!(scratch.read("target/failed/app.disputed.in").contains('3'));
    }
    let line = "test --sample target/failed/app.disputed.in";
    judge(&scratch, line, "echo").exits(0).prints("  disputed  ").prints(&dispute);
    // An answer that no reference gives is still wrong.
    judge(&scratch, line, "say 4").exits(1).prints(&dispute);

    scratch.write("target/failed/app.in", "3\n");
    scratch.write("samples/app/2.in", "3\n");
    judge(&scratch, "test", "echo").exits(0).prints("app/2  disputed").prints("failure  disputed");
}

#[test]
fn bundle_asks_the_reference_and_says_if_it_has_nothing_to_compare() {
    let scratch = Scratch::problem("");
    std::fs::remove_file(scratch.path().join("samples/app/1.out")).unwrap();
    let manifest = scratch.read("Cargo.toml");
    let bundle = |keys: &str| {
        scratch.write("Cargo.toml", format!("{manifest}{keys}"));
        scratch.judge(&["bundle"])
    };
    bundle(&references(&["say 3"])).exits(1).says("fails sample 1: wrong");
    assert!(!scratch.path().join("target/submit/app.rs").exists());
    bundle(&references(&["say 1 2"])).exits(0).prints("1 sample passed");
    bundle(&references(&["say 3", "say 1 2"])).exits(0).says("disagree");
    scratch.write("broken.rs", "oops");
    for keys in ["", "reference = \"broken.rs\""] {
        bundle(keys).exits(0).prints("1 with no answer").says("no answer was compared");
    }
}

#[test]
fn the_second_reference_replaces_one_that_does_not_compile() {
    if !has_tool("g++") {
        return;
    }
    let scratch =
        Scratch::echo_problem(&format!("reference = [\"first.cpp\", {:?}]", unruly("echo")));
    scratch.write("first.cpp", "oops");
    let ran = judge(&scratch, "stress app --cases=3", "echo-but 3").exits(1);
    ran.says("first.cpp does not compile").says("takes its place").omits("two references");
}

/// These share one workspace, so that the validator is compiled once.
#[test]
fn the_validator_decides_which_inputs_may_blame_a_program() {
    if !has_tool("g++") {
        return;
    }
    let scratch =
        Scratch::problem(&format!("validator = \"validator.cpp\"\n{}", references(&["echo"])));
    scratch.write("validator.cpp", VALIDATOR);
    for file in ["samples/app/1.in", "samples/app/1.out"] {
        scratch.write(file, "1\n1\n2\n");
    }
    let own = |input: &str| {
        scratch.write("own.in", input);
        judge(&scratch, "test --sample own.in", "say 0")
    };
    own("1\r\n1 \r\n4").exits(1).prints("wrong").omits("not checked");
    own("1\n1\n5\n").exits(2).says("five is unlucky").omits("wrong");
    // An invalid sample does not hide the failure on a valid one.
    scratch.write("samples/app/0.in", "1\n1\n5\n");
    judge(&scratch, "test", "say 0").exits(1).says("app/0 is not a valid").prints("app/1  wrong");
    std::fs::remove_file(scratch.path().join("samples/app/0.in")).unwrap();
    scratch.write("target/failed/app.in", "1\n1\n5\n");
    judge(&scratch, "test --cases=1", "echo-but 5").exits(0).says("left out").says("unlucky");

    // Many cases excuse a broken limit, but not a wrong answer.
    let ran = judge(&scratch, "test --cases=8 --memory-limit=16", "grow-at 777").exits(0);
    ran.says("an input of 777 cases").prints("searches for slower inputs");
    judge(&scratch, "test --cases=8", "crash-at 777").exits(1).prints("may be gentler");

    // A checker that fails only on the tested output hides nothing.
    std::fs::remove_dir_all(scratch.path().join("target/failed")).unwrap();
    scratch.append("Cargo.toml", &format!("checker = {:?}\n", unruly("fragile-checker")));
    let ran = judge(&scratch, "test --cases=8", "echo-but 777").exits(2);
    ran.prints("there is no verdict, because the checker itself failed")
        .prints("input:\n    777\n");
}

#[test]
fn a_validator_that_cannot_run_checks_no_input_and_makes_none() {
    let scratch = Scratch::problem("validator = \"broken.rs\"");
    scratch.write("broken.rs", "oops");
    judge(&scratch, "test", "say 0").exits(1).prints("the input was not checked");
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    judge(&scratch, "test", "say 0").exits(2).says("nothing ran").says("does not compile");
}

#[test]
fn an_overflow_that_the_reference_shares_is_a_warning() {
    let scratch = Scratch::echo_problem(&format!("generated-tests = 3\n{}", references(&["echo"])));
    scratch.write(
        "src/main.rs",
        "fn main() {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            std::hint::black_box(251 + input.len() as u8);
            print!(\"{input}\");
        }",
    );
    let ran = scratch.judge(&["test"]).exits(0).says("attempt to add with overflow, at src");
    ran.says("main.rs:3:").says("app.overflow.in");
}
