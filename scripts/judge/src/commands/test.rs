//! `test`: gives a program a verdict on each sample, and then on generated inputs.

use super::search::{pypy_advice, search, Tester};
use super::selection::{chosen, each, method, recipe};
use crate::cli;
use crate::problem::samples::{self, Sample};
use crate::problem::{Generators, Method, Problem};
use crate::status::Status;
use crate::terminal::{clipped, counted, note, say, shown, size, toolkit, warn};
use crate::verdict::{Referee, Solution, Strictness, Tally, Verdict};
use crate::workspace::Workspace;
use anyhow::{anyhow, bail, ensure, Result};
use itertools::Itertools;

pub fn run(workspace: &Workspace, options: &cli::Test) -> Result<Status> {
    let (method, needed) = method(options.textbook);
    let problems = chosen(workspace, &options.problems, needed)?;
    if let Some(recipe) = recipe(options.against.as_deref())? {
        let solution = Solution::foreign(recipe.prepare(None)?);
        return Ok(each(&problems, |problem| test(problem, &solution, options)));
    }
    Ok(each(&problems, |problem| {
        let bundle = problem.bundle(method)?;
        if let Some(warnings) = bundle.rustc_warnings() {
            note(warnings);
        }
        let file = problem.submitted_file(method);
        let is_stale =
            file.is_file() && std::fs::read(&file).is_ok_and(|old| old != bundle.text.as_bytes());
        let status = test(problem, &Solution::bundled(bundle, method)?, options)?;
        if is_stale && status == Status::Well {
            let flag = if options.textbook { " --textbook" } else { "" };
            let cure = format!("{} bundle {}{flag}", toolkit(), problem.called);
            note(format!("{} is stale: `{cure}` writes the code that was tested", shown(&file)));
        }
        Ok(status)
    }))
}

fn test(problem: &Problem, solution: &Solution, options: &cli::Test) -> Result<Status> {
    let samples = chosen_samples(problem, options)?;
    let mut referee = Referee::new(problem, options.time_limit)?;
    referee.is_debugging = options.sample.is_some();
    let cases = generated_cases(&referee, options);
    if samples.is_empty() && cases == 0 {
        let folder = shown(&samples::folder(problem));
        note(format!("{}: no samples. Put NAME.in and NAME.out in {folder}", problem.name));
        return Ok(Status::Well);
    }
    if let Some(allowance) = referee.allowance(solution) {
        note(allowance);
    }

    // The reference may take seconds to compile, so that waits until it is needed.
    let mut reference = None;
    if !samples.iter().all(Sample::has_answer) {
        reference = referee.reference()?;
    }
    let mut tally = judge_samples(&referee, solution, &samples, reference.as_ref())?;
    if tally.failed == 0 && cases > 0 {
        judge_generated(&referee, solution, reference, options, cases, &mut tally)?;
    }
    summarise(&referee, solution, &tally, samples.len())
}

fn chosen_samples(problem: &Problem, options: &cli::Test) -> Result<Vec<Sample>> {
    let mut samples = samples::list(problem)?;
    if let Some(name) = &options.sample {
        let names = samples.iter().map(|sample| &sample.name).join(", ");
        let names = if names.is_empty() { "none".into() } else { clipped(names) };
        let name = clipped(name);
        samples.retain(|sample| sample.name == name || format!("{}.in", sample.name) == name);
        ensure!(!samples.is_empty(), "{} has no sample '{name}'. It has: {names}", problem.name);
    }
    Ok(samples)
}

/// How many generated inputs follow the samples. There are none without a program to trust.
fn generated_cases(referee: &Referee, options: &cli::Test) -> usize {
    if options.sample.is_some() || options.textbook {
        return 0;
    }
    if referee.settings.reference.is_some() || options.against.is_some() {
        return options.cases.unwrap_or(referee.settings.generated_tests);
    }
    if options.cases.is_some_and(|cases| cases > 0) {
        let problem = &referee.problem;
        warn(format!(
            "{} has no `reference` to compare the solver with, so --cases has no effect. \
             Try `{} stress {}`",
            problem.name,
            toolkit(),
            problem.called
        ));
    }
    0
}

/// Prints a row for each sample.
fn judge_samples(
    referee: &Referee,
    solution: &Solution,
    samples: &[Sample],
    reference: Option<&Solution>,
) -> Result<Tally> {
    let width = samples.iter().map(|sample| sample.name.chars().count()).max().unwrap_or(0);
    let (mut tally, mut advice) = (Tally::default(), None);
    for sample in samples {
        let input = sample.input()?;
        let answer = match (sample.answer()?, reference) {
            (None, Some(reference)) => answer_of(referee, reference, sample, &input)?,
            (answer, _) => answer,
        };
        let judgement = referee.judge_sample(solution, &input, answer.as_deref())?;
        let (verdict, milliseconds) = (judgement.verdict, judgement.run.seconds * 1000.0);
        let memory = judgement.run.memory.map_or("-".into(), size);
        let name = format!("{}/{:width$}", referee.problem.name, sample.name);
        say(format!("{name}  {verdict:8}  {milliseconds:7.1} ms  {memory:>9}"))?;
        if !judgement.details().is_empty() {
            say(judgement.details())?;
        }
        if verdict == Verdict::TooSlow {
            advice = pypy_advice(&referee.problem, solution);
        }
        tally.add(&judgement);
    }
    if let Some(advice) = advice {
        say(advice.trim_end())?;
    }
    Ok(tally)
}

/// What the `reference` prints for a sample. There is none if the input is too large for it.
fn answer_of(
    referee: &Referee,
    reference: &Solution,
    sample: &Sample,
    input: &[u8],
) -> Result<Option<Vec<u8>>> {
    let limits = referee.limits(reference, Strictness::Relaxed);
    let judgement = referee.judge(reference, input, None, limits)?;
    if judgement.verdict.failed() {
        let (name, cause) = (reference.name(), judgement.cause());
        bail!(
            "there is no verdict, because the reference {name} fails sample {}: {cause}",
            sample.name
        );
    }
    Ok(judgement.answer().map(Vec::from))
}

/// Searches as `stress` does, and prints the report of a failure.
fn judge_generated(
    referee: &Referee,
    solution: &Solution,
    reference: Option<Solution>,
    options: &cli::Test,
    cases: usize,
    tally: &mut Tally,
) -> Result<()> {
    let problem = &referee.problem;
    let prepare = || {
        let trusted = match reference {
            Some(reference) => reference,
            None => match referee.reference()? {
                Some(reference) => reference,
                None => Solution::of(problem, Method::Solver)?,
            },
        };
        anyhow::Ok((trusted, Generators::of(problem, None)?))
    };
    // As a new error, because the tested program is not to blame if these do not compile.
    let (trusted, generators) = prepare().map_err(|error| anyhow!("{error:#}"))?;
    let tester = Tester {
        referee,
        generators,
        trusted: Some(&trusted),
        suspect: solution,
        is_vouched_for: true,
        largest: referee.settings.max_size,
        shows_size: referee.settings.generator.is_none(),
        options: vec![("--against", &options.against)],
    };
    let (name, unjudged_samples) = (tester.trusted_title(), tally.unjudged);
    if let Some(finding) = search(&tester, 1, cases, tally)? {
        say(finding.report.trim_end())?;
        ensure!(!finding.case.has_trusted_failed, "there is no verdict, because {name} failed");
    } else if tally.unjudged > unjudged_samples {
        let skipped = counted(tally.unjudged - unjudged_samples, "input");
        warn(format!("no answer was compared for {skipped}, which {name} calls too large"));
    }
    Ok(())
}

fn summarise(
    referee: &Referee,
    solution: &Solution,
    tally: &Tally,
    samples: usize,
) -> Result<Status> {
    let name = &referee.problem.name;
    let mut summary = format!("{name}: {} passed, {} failed", tally.passed, tally.failed);
    if tally.unjudged > 0 {
        summary += &format!(", {} not judged", tally.unjudged);
    }
    say(summary)?;
    let generated = tally.runs() - samples;
    if tally.failed > 0 {
        if generated == 0 {
            say(format!("{name}: only the samples ran"))?;
        }
        return Ok(Status::Failed);
    }
    let inputs = counted(tally.runs(), "input");
    let peaks = tally.peaks(referee.limits(solution, Strictness::AsTheJudge));
    match generated {
        0 => say(format!("{name}: only the samples ran: {inputs}, {peaks}"))?,
        _ => say(format!("{name}: {inputs} ({generated} generated), {peaks}"))?,
    }
    Ok(Status::Well)
}
