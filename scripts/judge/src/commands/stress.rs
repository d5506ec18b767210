//! `stress`: finds a small input on which two solutions differ.
//!
//! One solution is trusted, and the other is the suspect. A key counts like its option.
//!
//! | options | trusted | suspect |
//! | --- | --- | --- |
//! | none | the textbook version, if there is one | the solver |
//! | `--against A` | the solver | A |
//! | `--reference R` | R | the solver |
//! | both | R | A |

use super::protection::protect;
use super::search::{search, Finding, Tester};
use super::selection::recipe;
use crate::journal::all_or_nothing;
use crate::problem::{catalogue, samples, Generators, Method, Problem, GENERATE, TEXTBOOK, WORST};
use crate::program::Recipe;
use crate::status::Status;
use crate::terminal::{counted, note, print_file, say, shown, toolkit};
use crate::verdict::{Referee, Solution, Strictness, Tally};
use crate::workspace::Workspace;
use crate::{cli, files};
use anyhow::{bail, ensure, Result};
use itertools::Itertools;

pub fn run(workspace: &Workspace, options: &cli::Stress) -> Result<Status> {
    let problem = &catalogue::one(workspace, &options.problem)?;
    let referee = Referee::new(problem, options.time_limit)?;
    let (generators, trusted, suspect) = prepare(&referee, options)?;
    let is_textbook = trusted.as_ref().is_some_and(|it| it.is_reference && it.bundle.is_some());
    let largest = options.max_size.unwrap_or(referee.settings.max_size);
    let tester = Tester {
        referee: &referee,
        generators,
        trusted: trusted.as_ref(),
        suspect: &suspect,
        is_vouched_for: referee.settings.generated_tests > 0
            && options.reference.is_none()
            && !is_textbook,
        largest,
        shows_size: referee.settings.max_size.max(largest) > 1,
        options: vec![
            ("--against", &options.against),
            ("--reference", &options.reference),
            ("--generator", &options.generator),
        ],
    };
    if let Some(allowance) = referee.allowance(&suspect) {
        note(allowance);
    }
    let mut tally = Tally::default();
    match search(&tester, options.seed, options.cases, &mut tally)? {
        Some(finding) => conclude(problem, options, &finding),
        None => summarise(&tester, &tally),
    }
}

/// Says what a search that found nothing has really tried.
fn summarise(tester: &Tester, tally: &Tally) -> Result<Status> {
    let name = &tester.referee.problem.name;
    if tester.trusted.is_none() {
        say(format!(
            "{name}: no crash, and no limit was exceeded. No answers were compared, \
             because there is no textbook version or --reference"
        ))?;
    } else {
        let why = format!("skipped as too large for {}", tester.trusted_title());
        ensure!(tally.passed > 0, "every case was {why}: lower --max-size");
        let mut summary = format!("{name}: no difference in {}", counted(tally.passed, "case"));
        if tally.unjudged > 0 {
            summary += &format!(", {} {why}", tally.unjudged);
        }
        say(summary)?;
    }
    let peaks = tally.peaks(tester.referee.limits(tester.suspect, Strictness::AsTheJudge));
    say(format!("{name}: {}, {peaks}", counted(tally.runs(), "distinct input")))?;
    Ok(Status::Well)
}

/// Builds the generators, the trusted solution and the suspect. It refuses now what would
/// otherwise fail after the search.
fn prepare(
    referee: &Referee,
    options: &cli::Stress,
) -> Result<(Generators, Option<Solution>, Solution)> {
    let problem = &referee.problem;
    let against = recipe(options.against.as_deref())?;
    let reference = recipe(options.reference.as_deref())?;
    let generator = recipe(options.generator.as_deref())?;
    if generator.is_none() && !problem.has(GENERATE) && !problem.has(WORST) {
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
    let protect_output = |in_use: &[_]| match &options.output {
        Some(file) if file.as_os_str() != "-" => protect(problem.workspace, file, in_use),
        _ => Ok(()),
    };
    let recipes = against.iter().chain(&reference).chain(&generator);
    protect_output(&recipes.flat_map(Recipe::files).collect_vec())?;

    let cache = problem.workspace.cache();
    let against = against.map(|recipe| recipe.prepare(None)).transpose()?.map(Solution::foreign);
    let generator = generator.map(|recipe| recipe.prepare(Some(&cache))).transpose()?;
    let generators = Generators::of(problem, generator)?;
    let trusted = match reference {
        Some(recipe) => Some(Solution::reference(recipe.prepare(Some(&cache))?)),
        None if problem.has_key("reference") => referee.reference()?,
        None if against.is_some() => Some(Solution::of(problem, Method::Solver)?),
        None if problem.has(TEXTBOOK) => Some(Solution::of(problem, Method::Textbook)?),
        None => None,
    };
    let suspect = match against {
        Some(solution) => solution,
        None => Solution::of(problem, Method::Solver)?,
    };
    for bundle in trusted.iter().chain([&suspect]).flat_map(|solution| &solution.bundle) {
        protect_output(&bundle.files)?;
    }
    Ok((generators, trusted, suspect))
}

/// Prints the report, and writes what `--save` and `-o` ask for. No failure costs another of them.
fn conclude(problem: &Problem, options: &cli::Stress, finding: &Finding) -> Result<Status> {
    let Finding { case, report } = finding;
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
    let mut status = Status::of(tell(report.clone()));
    if let Some(name) = &options.save {
        status = status.max(Status::of(
            save(problem, name, &case.input, case.expected.as_deref()).and_then(tell),
        ));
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
