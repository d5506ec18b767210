//! Checks a problem's lesson, `crates/PROBLEM/README.md`, against the real programs.

use crate::{root, run, Ran, Solve};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A wrong solution. It turns an input into the numbers that it would print.
pub type Mistake = fn(&str) -> Vec<i64>;

fn folder(problem: &str) -> PathBuf {
    root().join("crates").join(problem)
}

/// Reads a text file. Git on Windows may have given it CRLF line ends.
fn read(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    text.replace("\r\n", "\n")
}

/// The whole text of the lesson.
pub fn text(problem: &str) -> String {
    read(&folder(problem).join("README.md"))
}

/// Checks that each command in a `console` block prints exactly the lines below it.
///
/// `examples` has the function behind each example, by the end of its name, such as `textbook`.
/// The lesson must run them all. We call those functions directly, because starting Cargo or
/// building the toolkit would make the test slow.
pub fn check_commands(problem: &str, executable: &str, examples: &[(&str, Solve)]) {
    let manifest = read(&folder(problem).join("Cargo.toml"));
    let mut not_run = examples.iter().map(|example| example.0).collect_vec();
    let mut run_example = |name: &str, file: &str| {
        assert!(manifest.contains(&format!("name = \"{name}\"")), "no example is called {name}");
        let found = examples.iter().find(|(ending, _)| name == format!("{problem}-{ending}"));
        let (ending, solve) = found.unwrap_or_else(|| panic!("the test does not know {name}"));
        not_run.retain(|other| other != ending);
        quiet_output(Ran::locally(*solve, read(&root().join(file)).as_bytes()))
    };

    for (command, shown) in commands(&text(problem)) {
        let printed = match command.split(' ').collect_vec()[..] {
            ["cat", file] => read(&root().join(file)),
            ["cargo", "run", "-q", "-p", package, "--", file] if package == problem => {
                quiet_output(run(Command::new(executable).arg(file).current_dir(root())))
            }
            ["cargo", "run", "-q", "--example", name, "--", file] => run_example(name, file),
            ["cargo", "judge", "explain", package, file] => {
                run_example(&format!("{package}-explain"), file)
            }
            _ => panic!("the test cannot run `{command}`"),
        };
        assert_eq!(printed, shown, "`{command}`");
    }
    assert!(not_run.is_empty(), "the lesson never runs {not_run:?}");
}

/// Each command in the `console` blocks of `lesson`, with the output that is shown for it.
fn commands(lesson: &str) -> Vec<(&str, String)> {
    let mut commands: Vec<(&str, String)> = Vec::new();
    for block in lesson.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => commands.push((command, String::new())),
                None => commands.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    commands
}

/// The standard output of a run that must succeed without a warning.
fn quiet_output(ran: Ran) -> String {
    assert_eq!(ran.stderr, "");
    ran.exits(0).stdout
}

/// Checks that each link leads to a file that exists.
pub fn check_links(problem: &str) {
    let lesson = text(problem);
    let links = lesson.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    let (found, missing): (Vec<_>, Vec<_>) =
        links.partition(|link| folder(problem).join(link).is_file());
    assert!(!found.is_empty() && missing.is_empty(), "broken links: {missing:?}");
}

/// Checks the table of common mistakes: each sample catches its mistake, with the answers shown.
///
/// `mistakes` has one entry for each row: some words from the row, and the wrong solution.
pub fn check_mistakes(problem: &str, mistakes: &[(&str, Mistake)]) {
    let lesson = text(problem);
    let table = lesson.lines().skip_while(|line| !line.starts_with("| mistake |"));
    let rows = table.skip(2).take_while(|line| line.starts_with('|'));
    for (row, (words, mistake)) in rows.zip_eq(mistakes) {
        let (description, rest) = row.split_once(" | [`").unwrap();
        assert!(description.contains(words), "no {words:?} in {description:?}");
        let (name, _) = rest.split_once('`').unwrap();
        let sample = format!("../../samples/{problem}/{name}");
        let [input, answer] =
            ["in", "out"].map(|ending| read(&folder(problem).join(format!("{sample}.{ending}"))));
        let (right, wrong) = (answer.lines().join(" "), mistake(&input).iter().join(" "));
        assert_ne!(right, wrong, "{name} does not catch {description:?}");
        assert_eq!(rest, format!("{name}`]({sample}.in) | `{right}` | `{wrong}` |"));
    }
}
