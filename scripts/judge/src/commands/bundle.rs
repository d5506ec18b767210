//! `bundle`: writes the file to submit, after it has compiled and passed its samples.

use super::protection::protect;
use super::selection::{chosen, each, method, only_one};
use crate::bundle::Bundle;
use crate::problem::{samples, Method, Problem};
use crate::status::{Failure, Status};
use crate::terminal::{counted, note, print_file, say, shown, size, warn};
use crate::verdict::{Referee, Solution, Verdict};
use crate::workspace::Workspace;
use crate::{cli, files};
use anyhow::Result;
use std::path::Path;

const WRONG_SAMPLE_HINT: &str = "If several answers are right, set `checker` under \
                                 [package.metadata.judge]. --no-test skips the samples.";

pub fn run(workspace: &Workspace, options: &cli::Bundle) -> Result<Status> {
    let (method, needed) = method(options.textbook);
    let mut problems = chosen(workspace, &options.problems, needed)?;
    for problem in &mut problems {
        problem.also_excluded = &options.exclude;
    }
    if options.output.is_some() {
        only_one(&problems, "-o")?;
    }
    Ok(each(&problems, |problem| match &options.output {
        Some(file) if file.as_os_str() == "-" => print(problem, method, options),
        Some(file) => write(problem, method, options, file),
        None => write(problem, method, options, &problem.submitted_file(method)),
    }))
}

fn print(problem: &Problem, method: Method, options: &cli::Bundle) -> Result<Status> {
    let bundle = problem.bundle(method)?;
    let (text, summary) = vouch_for(problem, method, options, bundle)?;
    print_file(text.as_bytes())?;
    note(format!("{}: {summary}", problem.name));
    Ok(Status::Well)
}

fn write(problem: &Problem, method: Method, options: &cli::Bundle, file: &Path) -> Result<Status> {
    let give_up = |error| {
        let status = Status::of(Err(error));
        if file.is_file() {
            note(format!("{} is left as it was, and is stale", shown(file)));
        }
        Ok(status)
    };
    protect(problem.workspace, file, &[])?;
    let bundle = match problem.bundle(method) {
        Ok(bundle) => bundle,
        Err(error) => return give_up(error),
    };
    protect(problem.workspace, file, &bundle.files)?;
    let written = vouch_for(problem, method, options, bundle).and_then(|(text, summary)| {
        files::replace(file, text.as_bytes())?;
        Ok(summary)
    });
    match written {
        Ok(summary) => say(format!("{}: {summary}", shown(file)))?,
        Err(error) => return give_up(error),
    }
    Ok(Status::Well)
}

/// The text of a `bundle` that passes its samples, and a line about it.
fn vouch_for(
    problem: &Problem,
    method: Method,
    options: &cli::Bundle,
    bundle: Bundle,
) -> Result<(String, String)> {
    for warning in &bundle.warnings {
        warn(format!("{}: {warning}", problem.name));
    }
    let (text, edition) = (bundle.text.clone(), bundle.edition);
    let mut summary = format!("{}, ", size(text.len() as u64));
    if options.no_test {
        summary += "samples not run";
    } else {
        summary += &pass_samples(problem, &Solution::bundled(bundle, method)?)?;
    }
    if edition != "2021" {
        summary += &format!(", for edition {edition}");
    }
    Ok((text, summary))
}

/// Says how many samples `solution` passed, or fails with the first that it did not.
fn pass_samples(problem: &Problem, solution: &Solution) -> Result<String> {
    let samples = samples::list(problem)?;
    if samples.is_empty() {
        return Ok("no samples".into());
    }
    let referee = Referee::new(problem, None)?;
    let mut verdicts = Vec::new();
    for sample in samples {
        let (input, answer) = (sample.input()?, sample.answer()?);
        let mut judgement = referee.judge_sample(solution, &input, answer.as_deref())?;
        if judgement.verdict == Verdict::Wrong {
            judgement.clues += WRONG_SAMPLE_HINT;
        }
        if judgement.verdict.failed() {
            let failure = format!("the bundle of {} fails sample {}", problem.name, sample.name);
            return Err(judgement.cause().context(Failure(failure)));
        }
        verdicts.push(judgement.verdict);
    }
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let mut summary = format!("{} passed", counted(count(Verdict::Right), "sample"));
    for (verdict, label) in
        [(Verdict::Skipped, "skipped"), (Verdict::Unknown, "with no answer to compare")]
    {
        if count(verdict) > 0 {
            summary += &format!(", {} {label}", count(verdict));
        }
    }
    Ok(summary)
}
