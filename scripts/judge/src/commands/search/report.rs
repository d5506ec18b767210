//! The texts about a search and its failure. Each report ends with a line break.

use super::tester::{Case, Tester};
use crate::problem::{samples, Origin, Problem, EXPLAIN};
use crate::program::{Ending, Limits};
use crate::terminal::{counted, exact_excerpt, excerpt, size, toolkit, warn};
use crate::verdict::{Solution, Verdict};
use anyhow::{ensure, Result};
use shell_words::quote;

const LINES_SHOWN: usize = 40;

/// The line that says what is about to be tried.
pub fn plan(tester: &Tester, cases: usize) -> String {
    let suspect =
        if tester.suspect.bundle.is_some() { "the solver" } else { tester.suspect.name() };
    let mut plan = format!("{}: {suspect}", tester.referee.problem.name);
    if tester.trusted.is_some() {
        plan += &format!(" against {}", tester.trusted_title());
    }
    plan += &format!(", {}", counted(cases, "generated case"));
    if tester.shows_size {
        plan += &format!(" up to size {}", tester.largest);
    }
    plan
}

/// The line that says which case failed first.
pub fn first_failure(tester: &Tester, number: u64, case: &Case) -> String {
    let size = if tester.shows_size { format!("at size {},", case.size) } else { "with".into() };
    let origin = tester.generators.describe(case.origin);
    format!("case {number} fails {size} {origin}: {}", headline(tester, case))
}

/// Who failed and how, in a few words.
fn headline(tester: &Tester, case: &Case) -> String {
    if is_disagreement(tester, case) {
        return format!("the solver and {} differ", tester.trusted_title());
    }
    format!("{}: {}", tester.culprit(case).name(), case.judgement.verdict)
}

/// Whether the solver and a reference both answered, and either may be the wrong one.
fn is_disagreement(tester: &Tester, case: &Case) -> bool {
    let have_both_answered = case.expected.is_some() && case.judgement.answer().is_some();
    have_both_answered && tester.suspect.bundle.is_some() && !tester.is_vouched_for
}

/// The input, and what each solution made of it.
pub fn counterexample(tester: &Tester, case: &Case) -> String {
    let show = |text: &[u8]| excerpt(text, LINES_SHOWN, 0);
    let mut report = format!("input:\n{}", exact_excerpt(&case.input, LINES_SHOWN, 0));
    let expected = case.expected.as_deref().map(show);
    if let (Some(trusted), Some(expected)) = (tester.trusted, &expected) {
        report += &format!("{}:\n{expected}", trusted.name());
    }
    if is_disagreement(tester, case) {
        report += "solver:\n";
    } else {
        report += &format!("{}\n", headline(tester, case));
    }
    let found = case.judgement.answer().map(show);
    // Where the two answers look alike as far as they are shown, only a diff tells them apart.
    match &found {
        Some(answer) if found != expected => report += answer,
        _ => report += &case.judgement.evidence,
    }
    report += &case.judgement.clues;

    let problem = &tester.referee.problem;
    let is_shown_whole = case.input.split_inclusive(|&byte| byte == b'\n').count() <= LINES_SHOWN;
    if problem.has(EXPLAIN) && expected.is_some() && is_shown_whole {
        match drawing(problem, &case.input) {
            Ok(drawing) => {
                report += &format!("explain:\n{}", excerpt(&drawing, 3 * LINES_SHOWN, 0))
            }
            Err(error) => warn(format!("cannot draw the answer: {error:#}")),
        }
    }
    let may_solver_be_wrong =
        !tester.is_vouched_for && tester.trusted.is_some_and(|it| !it.is_reference);
    if may_solver_be_wrong && case.judgement.verdict == Verdict::Wrong && expected.is_some() {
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

/// No board would show why a program is slow, so this names the ways to go on.
pub fn too_slow(tester: &Tester, case: &Case) -> String {
    let (headline, details) = (headline(tester, case), case.judgement.details());
    let length = size(case.input.len() as u64);
    let mut report = format!("{headline}, on {length} of input\n{details}\n");
    if !case.has_trusted_failed {
        report.extend(pypy_advice(&tester.referee.problem, tester.suspect));
    }
    report += "--time-limit SECONDS gives it longer";
    if tester.shows_size {
        report += ", and `stress --max-size N` keeps to smaller inputs";
    }
    report + "\n"
}

/// The line for a `solution` that was too slow, if it is a Python file.
pub fn pypy_advice(problem: &Problem, solution: &Solution) -> Option<String> {
    Some(format!(
        "the judge also offers PyPy, which is often faster: {} test {} --against {}\n",
        toolkit(),
        quote(&problem.called),
        quote(&solution.program.with_pypy()?)
    ))
}

/// The report for a foreign program that crashes on the first sample too, whatever the input.
pub fn cannot_run(tester: &Tester, case: &Case) -> Option<String> {
    let (problem, culprit) = (&tester.referee.problem, tester.culprit(case));
    if culprit.bundle.is_some() || case.judgement.verdict != Verdict::Crashed {
        return None;
    }
    let sample = samples::list(problem).ok()?.into_iter().next()?;
    let judgement = tester.referee.judge_sample(culprit, &sample.input().ok()?, None).ok()?;
    if judgement.verdict != Verdict::Crashed {
        return None;
    }
    let (name, sample) = (culprit.name(), format!("{}/{}", problem.name, sample.name));
    Some(format!("{name} cannot even run the first sample, {sample}: {}\n", judgement.cause()))
}

/// The lines about a crash that was replaced by a shorter one with another message.
pub fn first_crash(tester: &Tester, case: &Case) -> String {
    let message = excerpt(&case.judgement.run.stderr, 4, 4);
    format!(
        "the first crash had another message, so it may be another mistake:\n{}to see that one: {}\n",
        tester.culprit(case).with_real_places(&message),
        command(tester, case.origin, case.size)
    )
}

/// The command that tries this case again.
pub fn command(tester: &Tester, origin: Origin, size: usize) -> String {
    let mut command = format!("{} stress {}", toolkit(), quote(&tester.referee.problem.called));
    for (option, program) in &tester.options {
        if let Some(typed) = program {
            command += &format!(" {option} {}", quote(typed));
        }
    }
    if let Some(seconds) = tester.referee.seconds {
        command += &format!(" --time-limit {seconds}");
    }
    match origin {
        Origin::Seed(seed) => format!("{command} --seed {seed} --max-size {size} --cases 1"),
        // So few cases are the worst ones up to this one, and then one seed.
        Origin::Worst(index) => format!("{command} --max-size {size} --cases {}", index + 2),
    }
}
