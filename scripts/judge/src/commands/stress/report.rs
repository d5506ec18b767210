//! The reports about a case that failed. Each report ends with a line break.

use super::search::{Case, Tester};
use crate::cli;
use crate::problem::{samples, Problem, EXPLAIN};
use crate::program::{Ending, Limits};
use crate::terminal::{excerpt, lines, size, toolkit, warn};
use crate::verdict::Verdict;
use anyhow::{ensure, Result};

const LINES_SHOWN: usize = 40;

/// Who failed and how, in a few words.
pub fn headline(tester: &Tester, case: &Case) -> String {
    if is_disagreement(tester, case) {
        return format!("the solver and {} differ", tester.trusted_title());
    }
    format!("{}: {}", tester.culprit(case).name(), case.last().verdict)
}

/// Whether the solver and a reference both answered. Either may be the wrong one.
fn is_disagreement(tester: &Tester, case: &Case) -> bool {
    tester.suspect.bundle.is_some() && case.suspect.is_some() && case.last().answer().is_some()
}

/// The input, and what each solution made of it.
pub fn counterexample(problem: &Problem, tester: &Tester, case: &Case) -> String {
    let show = |text: &[u8]| excerpt(text, LINES_SHOWN, 0);
    let mut report = format!("input:\n{}", show(&case.input));
    let expected = case.trusted.answer().map(show);
    if let Some(expected) = &expected {
        report += &format!("{}:\n{expected}", tester.trusted.name());
    }
    if is_disagreement(tester, case) {
        report += "solver:\n";
    } else {
        report += &format!("{}\n", headline(tester, case));
    }
    let found = case.last().answer().map(show);
    // Where the two answers look alike as far as they are shown, only a diff tells them apart.
    match &found {
        Some(answer) if found != expected => report += answer,
        _ => report += &case.last().evidence,
    }
    report += &case.last().clues;

    let is_shown_whole = lines(&case.input).count() <= LINES_SHOWN;
    if problem.has(EXPLAIN) && expected.is_some() && is_shown_whole {
        match drawing(problem, &case.input) {
            Ok(drawing) => {
                report += &format!("explain:\n{}", excerpt(&drawing, 3 * LINES_SHOWN, 0))
            }
            Err(error) => warn(format!("cannot draw the answer: {error:#}")),
        }
    }
    if !tester.trusted.is_reference && case.last().verdict == Verdict::Wrong && expected.is_some() {
        let other = tester.suspect.name();
        report += &format!("the solver was trusted. To trust {other}, give it as --reference\n");
    }
    report
}

fn drawing(problem: &Problem, input: &[u8]) -> Result<Vec<u8>> {
    let limits = Limits::new(10.0, 256).with_spare_memory();
    let run = problem.program(EXPLAIN, "explain")?.run(input, limits)?;
    ensure!(matches!(run.ending, Ending::Answered), run.complaint());
    Ok(run.stdout)
}

/// No board would show why a program is slow, so this names the two ways to go on.
pub fn too_slow(tester: &Tester, case: &Case) -> String {
    let (headline, details) = (headline(tester, case), case.last().details());
    format!(
        "{headline}, at size {} ({} of input)\n{details}\n\
         --time-limit SECONDS gives it longer, and --max-size N keeps to smaller inputs\n",
        case.size,
        size(case.input.len() as u64)
    )
}

/// The report for a foreign program that crashes on the first sample too, whatever the input.
pub fn cannot_run(problem: &Problem, tester: &Tester, case: &Case) -> Option<String> {
    let culprit = tester.culprit(case);
    if culprit.bundle.is_some() || case.last().verdict != Verdict::Crashed {
        return None;
    }
    let sample = samples::list(problem).ok()?.into_iter().next()?;
    let judgement = tester.referee.judge_sample(culprit, &sample).ok()?;
    if judgement.verdict != Verdict::Crashed {
        return None;
    }
    let (name, sample) = (culprit.name(), format!("{}/{}", problem.name, sample.name));
    Some(format!("{name} cannot even run the first sample, {sample}: {}\n", judgement.cause()))
}

/// The command that tries this case alone.
pub fn repeat(problem: &Problem, options: &cli::Stress, case: &Case) -> String {
    let mut command = format!("{} stress {}", toolkit(), shell_words::quote(&problem.called));
    for (option, program) in [
        ("--against", &options.against),
        ("--reference", &options.reference),
        ("--generator", &options.generator),
    ] {
        if let Some(typed) = program {
            command += &format!(" {option} {}", shell_words::quote(typed));
        }
    }
    if let Some(seconds) = options.time_limit {
        command += &format!(" --time-limit {seconds}");
    }
    format!("repeat: {command} --seed {} --max-size {} --cases 1\n", case.seed, case.size)
}
