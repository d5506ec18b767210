//! Runs the validators of `validators.cpp` backwards, and checks each made input again in Rust.

use super::*;
use std::collections::HashSet;
use std::io::{Seek, Write};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

/// The compiled validators.
struct Validators(TempDir);

type Lines = Vec<Vec<usize>>;

impl Validators {
    /// Gives `None` if there is no g++.
    fn compile() -> Option<Self> {
        if Command::new("g++").arg("--version").output().is_err() {
            let is_required = env::var_os("JUDGE_TEST_ALL_LANGUAGES").is_some();
            assert!(!is_required, "g++ is missing");
            eprintln!("skipped, because g++ is missing");
            return None;
        }
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("testlib.h"), HEADER).unwrap();
        let source = include_str!("validators.cpp");
        fs::write(folder.path().join("validators.cpp"), source).unwrap();
        let status = Command::new("g++")
            .args(["-std=gnu++17", OPTIMISATION, "-Wall", "-Wextra", "-Werror"])
            .args(["validators.cpp", "-o", "validators.exe"])
            .current_dir(folder.path())
            .status();
        assert!(status.unwrap().success());
        Some(Self(folder))
    }

    fn make(&self, name: &str, examples: &[&str], seed: u64, scale: Scale) -> Option<Made> {
        let run = |arguments: &[String], input: &[u8]| {
            let mut file = tempfile::tempfile()?;
            file.write_all(input)?;
            file.rewind()?;
            let mut command = Command::new(self.0.path().join("validators.exe"));
            command.args(arguments).env("VALIDATOR", name).stdin(file);
            Ok(Some(command.output()?.stdout))
        };
        let examples: Vec<_> = examples.iter().map(|&text| text.into()).collect();
        make(&run, &examples, seed, scale).unwrap()
    }

    /// The text of every full input, and then of as many tiny ones.
    fn texts(&self, name: &str, examples: &[&str]) -> Vec<String> {
        let mut texts = Vec::new();
        for scale in [Scale::Full, Scale::Narrow(4)] {
            for seed in 1..=FULL_SEEDS {
                let made = self.make(name, examples, seed, scale);
                let made = made.unwrap_or_else(|| panic!("no input: {name} {seed} {scale:?}"));
                texts.push(String::from_utf8(made.input).unwrap());
            }
        }
        texts
    }

    fn numbers(&self, name: &str) -> Vec<Lines> {
        let row = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
        let rows = |text: &String| text.lines().map(row).collect();
        self.texts(name, &[]).iter().map(rows).collect()
    }

    /// As `numbers`, for a validator whose largest inputs start with the line `bounds`.
    fn reaching(&self, name: &str, bounds: &[usize]) -> Vec<Lines> {
        let inputs = self.numbers(name);
        let largest: HashSet<_> = inputs.iter().filter(|input| input[0] == bounds).collect();
        assert!(largest.len() >= 3, "{name}: {} at the bounds", largest.len());
        inputs
    }
}

/// One test has all the checks, because compiling takes longer than they do.
#[test]
fn validators_run_backwards() {
    let Some(validators) = Validators::compile() else {
        return;
    };
    pairs_keep_their_order(&validators);
    graphs_have_no_cycle(&validators);
    values_are_distinct_or_sorted(&validators);
    cases_share_a_sum(&validators);
    rows_have_the_given_length(&validators);
    examples_supply_lines(&validators);
    patterns_and_reals_are_exact(&validators);
    doubtful_inputs_are_not_made(&validators);
    bounds_are_reported_honestly(&validators);
    narrow_inputs_are_small_and_repeatable(&validators);
}

fn pairs_keep_their_order(validators: &Validators) {
    for input in validators.reaching("no_loops", &[500, 3000]) {
        assert_eq!(input.len(), input[0][1] + 1);
        assert!(input[1..].iter().all(|edge| edge[0] != edge[1]));
    }
    for input in validators.reaching("ordered_pairs", &[500, 3000]) {
        let n = input[0][0];
        assert!(input[1..].iter().all(|e| e[0] < e[1] && e[1] <= n));
    }
}

fn graphs_have_no_cycle(validators: &Validators) {
    for input in validators.reaching("no_cycle", &[500, 3000]) {
        let mut edges = input[1..].to_vec();
        while !edges.is_empty() {
            let heads: HashSet<_> = edges.iter().map(|edge| edge[1]).collect();
            let before = edges.len();
            edges.retain(|edge| heads.contains(&edge[0]));
            assert!(edges.len() < before, "a cycle");
        }
    }
    for input in validators.reaching("tree", &[1000]) {
        assert_eq!(input.len(), input[0][0]);
        let mut component: Vec<_> = (0..=input.len()).collect();
        for edge in &input[1..] {
            let (old, new) = (component[edge[0]], component[edge[1]]);
            assert_ne!(old, new, "a cycle");
            for label in component.iter_mut().filter(|label| **label == old) {
                *label = new;
            }
        }
    }
}

fn values_are_distinct_or_sorted(validators: &Validators) {
    for input in validators.reaching("distinct", &[2000]) {
        assert_eq!(input[1].iter().collect::<HashSet<_>>().len(), input[0][0]);
    }
    for input in validators.reaching("sorted_values", &[2000]) {
        assert!(input[1].is_sorted_by(|a, b| a < b));
    }
}

fn cases_share_a_sum(validators: &Validators) {
    let inputs = validators.numbers("sum_over_cases");
    for input in &inputs {
        assert_eq!(input.len(), 1 + 2 * input[0][0]);
        assert!(input[2..].iter().step_by(2).map(Vec::len).sum::<usize>() <= 5000);
    }
    assert!(inputs.iter().any(|input| input[1] == [5000]), "no long case");
    assert!(inputs.iter().any(|input| input[0][0] > 500), "few cases");
}

fn rows_have_the_given_length(validators: &Validators) {
    let texts = validators.texts("grid", &[]);
    for text in &texts {
        let (head, rows) = text.split_once('\n').unwrap();
        for row in rows.lines() {
            assert_eq!(head, format!("{} {}", rows.lines().count(), row.len()));
            assert_eq!(row.trim_matches(['.', '#']), "");
        }
    }
    assert!(texts[0].starts_with("40 70\n"));
}

fn examples_supply_lines(validators: &Validators) {
    let texts = validators.texts("commands", &["2\r\npush 10\r\npop\r\n"]);
    let lines = texts.iter().flat_map(|text| text.lines().skip(1));
    assert_eq!(lines.collect::<HashSet<_>>(), ["push 10", "pop"].into());
    assert!(texts[0].starts_with("1000\n"));

    let texts = validators.texts("closing_line", &["word\nEND\n"]);
    for text in &texts {
        assert_eq!(text.find("END\n"), Some(text.len() - 4));
    }
    assert!(texts.iter().any(|text| text.lines().count() > 1000));
}

fn patterns_and_reals_are_exact(validators: &Validators) {
    let texts = validators.texts("until_eof", &[]);
    for line in texts.iter().flat_map(|text| text.lines()) {
        let (real, word) = line.split_once(' ').unwrap();
        assert!((-1.5..=2.25).contains(&real.parse::<f64>().unwrap()));
        assert!(real.find('.') == Some(real.len() - 3) && real != "-0.00");
        let (letters, rest) = word.split_once('.').unwrap();
        assert!(letters.len() == 2 && letters.trim_matches(['A', 'B', 'C']).is_empty());
        let rest = rest.strip_prefix(char::is_numeric).unwrap_or(rest);
        assert!(rest == "x" || rest == "yz", "{line}");
    }
    assert!(texts.iter().any(|text| text.lines().count() > 1000));
}

fn doubtful_inputs_are_not_made(validators: &Validators) {
    for name in ["impossible", "glued_tokens", "greedy_pattern", "global_state"] {
        assert_eq!(validators.make(name, &[], 1, Scale::Full), None, "{name}");
    }
}

fn bounds_are_reported_honestly(validators: &Validators) {
    let made = |name| validators.make(name, &[], 1, Scale::Full).unwrap();
    assert!(made("tree").is_at_bounds);
    assert!(made("sum_over_cases").is_at_bounds);
    assert!(!made("out_of_reach").is_at_bounds);
}

fn narrow_inputs_are_small_and_repeatable(validators: &Validators) {
    let made = |seed| validators.make("sorted_values", &[], seed, Scale::Narrow(4));
    assert_eq!(made(7), made(7));
    let inputs = validators.numbers("sorted_values");
    let tiny = &inputs[FULL_SEEDS as usize..];
    assert!(tiny.iter().all(|input| input[0][0] <= 5));
    assert!(tiny.iter().any(|input| input[1][0] <= 5));
    assert!(tiny.iter().any(|input| input[1].last() > Some(&1_000_000)));
}

#[test]
fn a_stopped_or_cut_run_gives_no_input() {
    assert_eq!(make(&|_, _| Ok(None), &[], 1, Scale::Full).unwrap(), None);
    let cut = |arguments: &[String], _: &[u8]| {
        let is_search = arguments[0] == "search";
        let output = if is_search { "full 1 0 5\n" } else { "BEGIN\n1 2" };
        Ok(Some(output.into()))
    };
    assert_eq!(make(&cut, &[], 1, Scale::Full).unwrap(), None);
}

#[test]
fn a_long_example_keeps_its_last_line() {
    let packed = pack(&[format!("{}0 0\n\n", "1\n".repeat(500)).into(), "a".into()]);
    let expected = format!("{}0 0\n\0a\n\0", "1\n".repeat(MOST_LINES));
    assert_eq!(packed, expected.as_bytes());
}
