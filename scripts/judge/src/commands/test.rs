//! `test`: gives a program a verdict on each sample, and then on generated inputs.

use super::selection::{chosen, each};
use crate::cli;
use crate::problem::samples::{self, Sample};
use crate::problem::{Problem, GENERATE, TEXTBOOK, USUAL_TESTS};
use crate::search::{command_for, given, Aim, Request, Search};
use crate::status::Status;
use crate::terminal::{clipped, counted, note, say, shown, size, toolkit, UNSURE};
use crate::verdict::{Case, Cast, Named, Outcome, Referee, Tally};
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use itertools::Itertools;
use shell_words::quote;
use std::cell::Cell;
use std::path::Path;

/// What its row calls the input of the last failure.
const LAST_FAILURE: &str = "last failure";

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

    let mut tally = Tally::default();
    let mut rows = Rows::new(&cast, &samples);
    let mut status = Status::Well;
    for sample in &samples {
        let case = given::sample(&cast, sample)?;
        match given::ensure_valid(&cast, sample, &case) {
            Ok(()) => rows.print(&sample.name, &case, &mut tally)?,
            Err(error) => status = Status::of(Err(error)),
        }
    }
    // A failure on a valid sample is a verdict, whatever is wrong with another one.
    if status != Status::Well && tally.failed == 0 {
        return Ok(Some(status));
    }
    let only_samples = options.sample.is_some() || options.textbook || options.cases == Some(0);
    if tally.failed == 0 && !only_samples {
        if let Some(case) = given::last_failure(&cast)? {
            rows.print(LAST_FAILURE, &case, &mut tally)?;
            if case.outcome != Outcome::Right {
                let file = shown(&problem.failed_file());
                say(format!("the input is in {file}. If it does not suit the problem, delete it"))?;
                say(format!("repeat: {} --sample {}", command_for(&cast, "test"), quote(&file)))?;
            }
        }
    }
    rows.advice.lines().unique().try_for_each(say)?;

    let (given, cases) = (tally.runs(), generated_cases(&cast, options));
    if tally.failed == 0 && cases > 0 {
        if !problem.has_inputs() {
            // This fails, and says what to add.
            problem.companion(GENERATE)?;
        }
        let search = Search::new(&cast, None, None)?;
        match search
            .run(Request { first_seed: 1, cases, scale: None, aim: Aim::Verdict }, &mut tally)?
        {
            Some(finding) => {
                say(finding.report.trim_end())?;
                if finding.status() == Status::Error {
                    return Ok(Some(Status::Error));
                }
            }
            None if tally.runs() > given && search.inputs.survey()?.is_some() => {
                let stress = command_for(&cast, "stress");
                tally.remarks.push(format!("`{stress}` searches for slower inputs"));
            }
            None => {}
        }
    }
    if tally.runs() == 0 {
        let reasons = tally.all_remarks();
        ensure!(reasons.is_empty(), "{}: nothing ran: {}", problem.name, reasons.join("; "));
        return Ok(None);
    }
    let status = summarise(&cast, tally, samples.len(), given)?;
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

/// Prints a row for each input that is in a file.
struct Rows<'a> {
    cast: &'a Cast<'a>,
    /// The width of the longest name.
    width: usize,
    /// The lines that say what to try after the failures.
    advice: String,
}

impl<'a> Rows<'a> {
    fn new(cast: &'a Cast<'a>, samples: &[Sample]) -> Rows<'a> {
        let width = samples.iter().map(|sample| sample.name.chars().count()).max().unwrap_or(0);
        Rows { cast, width, advice: String::new() }
    }

    fn print(&mut self, name: &str, case: &Case, tally: &mut Tally) -> Result<()> {
        let (Cast { referee, tested, .. }, judgement, width) =
            (self.cast, &case.judgement, self.width);
        tally.add(case);
        self.advice += &referee.advice(tested, judgement);
        let verdict = match case.outcome {
            Outcome::Disputed(_) => format!("{UNSURE}disputed{UNSURE:#}"),
            _ => format!("{:8}", judgement.verdict),
        };
        let milliseconds = judgement.run.seconds * 1000.0;
        let memory = judgement.run.memory.map_or("-".into(), size);
        let name = format!("{}/{name:width$}", referee.problem.name);
        let row = format!("{name}  {verdict}  {milliseconds:7.1} ms  {memory:>9}");
        say(format!("{row}\n{}", judgement.details()).trim_end())
    }
}

/// `given` is the number of runs on the `samples` and on the last failure.
fn summarise(cast: &Cast, mut tally: Tally, samples: usize, given: usize) -> Result<Status> {
    let (name, generated) = (&cast.referee.problem.name, tally.runs() - given);
    let only = if given > samples {
        "only the samples and the last failure ran"
    } else {
        "only the samples ran"
    };
    let mut counts = format!("{name}: {} passed, {} failed", tally.passed, tally.failed);
    if tally.unjudged > 0 {
        counts += &format!(", {} not judged", tally.unjudged);
    }
    say(counts)?;
    if tally.failed > 0 {
        if generated == 0 {
            say(format!("{name}: {only}"))?;
        }
        return Ok(Status::Failed);
    }
    if samples == 0 {
        tally.remarks.push("no sample ran".into());
    }
    let inputs = match generated {
        0 => format!("{only}: {}", counted(given, "input")),
        _ => format!("{} ({generated} generated)", counted(tally.runs(), "input")),
    };
    say(tally.summary(name, &inputs, cast.referee.limits(&cast.tested)))?;
    tally.ensure_compared(name)?;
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
