//! A validator gives `test` and `stress` more inputs, and none of them blames a right program.

use crate::support::{has_tool, run, unruly, Ran, Scratch};

/// N, and then N numbers.
const VALIDATOR: &str = r#"#include "testlib.h"
#include "limits.h"
int main(int count, char **words) {
    registerValidation(count, words);
    int n = inf.readInt(1, MOST, "n");
    inf.readEoln();
    inf.readInts(n, 10000, 99999, "a");
    inf.readEoln();
    inf.readEof();
}"#;

/// A problem with no sample and no generator, whose answer is its input.
fn with_validator(validator: &str) -> Scratch {
    let scratch = Scratch::problem("validator = \"validator.cpp\"");
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    scratch.write("validator.cpp", validator);
    scratch.write("limits.h", "#define MOST 5000\n");
    scratch
        .write("testlib.h", "#ifndef _TESTLIB_H_\n#error the real one must stay hidden\n#endif\n");
    scratch
}

/// Tests a program with this `fault`, with those `references`.
fn test(scratch: &Scratch, references: &[&str], fault: &str) -> Ran {
    let manifest = scratch.read("Cargo.toml");
    let references = Vec::from_iter(references.iter().map(|fault| unruly(fault)));
    let start = manifest.split("reference =").next().unwrap();
    scratch.write("Cargo.toml", format!("{start}reference = {references:?}\n"));
    let _ = std::fs::remove_dir_all(scratch.path().join("target/failed"));
    scratch.judge(&["test", "--cases=20", "--against", &unruly(fault)])
}

/// These share one workspace, so that the validator is compiled once.
#[test]
fn a_validator_makes_large_and_tiny_inputs_and_the_references_decide_who_is_blamed() {
    if !has_tool("g++") {
        return;
    }
    let scratch = with_validator(VALIDATOR);
    let ran = test(&scratch, &["echo"], "echo").exits(0).prints("app: largest input 29.3 KB\n");
    ran.prints("app: no sample ran\n").omits("upper bounds").omits("dropped");

    // One reference proves nothing, but two do.
    let ran = test(&scratch, &["echo"], "echo-but 5000").exits(1).prints("input:\n    5000\n");
    ran.prints("Either program may be wrong")
        .prints("we built this input from the validator")
        .omits(": wrong");
    let ran = test(&scratch, &["echo", "echo"], "echo-but 5000").exits(1);
    ran.prints("echo-but 5000: wrong").prints("two references agree");
    test(&scratch, &["echo-but 5000", "echo"], "echo").exits(0).prints(" disagree, and ");

    // An input on which a reference fails is not like the judge's.
    let ran = test(&scratch, &["crash-at 5000"], "crash-at 5000").exits(0);
    ran.prints("app: dropped ").prints("no input reached the upper bounds");
    // But a later reference that fails only has no vote.
    test(&scratch, &["echo", "crash-at 5000"], "crash-at 5000").exits(1).prints("has no vote");

    // A large failure is replaced by a small one, and both can be repeated.
    let small = test(&scratch, &["echo"], "say 0").exits(1).says("fails at full size");
    assert_repeats(&scratch, small.prints("input:\n    1\n"));
    let within = ["test", "--time-limit=0.2", "--against", &unruly("spin")];
    std::fs::remove_dir_all(scratch.path().join("target/failed")).unwrap();
    let ran = scratch.judge(&within).exits(1).prints("too slow, on 29.3 KB");
    assert_repeats(&scratch, ran.prints("--sample target/failed/app.in"));

    // Only a plan with this shape fails, so only smaller counts in that plan make it short.
    let ran = test(&scratch, &["echo"], "echo-but 99999").exits(1);
    assert_repeats(&scratch, ran.prints("input:\n    1\n    99999\n").prints("n = 1"));

    // `stress` goes on after the fixed set, where only the hunt halves the one size.
    let stress =
        |fault| scratch.judge(&["stress", "app", "--cases=100", "--against", &unruly(fault)]);
    let ran = stress("crash-at 2500").exits(1).says("in the search for slower inputs");
    assert_repeats(&scratch, ran.prints("n = 2500").prints("--sample target/failed/app.in"));
    let ran =
        scratch.judge(&["stress", "app", "--cases=19", "--against", &unruly("echo")]).exits(0);
    ran.prints("more inputs").prints("target/failed/app.slowest.in");
    assert!(scratch.read("target/failed/app.slowest.in").ends_with('\n'));
}

#[test]
fn an_input_at_the_bounds_counts_even_if_the_generator_made_it_first() {
    if !has_tool("g++") {
        return;
    }
    let scratch = with_validator(
        "int main(int count, char **words) { registerValidation(count, words); \n\
         inf.readInt(1, 2); inf.readSpace(); \n\
         inf.readInt(1, 2); inf.readEoln(); inf.readEof(); }",
    );
    // Its second input is `2 2`, which is its seed and its size.
    scratch.append("Cargo.toml", &format!("generator = {:?}\n", unruly("words")));
    test(&scratch, &["echo"], "echo").exits(0).says("from the validator").omits("upper bounds");
}

fn assert_repeats(scratch: &Scratch, ran: Ran) {
    let input = scratch.read("target/failed/app.in");
    let line = ran.stdout.lines().find_map(|line| line.strip_prefix("repeat: cargo judge "));
    let words = shell_words::split(line.unwrap()).unwrap();
    run(scratch.command(&[]).args(words)).exits(1);
    assert_eq!(scratch.read("target/failed/app.in"), input);
}

#[test]
fn a_validator_that_does_not_compile_costs_one_line() {
    if !has_tool("g++") {
        return;
    }
    let scratch = with_validator("int main() { unknown_call(); }");
    scratch.write("samples/app/1.in", "1\n");
    let ran = test(&scratch, &["echo"], "echo").exits(0).prints("app: 1 passed");
    let line = ran.stdout.lines().find(|line| line.contains("no input reached the upper bounds"));
    assert!(
        line.unwrap().contains("validator.cpp does not compile")
            && line.unwrap().contains("unknown_call")
    );
}
