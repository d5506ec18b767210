//! `bench`: times whole processes in turns, so that the machine's noise falls on all alike.

use super::{chosen, each, only_one, Failure, Status};
use crate::problem::{Limits, Problem, GENERATE, TEXTBOOK, WORST};
use crate::program::{Ending, Program};
use crate::terminal::{shown, size};
use crate::toolchain::{output, rustc, EXECUTABLE, JUDGE_FLAGS};
use crate::verdict::{judge, Judged, Verdict};
use crate::workspace::Workspace;
use crate::{cli, samples};
use anstream::{eprintln, println};
use anyhow::{anyhow, ensure, Result};
use itertools::Itertools;
use std::time::{Duration, Instant};

/// Every program runs this many rounds. Those that are quick then go on for `DURATION`.
const LEAST_ROUNDS: usize = 5;
const DURATION: Duration = Duration::from_secs(2);
const QUICK_SECONDS: f64 = 0.05;
/// The generator's largest input is the longest of this many seeds.
const SEEDS: u64 = 16;

pub fn run(workspace: &Workspace, options: &cli::Bench) -> Result<Status> {
    let problems =
        chosen(workspace, &options.problems, options.input.is_none().then_some(GENERATE))?;
    if options.input.is_some() || options.against.is_some() {
        only_one(&problems, if options.input.is_some() { "--input" } else { "--against" })?;
    }
    let own = options.against.as_deref().map(Program::typed).transpose()?;
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("Main.rs"), include_str!("../../template/floor.rs"))?;
    output(rustc().current_dir(&folder).args(["--edition", "2021"]).args(JUDGE_FLAGS))?;
    let floor = Program::at("floor", folder.path().join(EXECUTABLE))?;

    Ok(each(&problems, |problem| {
        let (inputs, limits) = (inputs(problem, options)?, problem.limits()?.relaxed());
        let solver = problem.program(false)?;
        let textbook =
            problem.companion(TEXTBOOK).ok().map(|_| problem.program(true)).transpose()?;
        let rivals = textbook.iter().chain(&own).collect_vec();
        for (title, input) in inputs {
            eprintln!("{}: timing {title}", problem.name);
            let entries = enter(&input, &floor, &solver, &rivals, limits)?;
            print(
                &format!("{}, {title} ({})", problem.name, size(input.len() as u64)),
                &race(entries, limits)?,
            );
        }
        Ok(Status::Well)
    }))
}

/// Each input to time, with a title.
fn inputs(problem: &Problem, options: &cli::Bench) -> Result<Vec<(String, String)>> {
    if let Some(file) = &options.input {
        return Ok(vec![(shown(file), samples::read_text(file)?)]);
    }
    let size = options.max_size.unwrap_or(problem.limits()?.max_size);
    let generator = Program::at("generator", problem.build(GENERATE)?)?;
    let generated = (1..=SEEDS).map(|seed| anyhow::Ok((seed, generator.generate(seed, size)?)));
    let longest = generated
        .process_results(|inputs| inputs.min_by_key(|(_, input)| std::cmp::Reverse(input.len())))?;
    let mut inputs =
        Vec::from_iter(longest.map(|(seed, input)| (format!("size {size}, seed {seed}"), input)));
    if problem.companion(WORST).is_ok() {
        let worst = Program::at("generator of the worst case", problem.build(WORST)?)?;
        inputs.push((format!("size {size}, the worst case known"), worst.generate(1, size)?));
    }
    Ok(inputs)
}

struct Entry<'a> {
    program: &'a Program,
    /// The run that checked its answer and measured its memory.
    first: Judged,
    seconds: Vec<f64>,
}

/// Runs each program once, to see that the answers agree. The floor comes first, then the solver.
fn enter<'a>(
    input: &str,
    floor: &'a Program,
    solver: &'a Program,
    rivals: &[&'a Program],
    limits: Limits,
) -> Result<Vec<Entry<'a>>> {
    let mut entries = Vec::<Entry>::new();
    for &program in [floor, solver].iter().chain(rivals) {
        let expected = entries.get(1).map(|solver| solver.first.run.stdout.as_str());
        let first = judge(program.run(input, limits.time_limit)?, expected, program, limits);
        let refused =
            entries.len() == 1 && matches!(first.run.ending, Ending::Failed { code: Some(2), .. });
        ensure!(!refused, "the solver refuses the input: {}", first.run.stderr.trim());
        if first.verdict.failed() && !(program.is_textbook && first.verdict == Verdict::TooSlow) {
            return Err(first.cause().context(Failure(program.name.clone())));
        }
        entries.push(Entry { program, first, seconds: Vec::new() });
    }
    Ok(entries)
}

fn race(mut entries: Vec<Entry>, limits: Limits) -> Result<Vec<Entry>> {
    let mut running = entries
        .iter_mut()
        .filter(|entry| matches!(entry.first.run.ending, Ending::Answered))
        .collect_vec();
    let mut rng = fastrand::Rng::with_seed(1);
    (0..LEAST_ROUNDS).try_for_each(|_| round(&mut running, &mut rng, limits))?;
    running.retain(|entry| median(entry.seconds.iter().copied()) < QUICK_SECONDS);
    let start = Instant::now();
    while running.len() > 1 && start.elapsed() < DURATION {
        round(&mut running, &mut rng, limits)?;
    }
    Ok(entries)
}

fn round(running: &mut [&mut Entry], rng: &mut fastrand::Rng, limits: Limits) -> Result<()> {
    // No program always follows the same one.
    rng.shuffle(running);
    for entry in running {
        let run = entry.program.run_again(limits.time_limit)?;
        if !matches!(run.ending, Ending::Answered) {
            return Err(anyhow!("it answered once, and then did not")
                .context(Failure(entry.program.name.clone())));
        }
        entry.seconds.push(run.seconds);
    }
    Ok(())
}

fn print(title: &str, entries: &[Entry]) {
    let width = entries.iter().map(|entry| entry.program.name.chars().count()).max().unwrap_or(0);
    println!("{title}");
    println!("  {:width$}   median time    / floor   / solver     memory  runs", "");
    for Entry { program, first, seconds } in entries {
        if seconds.is_empty() {
            println!("  {:width$}  {}: {}", program.name, first.verdict, first.details.trim());
            continue;
        }
        let ratio =
            |base: &Entry| median(seconds.iter().zip(&base.seconds).map(|(own, base)| own / base));
        let (time, memory) =
            (median(seconds.iter().copied()) * 1000.0, first.run.memory.map_or("-".into(), size));
        let (name, runs, [floor, solver]) =
            (&program.name, seconds.len(), [&entries[0], &entries[1]].map(ratio));
        println!(
            "  {name:width$}  {time:9.2} ms  {floor:9.2}  {solver:9.2}  {memory:>9}  {runs:4}"
        );
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    sorted[sorted.len() / 2]
}
