//! Runs the validators of `validators.cpp` backwards, and checks each made input again in Rust.

use crate::validator::plan::{End, Plan};
use crate::validator::protocol::{attempt, passes_exactly};
use crate::validator::*;
use itertools::Itertools;
use std::collections::HashSet;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::{env, fs};
use tempfile::TempDir;

/// How many tiny inputs each validator makes.
const TINY: u64 = 6;
const MOST_READ_AGAIN: usize = 50_000;

/// The compiled validators.
struct Validators(TempDir);

type Lines = Vec<Vec<usize>>;

impl Validators {
    /// Gives `None` if there is no g++.
    fn compile() -> Option<Self> {
        if Command::new("g++").arg("--version").output().is_err() {
            let is_required = env::var_os("JUDGE_TEST_ALL_LANGUAGES").is_some();
            assert!(!is_required, "g++ is missing");
            // Not with `eprintln!`, which the harness hides when a test passes.
            let _ = writeln!(io::stderr(), "skipped: a test that needs g++");
            return None;
        }
        let folder = TempDir::new().unwrap();
        for (name, text) in HEADERS {
            fs::write(folder.path().join(name), text).unwrap();
        }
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

    fn run<'a>(&'a self, name: &'a str) -> Box<Run<'a>> {
        Box::new(move |arguments, input| {
            let mut command = Command::new(self.0.path().join("validators.exe"));
            command.args(arguments).env("VALIDATOR", name).stderr(Stdio::null());
            let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            child.stdin.take().unwrap().write_all(input)?;
            Ok(Some(child.wait_with_output()?.stdout))
        })
    }

    /// The fixed set, and then some tiny inputs. The validator also reads the shorter ones forwards.
    fn made(&self, name: &str, examples: &[&str]) -> Vec<Made> {
        let (run, examples) =
            (self.run(name), Vec::from_iter(examples.iter().map(|&it| it.into())));
        let survey = survey(&run, &examples).unwrap().unwrap_or_else(|| panic!("no plan: {name}"));
        let full = (1..=FULL_SEEDS).map(|seed| (seed, Scale::Full));
        let wanted = full.chain((1..=TINY).map(|seed| (seed, Scale::Narrow(4))));
        let made = |(seed, scale)| make(&run, &survey, seed, scale).unwrap();
        assert_eq!(made((1, Scale::Narrow(9))), made((1, Scale::Narrow(9))));
        let all = Vec::from_iter(wanted.filter_map(made));
        for made in all.iter().filter(|made| made.input.len() < MOST_READ_AGAIN) {
            assert!(passes_exactly(&run, &made.input).unwrap(), "{name}: {}", made.how);
        }
        all
    }

    fn texts(&self, name: &str, examples: &[&str]) -> Vec<String> {
        let text = |made: Made| String::from_utf8(made.input).unwrap();
        self.made(name, examples).into_iter().map(text).collect()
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
    looking_ahead_is_checked(&validators);
    saved_files_are_read_forwards(&validators);
}

fn pairs_keep_their_order(validators: &Validators) {
    let graphs = validators.reaching("no_loops", &[500, 3000]);
    for input in &graphs {
        assert_eq!(input.len(), input[0][1] + 1);
        assert!(input[1..].iter().all(|edge| edge[0] != edge[1]));
    }
    assert!(graphs.iter().any(|input| input.len() > 3000 && input[1..].iter().all_equal()));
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
    let trees = validators.reaching("tree", &[1000]);
    let has = |edge: fn(usize) -> [usize; 2]| {
        trees.iter().any(|tree| tree[1..] == Vec::from_iter((1..1000).map(edge)))
    };
    assert!(has(|i| [i, i + 1]) && has(|i| [i + 1, i]) && has(|i| [1000 - i, 1001 - i]), "paths");
    assert!(has(|i| [i + 1, 1]) && has(|i| [1000, 1000 - i]), "stars");
    for input in trees {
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
    let lists = validators.reaching("distinct", &[2000]);
    assert!(lists.iter().all(|input| input[1].iter().unique().count() == input[0][0]));
    let peak_first = Vec::from_iter([2000].into_iter().chain(1..2000));
    let valley = Vec::from_iter((1..2000).step_by(2).rev().chain((2..=2000).step_by(2)));
    for shape in [peak_first, valley] {
        assert!(lists.iter().any(|input| input[1] == shape), "{:?}", &shape[..3]);
    }

    let lists = validators.reaching("sorted_values", &[2000]);
    assert!(lists.iter().all(|input| input[1].is_sorted_by(|a, b| a < b)));
    let tiny = &lists[lists.len() - TINY as usize..];
    assert!(tiny.iter().all(|input| input[0][0] <= 5));
    assert!(tiny.iter().any(|input| input[1][0] <= 5));
    assert!(tiny.iter().any(|input| input[1].last() > Some(&1_000_000)));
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
    let chessboard = format!("40 70\n{}\n{}\n", "#.".repeat(35), ".#".repeat(35));
    assert!(texts.iter().any(|text| text.starts_with(&chessboard)));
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
    for name in ["impossible", "glued_tokens", "greedy_pattern", "throws"] {
        let mut plan = Plan::new(1);
        attempt(&validators.run(name), "", &mut plan, 1 << 30).unwrap();
        assert!(matches!(plan.outcome.end, End::Refused | End::Unknown), "{name}");
        assert!(!plan.sites.is_empty(), "{name} has no trace");
    }
}

fn looking_ahead_is_checked(validators: &Validators) {
    let texts = validators.texts("rare_calls", &[]);
    assert!(texts.iter().any(|text| text.len() > 100));
    for text in &texts {
        assert_eq!(text.split_whitespace().count(), 1 + text[..2].trim().parse::<usize>().unwrap());
    }
}

fn saved_files_are_read_forwards(validators: &Validators) {
    let read = |name, text: &str| check(&validators.run(name), text.as_bytes()).unwrap();
    for text in ["3\n1 2\n2 3\n", "3\r\n1 2 \r\n2 3", "\n 3\n\n1\t 2\n2 3\n\n\n"] {
        assert_eq!(read("tree", text), Validity::Valid, "{text:?}");
    }
    assert_eq!(read("empty_line", "1\r\n\r\n2 \r\n"), Validity::Valid);
    for (name, text, message) in [
        ("tree", "3\n\n1 2\n2 1\n", "line 4: a cycle"),
        ("tree", "3\n1 2\n2 4\n", "line 3: v is '4', which is not from 1 to 3"),
        ("tree", "3\n1 2\n", "line 2: expected an integer, but the input ends"),
        ("tree", "2\n1 2 7\n", "line 2: expected the end of the line, found ' 7'"),
        ("tree", "1\n1\n", "line 2: expected the end of the input, found '1'"),
        ("tree", "1.0\n", "line 1: expected an integer, found '1.0'"),
        ("tree", "", "expected an integer, but the input ends"),
        ("grid", "1 2\n.x\n", "line 2: the value is '.x', which does not match [.#]+"),
        ("empty_line", "1\n\n10\n", "line 3: count is '10', which is not from 1 to 9"),
    ] {
        assert_eq!(read(name, text), Validity::Refused(message.into()));
    }
    assert_eq!(read("throws", "word\n"), Validity::Unknown);
}
