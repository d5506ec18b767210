//! `bundle`: writes the file to submit, after it has compiled and passed its samples.

use super::selection::{chosen, each, only_one};
use crate::problem::samples::{self, Sample};
use crate::problem::{protect, Problem, TEXTBOOK};
use crate::search::given;
use crate::status::{Failure, Status};
use crate::terminal::{counted, in_one_line, note, print_file, say, shown, size, warn};
use crate::verdict::{Cast, Named, Overrides, Referee, Solution, Tally, Verdict};
use crate::workspace::Workspace;
use crate::{cli, files};
use anyhow::{Context, Result};
use std::path::Path;

const WRONG_SAMPLE_HINT: &str = "If several answers are right, set `checker` under \
                                 [package.metadata.judge]. --no-test skips the samples.";
const NO_SAMPLES: &str = "no samples, so no answer was compared";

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
            let (text, summary) = vouch_for(problem, named, named.tested(problem)?, options)?;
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
        let (text, summary) = vouch_for(problem, named, solution, options)?;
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
    named: Named,
    solution: Solution,
    options: &cli::Bundle,
) -> Result<(String, String)> {
    let bundle = solution.bundle().context("only a problem's own programs can be bundled")?;
    for warning in &bundle.warnings {
        warn(format!("{}: {warning}", problem.name));
    }
    let (text, edition) = (bundle.text.clone(), bundle.edition);
    let tested = if options.no_test {
        "samples not run".into()
    } else if !samples::folder(problem).exists() && !problem.failed_file().is_file() {
        NO_SAMPLES.into()
    } else {
        let referee = Referee::new(problem, Overrides::default())?;
        pass_samples(&Cast::of(&referee, named, solution))?
    };
    let mut summary = format!("{}, {tested}", size(text.len() as u64));
    if edition != "2021" {
        summary += &format!(", for edition {edition}");
    }
    Ok((text, summary))
}

/// Says how many samples the bundle passed, or fails with the first that it did not.
fn pass_samples(cast: &Cast) -> Result<String> {
    let Referee { problem, samples, .. } = cast.referee;
    if !samples.iter().all(Sample::has_answer) {
        // A missing compiler for the reference must not keep anybody from submitting.
        if let Err(error) = cast.trust() {
            warn(in_one_line(&error));
            cast.trust_nobody("the trusted program does not work".into());
        }
    }
    let (mut tally, mut skipped, mut disputed) = (Tally::default(), 0, 0);
    for sample in samples {
        let mut case = given::sample(cast, sample)
            .context("cannot judge the samples (--no-test skips them)")?;
        given::ensure_valid(cast, sample, &case)?;
        if case.culprit().is_some() {
            if case.judgement.verdict == Verdict::Wrong {
                case.judgement.clues += WRONG_SAMPLE_HINT;
            }
            let failure = format!("the bundle of {} fails sample {}", problem.name, sample.name);
            return Err(case.judgement.cause().context(Failure(failure)));
        }
        if let Some(warning) = case.outcome.warning() {
            warn(format!("{}/{}: {warning}", problem.name, sample.name));
            disputed += 1;
        }
        skipped += usize::from(case.judgement.verdict == Verdict::Skipped);
        tally.add(&case);
    }
    if !cast.named.textbook {
        warn_of_last_failure(cast);
    }
    if samples.is_empty() {
        return Ok(NO_SAMPLES.into());
    }
    let mut summary = format!("{} passed", counted(tally.passed, "sample"));
    for (count, label) in [
        (skipped, "skipped"),
        (disputed, "disputed"),
        (tally.unjudged.saturating_sub(skipped + disputed), "with no answer to compare"),
    ] {
        if count > 0 {
            summary += &format!(", {count} {label}");
        }
    }
    if !tally.has_compared() {
        warn(format!("{}: no answer was compared, so the file may be wrong", problem.name));
    }
    Ok(summary)
}

/// That input may be harder than the judge's, so the file is still written.
fn warn_of_last_failure(cast: &Cast) {
    let (name, file) = (&cast.referee.problem.name, shown(&cast.referee.problem.failed_file()));
    match given::last_failure(cast) {
        Ok(Some(case)) if case.culprit().is_some() => {
            warn(format!("{name} still fails on {file}: {}", case.judgement.verdict));
        }
        Ok(Some(case)) => {
            case.outcome.warning().into_iter().for_each(|it| warn(format!("{file}: {it}")))
        }
        Ok(None) => {}
        Err(error) => warn(format!("cannot judge {file}: {}", in_one_line(&error))),
    }
}
