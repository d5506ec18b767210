//! `stress`: finds a small input on which another program differs from the solver.

mod search;
mod sizes;

use super::Status;
use crate::problem::{Problem, GENERATE, TEXTBOOK};
use crate::program::Program;
use crate::terminal::{counted, excerpt, shown, toolkit};
use crate::verdict::Verdict;
use crate::workspace::Workspace;
use crate::{cli, samples};
use anstream::{eprintln, print, println};
use anyhow::{bail, ensure, Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use search::{Case, Search};

const LINES_SHOWN: usize = 40;

pub fn run(workspace: &Workspace, options: &cli::Stress) -> Result<Status> {
    let problem = &workspace.problems(std::slice::from_ref(&options.problem))?[0];
    let own = options.against.as_deref().map(Program::typed).transpose()?;
    check_call(problem, options, own.as_ref())?;
    let limits = problem.limits()?;
    let largest = options.max_size.unwrap_or(limits.max_size);

    let generator = &Program::at("generator", problem.build(GENERATE)?)?;
    let solver = &problem.program(false)?;
    let other = &own.map_or_else(|| problem.program(true), Ok)?;
    eprintln!(
        "{}: {} against the solver, {} up to size {largest}",
        problem.name,
        other.name,
        counted(options.cases, "case")
    );
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?;
    let progress = &ProgressBar::new(options.cases as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let search = Search { generator, solver, other, limits, progress };

    let mut skipped = 0;
    for (number, size) in (0..).zip(sizes::schedule(options.cases, largest)) {
        progress.set_message(format!("size {size}"));
        let case = search.case(options.seed.wrapping_add(number), size)?;
        if case.verdict().failed() {
            progress.suspend(|| {
                eprintln!("case {} fails at size {size}: looking for a shorter one", number + 1)
            });
            let case = search.shrink(case)?;
            progress.finish_and_clear();
            report(problem, options, &case, other);
            keep(problem, options, &case)?;
            return Ok(Status::Failed);
        }
        skipped += usize::from(case.verdict() == Verdict::Skipped);
        progress.inc(1);
    }
    progress.finish_and_clear();
    ensure!(
        skipped < options.cases,
        "every case was skipped as too large for the textbook version: lower --max-size"
    );
    let note = if skipped > 0 {
        format!(", {skipped} skipped as too large for the textbook version")
    } else {
        String::new()
    };
    println!(
        "{}: no difference in {}{note}",
        problem.name,
        counted(options.cases - skipped, "case")
    );
    Ok(Status::Well)
}

/// Refuses now what would otherwise fail after the search.
fn check_call(problem: &Problem, options: &cli::Stress, own: Option<&Program>) -> Result<()> {
    let needed = [Some(GENERATE), own.is_none().then_some(TEXTBOOK)].into_iter().flatten();
    let missing: Vec<_> =
        needed.filter_map(|needed| Some(problem.companion(needed).err()?.to_string())).collect();
    if !missing.is_empty() {
        bail!(
            "{}\n\n`{} new NAME --stress` makes a problem that has both.",
            missing.join("\n\n"),
            toolkit()
        );
    }
    if let Some(name) = &options.save {
        samples::unused(problem, name)?;
    }
    if let Some(file) = &options.output {
        problem.workspace.protect(file)?;
        ensure!(
            !own.is_some_and(|own| own.names(file)),
            "{} is the program under test, and is not overwritten",
            shown(file)
        );
    }
    Ok(())
}

fn report(problem: &Problem, options: &cli::Stress, case: &Case, other: &Program) {
    print!("input:\n{}", excerpt(&case.input, LINES_SHOWN));
    match &case.other {
        None => print!("solver: {}\n{}", case.solver.verdict, case.solver.details),
        Some(judged) => {
            print!("solver:\n{}", excerpt(&case.solver.run.stdout, LINES_SHOWN));
            println!("{}: {}", other.name, judged.verdict);
            let answered = matches!(judged.run.ending, crate::program::Ending::Answered)
                && judged.verdict == Verdict::Wrong;
            let [ours, theirs] =
                [&case.solver, judged].map(|judged| excerpt(&judged.run.stdout, LINES_SHOWN));
            // Where the two answers look alike as far as they are shown, only a diff tells them apart.
            print!("{}", if answered && ours != theirs { &theirs } else { &judged.details });
        }
    }
    let against = options
        .against
        .iter()
        .map(|command| format!(" --against {}", shell_words::quote(command)))
        .collect::<String>();
    println!(
        "repeat: {} stress {}{against} --seed {} --max-size {} --cases 1",
        toolkit(),
        problem.name,
        case.seed,
        case.size
    );
}

/// Writes the files that `-o` and `--save` ask for.
fn keep(problem: &Problem, options: &cli::Stress, case: &Case) -> Result<()> {
    if let Some(file) = options.output.as_ref().filter(|file| file.as_os_str() != "-") {
        std::fs::write(file, &case.input)
            .with_context(|| format!("cannot write {}", shown(file)))?;
        println!("wrote {}", shown(file));
    }
    if let Some(name) = &options.save {
        // A solver that failed has no answer to keep.
        let answer = case.other.as_ref().map(|_| &case.solver.run.stdout);
        for (file, text) in
            samples::unused(problem, name)?.iter().zip([&case.input].into_iter().chain(answer))
        {
            samples::create(file, text)?;
            println!("wrote {}", shown(file));
        }
    }
    Ok(())
}
