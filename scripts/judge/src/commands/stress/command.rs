//! The course of `stress`: check the call, try the cases, report the first failure and keep it.

use super::search::{Case, Search};
use super::{report, sizes};
use crate::commands::protection::protect;
use crate::commands::selection::against;
use crate::problem::{catalogue, samples, Method, Problem, GENERATE, TEXTBOOK};
use crate::program::Recipe;
use crate::status::Status;
use crate::terminal::{counted, note, print_file, say, shown, toolkit};
use crate::verdict::{Referee, Solution, Verdict};
use crate::workspace::Workspace;
use crate::{cli, files};
use anyhow::{ensure, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

pub fn run(workspace: &Workspace, options: &cli::Stress) -> Result<Status> {
    let problem = &catalogue::one(workspace, &options.problem)?;
    let search = prepare(problem, options)?;
    let largest = search.largest;
    let other = if options.against.is_some() { &search.suspect } else { &search.trusted };
    let (name, cases) = (problem.name, counted(options.cases, "case"));
    note(format!("{name}: {} against the solver, {cases} up to size {largest}", other.name()));
    if let Some(allowance) = search.referee.allowance(other) {
        note(allowance);
    }
    let progress = ProgressBar::new(options.cases as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?)
        .with_finish(ProgressFinish::AndClear);

    let mut skipped = 0;
    for (index, size) in (0..).zip(sizes::schedule(options.cases, largest)) {
        progress.set_message(format!("size {size}"));
        let case = search.case(options.seed.wrapping_add(index), size)?;
        if case.last().verdict.failed() {
            let (number, seed, headline) = (index + 1, case.seed, report::headline(&search, &case));
            progress.suspend(|| {
                note(format!("case {number} fails at size {size}, seed {seed}: {headline}"))
            });
            let (case, report) = investigate(problem, &search, case, progress)?;
            return conclude(problem, options, &case, report);
        }
        if case.trusted.verdict == Verdict::Skipped {
            skipped += 1;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    let why = "skipped as too large for the textbook version";
    ensure!(skipped < options.cases, "every case was {why}: lower --max-size");
    let mut summary =
        format!("{name}: no difference in {}", counted(options.cases - skipped, "case"));
    if skipped > 0 {
        summary += &format!(", {skipped} {why}");
    }
    say(summary)?;
    Ok(Status::Well)
}

/// Builds the programs, and refuses now what would otherwise fail after the search.
fn prepare<'a>(problem: &Problem<'a>, options: &cli::Stress) -> Result<Search<'a>> {
    let recipe = against(options.against.as_deref())?;
    let needed: &[_] = if recipe.is_some() { &[GENERATE] } else { &[GENERATE, TEXTBOOK] };
    let missing = needed.iter().filter_map(|&needed| problem.companion(needed).err()).join("\n\n");
    let cure = format!("{} new {} --stress", toolkit(), problem.name);
    ensure!(missing.is_empty(), "{missing}\n\n`{cure}` adds what is missing.");
    if let Some(name) = &options.save {
        samples::unused(problem, name)?;
    }
    let protect_output = |in_use: &[_]| match &options.output {
        Some(file) if file.as_os_str() != "-" => protect(problem.workspace, file, in_use),
        _ => Ok(()),
    };
    protect_output(&recipe.as_ref().map(Recipe::files).unwrap_or_default())?;

    let foreign = recipe.map(|recipe| recipe.prepare()).transpose()?;
    let referee = Referee::new(problem, options.time_limit)?;
    let generator = problem.program(GENERATE, "generator")?;
    let solver = Solution::of(problem, Method::Solver)?;
    let (trusted, suspect) = match foreign {
        Some(program) => (solver, Solution::foreign(program)),
        None => (Solution::of(problem, Method::Textbook)?, solver),
    };
    for bundle in trusted.bundle.iter().chain(&suspect.bundle) {
        protect_output(&bundle.files)?;
    }
    let largest = options.max_size.unwrap_or(referee.settings.max_size);
    Ok(Search { referee, generator, trusted, suspect, largest })
}

/// The case to keep, which is a shorter one if that can tell more, and the report on it.
fn investigate(
    problem: &Problem,
    search: &Search,
    case: Case,
    progress: ProgressBar,
) -> Result<(Case, String)> {
    if case.last().verdict == Verdict::TooSlow {
        let report = report::too_slow(search, &case);
        return Ok((case, report));
    }
    if let Some(report) = progress.suspend(|| report::cannot_run(problem, search, &case)) {
        return Ok((case, report));
    }
    progress.suspend(|| note("looking for a shorter one"));
    let mut case = search.shrink(case, &progress)?;
    progress.finish_and_clear();
    let culprit = search.culprit(&case);
    let failure = case.suspect.as_mut().unwrap_or(&mut case.trusted);
    search.referee.look_for_overflow(culprit, &case.input, failure);
    let report = report::counterexample(problem, search, &case);
    Ok((case, report))
}

/// Prints the report, and writes what `--save` and `-o` ask for. No failure costs another of them.
fn conclude(
    problem: &Problem,
    options: &cli::Stress,
    case: &Case,
    report: String,
) -> Result<Status> {
    let prints_input = options.output.as_ref().is_some_and(|file| file.as_os_str() == "-");
    // With `-o -`, standard output holds the input alone.
    let tell = |text: String| {
        if prints_input {
            note(text.trim_end());
        } else {
            say(text.trim_end())?;
        }
        Ok(Status::Failed)
    };
    let mut status = Status::of(tell(report + &report::repeat(problem, options, case)));
    if let Some(name) = &options.save {
        status = status.max(Status::of(save(problem, name, case).and_then(tell)));
    }
    match &options.output {
        None => {}
        Some(_) if prints_input => print_file(&case.input)?,
        Some(file) => {
            // It may be the sample that was just saved.
            protect(problem.workspace, file, &[])?;
            files::replace(file, &case.input)?;
            tell(format!("wrote {}", shown(file)))?;
        }
    }
    Ok(status)
}

/// Makes the case a sample, with the trusted answer if there is one, and says what it wrote.
fn save(problem: &Problem, name: &str, case: &Case) -> Result<String> {
    let [input_file, answer_file] = samples::unused(problem, name)?;
    files::create(&input_file, &case.input)?;
    let Some(answer) = case.trusted.answer() else {
        return Ok(format!("wrote {}, with no answer to trust", shown(&input_file)));
    };
    files::create(&answer_file, answer)?;
    Ok(format!("wrote {}\nwrote {}", shown(&input_file), shown(&answer_file)))
}
