//! `test`: gives a program a verdict on each sample, and then on generated inputs.

use super::selection::{chosen, each};
use crate::cli;
use crate::problem::samples::{self, Sample};
use crate::problem::{Problem, GENERATE, TEXTBOOK, USUAL_TESTS};
use crate::program::Role;
use crate::search::{Request, Search};
use crate::status::Status;
use crate::terminal::{clipped, counted, note, say, shown, size, toolkit};
use crate::verdict::{Cast, Named, Referee, Tally};
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::cell::Cell;
use std::path::Path;

pub fn run(workspace: &Workspace, options: &cli::Test) -> Result<Status> {
    let problems = chosen(workspace, &options.problems, options.textbook.then_some(TEXTBOOK))?;
    let empty = Cell::new(0);
    let status = each(&problems, |problem| {
        let Some(status) = test(problem, options)? else {
            let (name, folder) = (&problem.name, shown(&samples::folder(problem)));
            note(format!(
                "{name}: no samples, so nothing ran. Put NAME.in and NAME.out in {folder}"
            ));
            empty.set(empty.get() + 1);
            // A problem that was not named is only skipped, unless that happens to all of them.
            let is_skipped = options.problems.is_empty() && empty.get() < problems.len();
            return Ok(if is_skipped { Status::Well } else { Status::Error });
        };
        Ok(status)
    });
    Ok(status)
}

/// `None` if there was no input to run.
fn test(problem: &Problem, options: &cli::Test) -> Result<Option<Status>> {
    let mut referee = Referee::new(problem, options.limits.overrides())?;
    referee.is_debugging = options.sample.is_some();
    let samples = chosen_samples(&referee, options)?;
    let named =
        Named { against: options.against.as_deref(), reference: None, textbook: options.textbook };
    let cast = Cast::new(&referee, named)?;
    let warnings = cast.tested.bundle().and_then(|bundle| bundle.rustc_warnings());
    warnings.into_iter().chain(referee.allowance(&cast.tested)?).for_each(note);

    let mut tally = judge_samples(&cast, &samples)?;
    let cases = generated_cases(&cast, options);
    let only_samples = options.sample.is_some() || options.textbook || options.cases == Some(0);
    let recalls = !only_samples && problem.failed_file().is_file();
    if tally.failed == 0 && (recalls || cases > 0) {
        if cases > 0 && !problem.has_inputs() {
            // This fails, and says what to add.
            problem.companion(GENERATE)?;
        }
        let request = Request { first_seed: 1, cases, recalls, validator_size: None };
        if let Some(finding) = Search::new(&cast, None, None)?.run(request, &mut tally)? {
            say(finding.report.trim_end())?;
            if finding.case.role != Role::Tested {
                return Ok(Some(finding.case.role.status_of_failure()));
            }
        }
    }
    if tally.runs() == 0 {
        tally.remarks.iter().for_each(|remark| note(format!("{}: {remark}", problem.name)));
        return Ok(None);
    }
    let status = summarise(&cast, tally, samples.len())?;
    if status == Status::Well {
        say_if_stale(&cast);
    }
    Ok(Some(status))
}

fn chosen_samples(referee: &Referee, options: &cli::Test) -> Result<Vec<Sample>> {
    let Some(typed) = &options.sample else { return Ok(referee.samples.clone()) };
    let name = clipped(typed);
    let has_name = |sample: &&Sample| sample.name == name || format!("{}.in", sample.name) == name;
    if let Some(sample) = referee.samples.iter().find(has_name) {
        return Ok(vec![sample.clone()]);
    }
    let names = referee.samples.iter().map(|sample| &sample.name).join(", ");
    let names = if names.is_empty() { "none".into() } else { clipped(names) };
    let (problem, file) = (&referee.problem.name, Path::new(typed));
    ensure!(
        file.is_file(),
        "there is no such file, and {problem} has no sample '{name}'. It has: {names}"
    );
    Ok(vec![Sample::at(file)])
}

/// How many generated inputs follow the samples.
fn generated_cases(cast: &Cast, options: &cli::Test) -> usize {
    let settings = &cast.referee.settings;
    match options.cases {
        Some(cases) => cases,
        None if options.sample.is_some() || options.textbook => 0,
        None if settings.validator.is_some() => settings.generated_tests.unwrap_or(USUAL_TESTS),
        // That comparison is left to `stress`, so that a test after each edit stays quick.
        None if cast.relies_on_textbook() => 0,
        None => settings.generated_tests.unwrap_or(0),
    }
}

/// Prints a row for each sample.
fn judge_samples(cast: &Cast, samples: &[Sample]) -> Result<Tally> {
    let (referee, tested) = (cast.referee, &cast.tested);
    let trusted =
        if samples.iter().all(Sample::has_answer) { None } else { cast.trust()?.solution() };
    let width = samples.iter().map(|sample| sample.name.chars().count()).max().unwrap_or(0);
    let mut advice = Vec::new();
    let tally = referee.judge_samples(
        tested,
        samples,
        trusted,
        referee.limits(tested),
        |sample, judgement| {
            let (verdict, milliseconds) = (judgement.verdict, judgement.run.seconds * 1000.0);
            let memory = judgement.run.memory.map_or("-".into(), size);
            let name = format!("{}/{:width$}", referee.problem.name, sample.name);
            let row = format!("{name}  {verdict:8}  {milliseconds:7.1} ms  {memory:>9}");
            advice.push(referee.advice(tested, verdict));
            say(format!("{row}\n{}", judgement.details()).trim_end())
        },
    )?;
    advice.concat().lines().unique().try_for_each(say)?;
    Ok(tally)
}

fn summarise(cast: &Cast, mut tally: Tally, samples: usize) -> Result<Status> {
    let (name, generated) = (&cast.referee.problem.name, tally.runs() - samples);
    let mut counts = format!("{name}: {} passed, {} failed", tally.passed, tally.failed);
    if tally.unjudged > 0 {
        counts += &format!(", {} not judged", tally.unjudged);
    }
    say(counts)?;
    if tally.failed > 0 {
        if generated == 0 {
            say(format!("{name}: only the samples ran"))?;
        }
        return Ok(Status::Failed);
    }
    if samples == 0 {
        tally.remarks.push("no sample ran".into());
    }
    let inputs = match generated {
        0 => format!("only the samples ran: {}", counted(samples, "input")),
        _ => format!("{} ({generated} generated)", counted(tally.runs(), "input")),
    };
    say(tally.summary(name, &inputs, cast.referee.limits(&cast.tested)))?;
    Ok(Status::Well)
}

/// Says if the file to submit has other code than the bundle that was tested.
fn say_if_stale(cast: &Cast) {
    let (problem, Some(bundle)) = (&cast.referee.problem, cast.tested.bundle()) else { return };
    let file = problem.submitted_file(cast.named.method());
    if file.is_file() && std::fs::read(&file).is_ok_and(|old| old != bundle.text.as_bytes()) {
        let flag = if cast.named.textbook { " --textbook" } else { "" };
        let cure = format!("{} bundle {}{flag}", toolkit(), problem.called);
        note(format!("{} is stale: `{cure}` writes the code that was tested", shown(&file)));
    }
}
