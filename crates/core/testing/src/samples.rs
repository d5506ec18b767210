//! Runs a problem on its files in `samples/`.

use crate::{feed, root, Ran, Solve};
use std::fs;
use std::process::Command;

/// Checks that the solver's `executable` and the `textbook` version pass every sample of `problem`.
pub fn check(problem: &str, executable: &str, textbook: Solve) {
    check_solver(problem, |input| feed(&mut Command::new(executable), input));
    check_textbook(problem, |input| Ran::locally(textbook, input));
}

/// Checks that `run` answers every sample of `problem`.
pub fn check_solver(problem: &str, run: impl Fn(&[u8]) -> Ran) {
    assert_eq!(too_large(problem, run), [""; 0]);
}

/// Like `check_solver`, but `run` may refuse a large sample that a person has saved.
/// It must answer the statement's own samples, which have numbers for names.
pub fn check_textbook(problem: &str, run: impl Fn(&[u8]) -> Ran) {
    let refused = too_large(problem, run);
    assert!(refused.iter().all(|name| name.parse::<u32>().is_err()), "too large: {refused:?}");
}

/// The names of the samples that `run` calls too large. It must pass the others, at least four.
fn too_large(problem: &str, run: impl Fn(&[u8]) -> Ran) -> Vec<String> {
    let folder = root().join("samples").join(problem);
    let (mut refused, mut passed) = (Vec::new(), 0);
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let is_input = file.extension().is_some_and(|ending| ending == "in");
        let (true, Ok(expected)) = (is_input, fs::read_to_string(file.with_extension("out")))
        else {
            continue;
        };
        let ran = run(&fs::read(&file).unwrap());
        if ran.stderr.contains("too large") {
            refused.push(file.file_stem().unwrap().to_string_lossy().into_owned());
            continue;
        }
        let is_right = ran.stdout.lines().eq(expected.lines()) && ran.stderr.is_empty();
        assert!(is_right && ran.code == Some(0), "{file:?}: {ran:?}");
        passed += 1;
    }
    assert!(passed >= 4, "too large: {refused:?}");
    refused
}
