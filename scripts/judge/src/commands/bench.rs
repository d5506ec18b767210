//! `bench`: times whole processes. They take turns, so the machine's noise affects all equally.

use super::selection::{chosen, each, only_one};
use crate::problem::{Generators, Method, Problem, GENERATE, TEXTBOOK};
use crate::program::{Ending, Limits, Program, Role};
use crate::status::{Failure, Status};
use crate::terminal::{note, say, shown, size};
use crate::toolchain::Compiler;
use crate::verdict::{Judgement, Referee, Solution, Verdict};
use crate::workspace::Workspace;
use crate::{cli, files};
use anyhow::{anyhow, bail, Result};
use itertools::Itertools;
use std::time::{Duration, Instant};

/// Every program runs this many rounds. Those that are quick then go on for `DURATION`.
const LEAST_ROUNDS: usize = 5;
const DURATION: Duration = Duration::from_secs(2);
const QUICK_SECONDS: f64 = 0.05;
/// The generator's largest input is the longest of this many seeds.
const SEEDS: u64 = 16;
/// The first two racers of a race.
const FLOOR: usize = 0;
const SOLVER: usize = 1;

pub fn run(workspace: &Workspace, options: &cli::Bench) -> Result<Status> {
    let needed = if options.input.is_some() { None } else { Some(GENERATE) };
    let problems = chosen(workspace, &options.problems, needed)?;
    if options.input.is_some() {
        only_one(&problems, "--input")?;
    }
    if options.against.is_some() {
        only_one(&problems, "--against")?;
    }
    let compiler = Compiler::new(workspace.root(), workspace.target_folder());
    let executable = compiler.program(include_str!("../../template/floor.rs"), "2021")?;
    let floor = Solution::foreign(Program::at("floor", Role::Tested, executable.path())?);
    Ok(each(&problems, |problem| bench(problem, options, &floor)))
}

fn bench(problem: &Problem, options: &cli::Bench, floor: &Solution) -> Result<Status> {
    let inputs = inputs(problem, options)?;
    let referee = Referee::new(problem, options.limits.overrides())?;
    let mut others = vec![Solution::own(problem, Method::Solver, Role::Tested)?];
    if problem.has(TEXTBOOK) {
        others.push(Solution::own(problem, Method::Textbook, Role::Tested)?);
    }
    if let Some(typed) = &options.against {
        others.push(Solution::foreign(problem.program_of_flag(Role::Tested, typed)?));
    }
    let solutions = [floor].into_iter().chain(&others).collect_vec();
    for (title, input) in inputs {
        note(format!("{}: timing {title}", problem.name));
        let mut racers = enter(&referee, &solutions, &input)?;
        race(&mut racers)?;
        say(format!("{}, {title} ({})", problem.name, size(input.len() as u64)))?;
        print(&racers)?;
    }
    Ok(Status::Well)
}

/// Each input to time, with a title.
fn inputs(problem: &Problem, options: &cli::Bench) -> Result<Vec<(String, Vec<u8>)>> {
    if let Some(file) = &options.input {
        return Ok(vec![(shown(file), files::read_data(file)?)]);
    }
    let size = options.max_size.unwrap_or(problem.settings()?.max_size);
    let generators = Generators::of(problem, None)?;
    let mut inputs = Vec::new();
    let (mut best_seed, mut longest) = (1, Vec::new());
    for (seed, generator) in (1..=SEEDS).zip(generators.random.iter().cycle()) {
        let input = generator.generate(seed, size)?;
        if input.len() > longest.len() {
            (best_seed, longest) = (seed, input);
        }
    }
    if !generators.random.is_empty() {
        inputs.push((format!("size {size}, seed {best_seed}"), longest));
    }
    for worst in &generators.worst {
        inputs.push((format!("size {size}, {}", worst.name()), worst.generate(1, size)?));
    }
    if inputs.is_empty() {
        // This fails, and says what to add.
        problem.companion(GENERATE)?;
    }
    Ok(inputs)
}

struct Racer<'a> {
    program: &'a Program,
    limits: Limits,
    /// The run that checked its answer and measured its memory.
    first: Judgement,
    seconds: Vec<f64>,
}

/// Runs each solution once, to see that those after the solver agree with it.
fn enter<'a>(
    referee: &Referee,
    solutions: &[&'a Solution],
    input: &[u8],
) -> Result<Vec<Racer<'a>>> {
    let mut racers = Vec::<Racer>::new();
    for (index, solution) in solutions.iter().enumerate() {
        let expected = racers.get(SOLVER).and_then(|solver| solver.first.answer());
        let limits = referee.relaxed_limits(solution);
        let first = referee.judge(solution, input, expected, limits)?;
        if index == SOLVER && matches!(first.run.ending, Ending::Failed { code: Some(2), .. }) {
            let complaint = String::from_utf8_lossy(&first.run.stderr);
            bail!("the solver refuses the input: {}", complaint.trim());
        }
        if first.verdict == Verdict::Undecided {
            return Err(first.cause().context(solution.name().to_string()));
        }
        let is_excused = solution.may_refuse() && first.verdict == Verdict::TooSlow;
        if first.verdict.failed() && !is_excused {
            return Err(first.cause().context(Failure(solution.name().into())));
        }
        racers.push(Racer { program: &solution.program, limits, first, seconds: Vec::new() });
    }
    Ok(racers)
}

fn race(racers: &mut [Racer]) -> Result<()> {
    let mut running =
        racers.iter_mut().filter(|racer| racer.first.answer().is_some()).collect_vec();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..LEAST_ROUNDS {
        round(&mut running, &mut rng)?;
    }
    running.retain(|racer| median(racer.seconds.iter().copied()) < QUICK_SECONDS);
    let start = Instant::now();
    while running.len() > 1 && start.elapsed() < DURATION {
        round(&mut running, &mut rng)?;
    }
    Ok(())
}

fn round(running: &mut [&mut Racer], rng: &mut fastrand::Rng) -> Result<()> {
    // No program always follows the same one.
    rng.shuffle(running);
    for racer in running {
        let run = racer.program.run_again(racer.limits)?;
        if !matches!(run.ending, Ending::Answered) {
            let cause = anyhow!(
                "it answered in its first run, but failed in a later one: {}",
                run.complaint()
            );
            return Err(cause.context(Failure(racer.program.name.clone())));
        }
        racer.seconds.push(run.seconds);
    }
    Ok(())
}

fn print(racers: &[Racer]) -> Result<()> {
    let width = racers.iter().map(|racer| racer.program.name.chars().count()).max().unwrap_or(0);
    say(format!("  {:width$}   median time    / floor   / solver     memory  runs", ""))?;
    for Racer { program, first, seconds, .. } in racers {
        let name = format!("{:width$}", program.name);
        if seconds.is_empty() {
            say(format!("  {name}  {}: {}", first.verdict, first.evidence.trim()))?;
            continue;
        }
        let ratio =
            |base: &Racer| median(seconds.iter().zip(&base.seconds).map(|(own, base)| own / base));
        let (floor, solver) = (ratio(&racers[FLOOR]), ratio(&racers[SOLVER]));
        let time = median(seconds.iter().copied()) * 1000.0;
        let memory = first.run.memory.map_or("-".into(), size);
        let runs = seconds.len();
        say(format!("  {name}  {time:9.2} ms  {floor:9.2}  {solver:9.2}  {memory:>9}  {runs:4}"))?;
    }
    Ok(())
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    sorted[sorted.len() / 2]
}
