//! Runs a problem on its files in `samples/`.

use crate::{feed, root, Ran, Solve};
use std::fs;
use std::process::Command;

/// Checks that the solver's `executable` and the `textbook` version pass every sample of `problem`.
pub fn check(problem: &str, executable: &str, textbook: Solve) {
    let folder = root().join("samples").join(problem);
    let mut checked = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let is_input = file.extension().is_some_and(|ending| ending == "in");
        let (true, Ok(expected)) = (is_input, fs::read_to_string(file.with_extension("out")))
        else {
            continue;
        };
        let input = fs::read(&file).unwrap();
        let mut runs = vec![feed(&mut Command::new(executable), &input)];
        let plain = Ran::locally(textbook, &input);
        if !plain.stderr.contains("too large") {
            runs.push(plain);
        }
        for ran in runs {
            let is_right = ran.stdout.lines().eq(expected.lines()) && ran.stderr.is_empty();
            assert!(is_right && ran.code == Some(0), "{file:?}: {ran:?}");
        }
        checked += 1;
    }
    assert!(checked >= 4);
}
