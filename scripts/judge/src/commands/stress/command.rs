//! The steps of `stress`: check the options, try the cases, then report and save the first failure.

use super::search::{Case, Tester};
use super::{report, sizes};
use crate::commands::protection::protect;
use crate::commands::selection::recipe;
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
    let tester = prepare(problem, options)?;
    let largest = tester.largest;
    let (name, cases) = (&problem.name, counted(options.cases, "case"));
    let pair = match options.against {
        Some(_) => format!("{} against {}", tester.suspect.name(), tester.trusted_title()),
        None => format!("{} against the solver", tester.trusted.name()),
    };
    note(format!("{name}: {pair}, {cases} up to size {largest}"));
    if let Some(allowance) = tester.referee.allowance(&tester.suspect) {
        note(allowance);
    }
    let progress = ProgressBar::new(options.cases as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?)
        .with_finish(ProgressFinish::AndClear);

    let mut skipped = 0;
    for (index, size) in (0..).zip(sizes::schedule(options.cases, largest)) {
        progress.set_message(format!("size {size}"));
        let case = tester.case(options.seed.wrapping_add(index), size)?;
        if case.last().verdict.failed() {
            let (number, seed, headline) = (index + 1, case.seed, report::headline(&tester, &case));
            progress.suspend(|| {
                note(format!("case {number} fails at size {size}, seed {seed}: {headline}"))
            });
            let (case, report) = investigate(problem, &tester, case, progress)?;
            return conclude(problem, options, &case, report);
        }
        if case.trusted.verdict == Verdict::Skipped {
            skipped += 1;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    let why = format!("skipped as too large for {}", tester.trusted_title());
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
fn prepare<'a>(problem: &Problem<'a>, options: &cli::Stress) -> Result<Tester<'a>> {
    let against = recipe(options.against.as_deref())?;
    let reference = recipe(options.reference.as_deref())?;
    let generator = recipe(options.generator.as_deref())?;
    let mut missing = Vec::new();
    if generator.is_none() {
        missing.extend(problem.companion(GENERATE).err());
    }
    if against.is_none() && reference.is_none() {
        missing.extend(problem.companion(TEXTBOOK).err());
    }
    ensure!(
        missing.is_empty(),
        "{}\n\n`{} new {} --stress` adds what is missing. \
         Or give programs in any language, with --generator and --reference.",
        missing.iter().join("\n\n"),
        toolkit(),
        problem.called
    );
    if let Some(name) = &options.save {
        samples::unused(problem, name)?;
    }
    let protect_output = |in_use: &[_]| match &options.output {
        Some(file) if file.as_os_str() != "-" => protect(problem.workspace, file, in_use),
        _ => Ok(()),
    };
    let recipes = against.iter().chain(&reference).chain(&generator);
    protect_output(&recipes.flat_map(Recipe::files).collect_vec())?;

    let cache = problem.workspace.cache();
    let against = against.map(|recipe| recipe.prepare(None)).transpose()?.map(Solution::foreign);
    let referee = Referee::new(problem, options.time_limit)?;
    let generator = match generator {
        Some(recipe) => recipe.prepare(Some(&cache))?,
        None => problem.program(GENERATE, "the generator")?,
    };
    let trusted = match reference {
        Some(recipe) => Solution::reference(recipe.prepare(Some(&cache))?),
        None if against.is_some() => Solution::of(problem, Method::Solver)?,
        None => Solution::of(problem, Method::Textbook)?,
    };
    let suspect = match against {
        Some(solution) => solution,
        None => Solution::of(problem, Method::Solver)?,
    };
    for bundle in trusted.bundle.iter().chain(&suspect.bundle) {
        protect_output(&bundle.files)?;
    }
    let largest = options.max_size.unwrap_or(referee.settings.max_size);
    Ok(Tester { referee, generator, trusted, suspect, largest })
}

/// The case to keep, which is a shorter one if that can tell more, and the report on it.
fn investigate(
    problem: &Problem,
    tester: &Tester,
    case: Case,
    progress: ProgressBar,
) -> Result<(Case, String)> {
    if case.last().verdict == Verdict::TooSlow {
        let report = report::too_slow(tester, &case);
        return Ok((case, report));
    }
    if let Some(report) = progress.suspend(|| report::cannot_run(problem, tester, &case)) {
        return Ok((case, report));
    }
    progress.suspend(|| note("looking for a shorter one"));
    let mut case = tester.shrink(case, &progress)?;
    progress.finish_and_clear();
    let culprit = tester.culprit(&case);
    let failure = case.suspect.as_mut().unwrap_or(&mut case.trusted);
    tester.referee.look_for_overflow(culprit, &case.input, failure);
    let report = report::counterexample(problem, tester, &case);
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
