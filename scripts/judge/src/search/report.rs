//! The texts about a search and its failure. Each report ends with a line break.

use super::case::{Case, Search};
use super::inputs::{Origin, FULL};
use crate::problem::{Method, Problem, EXPLAIN};
use crate::program::{Ending, Limits, Role};
use crate::terminal::{counted, exact_excerpt, excerpt, shown, size, toolkit, warn};
use crate::verdict::{Overrides, Trust, Verdict};
use anyhow::{ensure, Error, Result};
use shell_words::quote;

const LINES_SHOWN: usize = 40;

/// The line that says what is about to be tried.
pub fn plan(search: &Search, has_kept: bool, generated: usize, validated: usize) -> String {
    let mut plan = format!("{}: {}", search.referee.problem.name, search.cast.tested.title());
    if let Some(trusted) = search.trusted() {
        plan += &format!(" against {}", trusted.title());
    }
    if has_kept {
        plan += &format!(", first {}", shown(&search.inputs.kept));
    }
    if generated > 0 {
        plan += &format!(", {}", counted(generated, "generated case"));
        plan += &search.inputs.sized(" up to size", search.largest);
    }
    if validated > 0 {
        plan += &format!(", {} from the validator", counted(validated, "case"));
    }
    plan
}

/// The causes of an `error`, with only the first line of a compiler's errors.
pub fn in_one_line(error: &Error) -> String {
    let text = format!("{error:#}");
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    format!("{first} {}", rest.lines().find(|line| line.contains("error")).unwrap_or(""))
        .trim_end()
        .into()
}

/// The line that says which case failed first.
pub fn first_failure(search: &Search, number: u64, case: &Case) -> String {
    format!(
        "case {number} fails{}: {}",
        search.inputs.describe(case.origin, case.size),
        headline(search, case)
    )
}

/// Who failed and how, in a few words.
fn headline(search: &Search, case: &Case) -> String {
    match search.trusted() {
        Some(trusted) if is_disagreement(search, case) => {
            format!("{} and {} differ", search.cast.tested.title(), trusted.title())
        }
        _ => format!("{}: {}", search.culprit(case).name(), case.judgement.verdict),
    }
}

/// Whether two programs both answered, and either may be the wrong one.
fn is_disagreement(search: &Search, case: &Case) -> bool {
    let have_both_answered = case.expected.is_some() && case.judgement.answer().is_some();
    let is_assumed =
        search.cast.named.against.is_none() && matches!(search.trust, Trust::Assumed(_));
    have_both_answered
        && !case.is_confirmed
        && (is_assumed || matches!(case.origin, Origin::Validator(_)))
}

/// The line about a failure on an input from the validator.
pub fn from_validator(search: &Search, case: &Case) -> String {
    let remark = match search.trusted() {
        Some(trusted) if is_disagreement(search, case) => {
            format!(
                ". Either program may be wrong, because {} may never have run on such an input",
                trusted.title()
            )
        }
        _ if case.is_confirmed => ", and two references agree on its answer".into(),
        _ => ". It is valid, but the judge's data may have nothing like it".into(),
    };
    format!("the input came from the validator{remark}\n")
}

/// The input, and what each solution made of it.
pub fn counterexample(search: &Search, case: &Case) -> String {
    let show = |answer: &[u8]| excerpt(answer, LINES_SHOWN / 4, 0);
    let mut report = format!("input:\n{}", exact_excerpt(&case.input, LINES_SHOWN, 0));
    if let (Some(trusted), Some(expected)) = (search.trusted(), &case.expected) {
        report += &format!("{}:\n{}", trusted.name(), show(expected));
    }
    if is_disagreement(search, case) {
        report += &format!("{}:\n", search.cast.tested.name());
    } else {
        report += &format!("{}\n", headline(search, case));
    }
    if let Some(answer) = case.judgement.answer() {
        report += &show(answer);
        if !case.judgement.evidence.is_empty() {
            report += "the first difference:\n";
        }
    }
    report += &format!("{}{}", case.judgement.evidence, case.judgement.clues);

    let problem = &search.referee.problem;
    let is_shown_whole = case.input.split_inclusive(|&byte| byte == b'\n').count() <= LINES_SHOWN;
    if problem.has(EXPLAIN) && case.expected.is_some() && is_shown_whole {
        match drawing(problem, &case.input) {
            Ok(drawing) => {
                report += &format!("explain:\n{}", excerpt(&drawing, 3 * LINES_SHOWN, 0))
            }
            Err(error) => warn(format!("cannot draw the answer: {error:#}")),
        }
    }
    let assumes_solver =
        matches!(search.trust, Trust::Assumed(it) if it.method() == Some(Method::Solver));
    if assumes_solver && case.judgement.verdict == Verdict::Wrong && case.expected.is_some() {
        let other = search.cast.tested.name();
        report += &format!("the solver was trusted. To trust {other}, give it as --reference\n");
    }
    report
}

fn drawing(problem: &Problem, input: &[u8]) -> Result<Vec<u8>> {
    let limits = Limits::new(10.0, 256).with_spare_memory();
    let run = problem.program(EXPLAIN, Role::Explainer, "explain")?.run(input, limits)?;
    ensure!(matches!(run.ending, Ending::Answered), run.complaint());
    Ok(run.stdout)
}

/// No board would show why a program is slow, so this names the ways to go on.
pub fn too_slow(search: &Search, case: &Case) -> String {
    let (headline, details) = (headline(search, case), case.judgement.details());
    let length = size(case.input.len() as u64);
    let mut report = format!("{headline}, on {length} of input\n{details}\n");
    report += "--time-limit SECONDS gives it longer";
    if !search.inputs.generators.ignore_size() && !case.origin.is_untested() {
        report += ", and `stress --max-size N` keeps to smaller inputs";
    }
    report + "\n"
}

/// The report for a foreign program that crashes on the first sample too, whatever the input.
pub fn cannot_run(search: &Search, case: &Case) -> Option<String> {
    let (problem, culprit) = (&search.referee.problem, search.culprit(case));
    if culprit.bundle().is_some() || case.judgement.verdict != Verdict::Crashed {
        return None;
    }
    let (sample, limits) = (search.referee.samples.first()?, search.referee.limits(culprit));
    let judgement = search.referee.judge(culprit, &sample.input().ok()?, None, limits).ok()?;
    if judgement.verdict != Verdict::Crashed {
        return None;
    }
    let (name, sample) = (culprit.name(), format!("{}/{}", problem.name, sample.name));
    Some(format!("{name} cannot even run the first sample, {sample}: {}\n", judgement.cause()))
}

/// The lines about a crash that was replaced by a shorter one with another message.
pub fn first_crash(search: &Search, case: &Case) -> String {
    let message = excerpt(&case.judgement.run.stderr, 4, 4);
    format!(
        "the first crash had another message, so it may be another mistake:\n{}to see that one: {}\n",
        search.culprit(case).with_real_places(&message),
        command(search, case.origin, case.size)
    )
}

/// The command that tries this case again.
pub fn command(search: &Search, origin: Origin, size: usize) -> String {
    let name = if origin == Origin::Kept { "test" } else { "stress" };
    let mut command = format!("{} {name} {}", toolkit(), quote(&search.referee.problem.called));
    let (named, Overrides { seconds, megabytes }) = (search.cast.named, search.referee.overrides);
    for (option, value) in [
        ("--against", named.against.map(String::from)),
        ("--reference", named.reference.map(String::from)),
        ("--generator", search.generator.map(String::from)),
        ("--time-limit", seconds.map(|it| it.to_string())),
        ("--memory-limit", megabytes.map(|it| it.to_string())),
    ] {
        command.extend(value.map(|value| format!(" {option} {}", quote(&value))));
    }
    let max_size = search.inputs.sized(" --max-size", size);
    match origin {
        Origin::Seed(seed) => format!("{command} --seed {seed}{max_size} --cases 1"),
        // So few cases are the worst ones up to this one, and then one seed.
        Origin::Worst(index) => format!("{command}{max_size} --cases {}", index + 2),
        Origin::Validator(seed) if size == FULL => {
            format!("{command} --seed {seed} --validator-size full --cases 1")
        }
        Origin::Validator(seed) => {
            format!("{command} --seed {seed} --validator-size {size} --cases 1")
        }
        Origin::Kept => format!("{command} --sample {}", quote(&shown(&search.inputs.kept))),
    }
}
