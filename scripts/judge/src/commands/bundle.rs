//! `bundle`: writes the file to submit, after it has compiled and passed its samples.

use super::selection::{chosen, each, only_one};
use crate::problem::{protect, samples, Problem, TEXTBOOK};
use crate::status::{Failure, Status};
use crate::terminal::{counted, note, print_file, say, shown, size, warn};
use crate::verdict::{Named, Overrides, Referee, Solution, Verdict};
use crate::workspace::Workspace;
use crate::{cli, files};
use anyhow::{Context, Result};
use std::path::Path;

const WRONG_SAMPLE_HINT: &str = "If several answers are right, set `checker` under \
                                 [package.metadata.judge]. --no-test skips the samples.";

pub fn run(workspace: &Workspace, options: &cli::Bundle) -> Result<Status> {
    let named = Named { textbook: options.textbook, ..Named::default() };
    let mut problems = chosen(workspace, &options.problems, options.textbook.then_some(TEXTBOOK))?;
    for problem in &mut problems {
        problem.also_excluded = &options.exclude;
    }
    if options.output.is_some() {
        only_one(&problems, "-o")?;
    }
    Ok(each(&problems, |problem| match &options.output {
        Some(file) if file.as_os_str() == "-" => {
            let (text, summary) = vouch_for(problem, &named.tested(problem)?, options)?;
            print_file(text.as_bytes())?;
            note(format!("{}: {summary}", problem.name));
            Ok(Status::Well)
        }
        Some(file) => write(problem, named, options, file),
        None => write(problem, named, options, &problem.submitted_file(named.method())),
    }))
}

fn write(problem: &Problem, named: Named, options: &cli::Bundle, file: &Path) -> Result<Status> {
    protect(problem.workspace, file, &[])?;
    let solution = named.tested(problem);
    if let Some(bundle) = solution.as_ref().ok().and_then(Solution::bundle) {
        protect(problem.workspace, file, &bundle.files)?;
    }
    let status = Status::of(solution.and_then(|solution| {
        let (text, summary) = vouch_for(problem, &solution, options)?;
        files::replace(file, text.as_bytes())?;
        say(format!("{}: {summary}", shown(file)))?;
        Ok(Status::Well)
    }));
    if status != Status::Well && file.is_file() {
        note(format!("{} is left as it was, and is stale", shown(file)));
    }
    Ok(status)
}

/// The text of a `solution` that passes its samples, and a line about it.
fn vouch_for(
    problem: &Problem,
    solution: &Solution,
    options: &cli::Bundle,
) -> Result<(String, String)> {
    let bundle = solution.bundle().context("only a problem's own programs can be bundled")?;
    for warning in &bundle.warnings {
        warn(format!("{}: {warning}", problem.name));
    }
    let tested =
        if options.no_test { "samples not run".into() } else { pass_samples(problem, solution)? };
    let mut summary = format!("{}, {tested}", size(bundle.text.len() as u64));
    if bundle.edition != "2021" {
        summary += &format!(", for edition {}", bundle.edition);
    }
    Ok((bundle.text.clone(), summary))
}

/// Says how many samples `solution` passed, or fails with the first that it did not.
fn pass_samples(problem: &Problem, solution: &Solution) -> Result<String> {
    if !samples::folder(problem).exists() {
        return Ok("no samples".into());
    }
    let referee = Referee::new(problem, Overrides::default())?;
    let (limits, mut skipped) = (referee.limits(solution), 0);
    let tally = referee.judge_samples(
        solution,
        &referee.samples,
        None,
        limits,
        |sample, mut judgement| {
            skipped += usize::from(judgement.verdict == Verdict::Skipped);
            if judgement.verdict == Verdict::Wrong {
                judgement.clues += WRONG_SAMPLE_HINT;
            }
            if judgement.verdict.failed() {
                let failure =
                    format!("the bundle of {} fails sample {}", problem.name, sample.name);
                return Err(judgement.cause().context(Failure(failure)));
            }
            Ok(())
        },
    )?;
    let mut summary = format!("{} passed", counted(tally.passed, "sample"));
    for (count, label) in
        [(skipped, "skipped"), (tally.unjudged - skipped, "with no answer to compare")]
    {
        if count > 0 {
            summary += &format!(", {count} {label}");
        }
    }
    Ok(summary)
}
