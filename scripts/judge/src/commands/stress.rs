//! `stress`: finds a small input on which two solutions differ.

use crate::journal::all_or_nothing;
use crate::problem::{catalogue, protect, samples, Problem, GENERATE, TEXTBOOK};
use crate::program::Recipe;
use crate::search::{Aim, Finding, Request, Search};
use crate::status::Status;
use crate::terminal::{counted, note, print_file, say, shown, toolkit};
use crate::verdict::{Case, Cast, Named, Referee, Tally};
use crate::workspace::Workspace;
use crate::{cli, files};
use anyhow::{bail, ensure, Result};
use itertools::Itertools;
use std::path::{Path, PathBuf};

pub fn run(workspace: &Workspace, options: &cli::Stress) -> Result<Status> {
    let problem = &catalogue::one(workspace, &options.problem)?;
    let referee = Referee::new(problem, options.limits.overrides())?;
    refuse_early(problem, options)?;
    let (against, reference) = (options.against.as_deref(), options.reference.as_deref());
    let cast = Cast::new(&referee, Named { against, reference, textbook: false })?;
    let search = Search::new(&cast, options.generator.as_deref(), options.max_size)?;
    for bundle in search.trusted().into_iter().chain([&cast.tested]).flat_map(|it| it.bundle()) {
        protect_output(problem, options, &bundle.files)?;
    }
    referee.allowance(&cast.tested)?.into_iter().for_each(note);

    let mut tally = Tally::default();
    let cli::Stress { seed: first_seed, cases, validator_size: scale, .. } = *options;
    let request = Request { first_seed, cases, scale, aim: Aim::WorstCase };
    if let Some(finding) = search.run(request, &mut tally)? {
        return conclude(problem, options, &finding);
    }
    let name = &problem.name;
    ensure!(tally.runs() > 0, "{name}: no input ran. {}", tally.all_remarks().join(". "));
    match tally.passed {
        0 => say(format!("{name}: no crash, and no limit was exceeded"))?,
        passed => say(format!("{name}: no difference in {}", counted(passed, "case")))?,
    }
    say(tally.summary(
        name,
        &counted(tally.runs(), "distinct input"),
        referee.limits(&cast.tested),
    ))?;
    tally.ensure_compared(name)?;
    Ok(Status::Well)
}

/// Refuses now what would otherwise fail after the search.
fn refuse_early(problem: &Problem, options: &cli::Stress) -> Result<()> {
    let cli::Stress { against, reference, generator, .. } = options;
    if generator.is_none() && !problem.has_inputs() {
        let mut missing = vec![GENERATE];
        if against.is_none() && reference.is_none() && !problem.has_key("reference") {
            missing.push(TEXTBOOK);
        }
        bail!(
            "{}\n\n`{} new {} --stress` adds what is missing. \
             Or give programs in any language, with --generator and --reference.",
            missing.into_iter().filter_map(|it| problem.companion(it).err()).join("\n\n"),
            toolkit(),
            problem.called
        );
    }
    if let Some(name) = &options.save {
        samples::unused(problem, name)?;
    }
    for typed in [against, reference, generator].into_iter().flatten() {
        protect_output(problem, options, &Recipe::parse(typed, Path::new("."))?.files())?;
    }
    protect_output(problem, options, &[])
}

fn protect_output(problem: &Problem, options: &cli::Stress, in_use: &[PathBuf]) -> Result<()> {
    match &options.output {
        Some(file) if file.as_os_str() != "-" => protect(problem.workspace, file, in_use),
        _ => Ok(()),
    }
}

/// Prints the report, and writes what `--save` and `-o` ask for. No failure costs another of them.
fn conclude(problem: &Problem, options: &cli::Stress, finding: &Finding) -> Result<Status> {
    let Finding { case: Case { input, .. }, report } = finding;
    let prints_input = options.output.as_ref().is_some_and(|file| file.as_os_str() == "-");
    // With `-o -`, standard output holds the input alone.
    let tell = |text: String| {
        if prints_input {
            note(text.trim_end());
        } else {
            say(text.trim_end())?;
        }
        Ok(finding.status())
    };
    let mut status = Status::of(tell(report.clone()));
    if let Some(name) = &options.save {
        status = status
            .max(Status::of(save(problem, name, &input.bytes, input.expected()).and_then(tell)));
    }
    match &options.output {
        None => {}
        Some(_) if prints_input => print_file(&input.bytes)?,
        Some(file) => {
            // It may be the sample that was just saved.
            protect(problem.workspace, file, &[])?;
            files::replace(file, &input.bytes)?;
            tell(format!("wrote {}", shown(file)))?;
        }
    }
    Ok(status)
}

/// Makes a sample, with the trusted answer if there is one, and says what it wrote.
fn save(problem: &Problem, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<String> {
    let [input_file, answer_file] = samples::unused(problem, name)?;
    all_or_nothing(|journal| {
        files::create(journal, &input_file, input)?;
        let Some(answer) = answer else {
            return Ok(format!("wrote {}, with no answer to trust", shown(&input_file)));
        };
        files::create(journal, &answer_file, answer)?;
        Ok(format!("wrote {}\nwrote {}", shown(&input_file), shown(&answer_file)))
    })
}
