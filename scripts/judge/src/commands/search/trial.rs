//! Tries the cases in turn. At the first failure it stops, keeps the input, and makes the report.

use super::report;
use super::schedule::{schedule, Slot};
use super::shrink::shrink;
use super::tester::{Case, Tester, Tried};
use crate::commands::protection::protect;
use crate::files;
use crate::problem::Origin;
use crate::terminal::{counted, note, shown, warn};
use crate::verdict::{CheckerFault, Tally, Verdict};
use anyhow::{anyhow, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The generator may ignore SEED, if no more than one input in this many is new.
const FEW_DISTINCT: usize = 3;

/// A failure.
pub struct Finding {
    pub case: Case,
    /// Lines of text. The last one is the command that repeats the case.
    pub report: String,
}

/// Tries up to `cases` inputs, and adds each distinct one to the `tally`.
pub fn search(
    tester: &Tester,
    first_seed: u64,
    cases: usize,
    tally: &mut Tally,
) -> Result<Option<Finding>> {
    let generators = &tester.generators;
    let cases = if generators.has_random() { cases } else { cases.min(generators.worst_count()) };
    note(report::plan(tester, cases));
    let progress = ProgressBar::new(cases as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?)
        .with_finish(ProgressFinish::AndClear);
    let worst_count = generators.worst_count();
    let slots = schedule(cases, first_seed, tester.largest, worst_count, generators.has_random());

    let mut tried = Tried::default();
    let mut failure = None;
    for (number, Slot { origin, size, is_early }) in (1..).zip(slots) {
        progress.set_position(number - 1);
        let input = generators.input(origin, size)?;
        if !tried.insert(&input) {
            continue;
        }
        let case = match tester.case(origin, size, &input, None) {
            Err(error) if error.is::<CheckerFault>() => {
                return Err(anyhow!(
                    "{error:#}\n{}",
                    keep(tester, origin, size, &input).trim_end()
                ));
            }
            outcome => outcome?,
        };
        if !case.has_trusted_failed {
            tally.add(&case.judgement);
        }
        if case.judgement.verdict.failed() {
            // A brute force may be too slow for the largest input, and still find a mistake in a
            // smaller one. So this failure is reported only if no other follows.
            let can_wait = is_early && case.has_trusted_failed;
            failure = Some((number, case));
            if !can_wait {
                break;
            }
        }
    }
    if let Some((number, case)) = failure {
        progress.suspend(|| note(report::first_failure(tester, number, &case)));
        return Ok(Some(investigate(tester, case, tried, progress)));
    }
    progress.finish_and_clear();
    if tried.count() * FEW_DISTINCT <= cases {
        let distinct = counted(tried.count(), "distinct input");
        warn(format!("{cases} cases gave only {distinct}: the generator may ignore SEED"));
    }
    Ok(None)
}

/// Replaces `case` with a shorter one if that can tell more, and reports on it.
fn investigate(tester: &Tester, mut case: Case, tried: Tried, progress: ProgressBar) -> Finding {
    let mut report = if case.judgement.verdict == Verdict::TooSlow {
        report::too_slow(tester, &case)
    } else if let Some(report) = progress.suspend(|| report::cannot_run(tester, &case)) {
        report
    } else {
        let (first_words, first_crash) = (stderr_words(&case), report::first_crash(tester, &case));
        if tester.generators.has_random() {
            progress.suspend(|| note("looking for a shorter one"));
            case = shrink(tester, case, tried, &progress);
        }
        progress.finish_and_clear();
        let culprit = tester.culprit(&case);
        tester.referee.look_for_overflow(culprit, &case.input, &mut case.judgement);
        let mut report = report::counterexample(tester, &case);
        // All panics have one exit status, and so do all exceptions. Only the message differs.
        if case.judgement.verdict == Verdict::Crashed && stderr_words(&case) != first_words {
            report += &first_crash;
        }
        report
    };
    progress.finish_and_clear();
    report += &keep(tester, case.origin, case.size, &case.input);
    Finding { case, report }
}

/// What the program wrote on standard error, without the numbers, which depend on the input.
fn stderr_words(case: &Case) -> Vec<u8> {
    case.judgement.run.stderr.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect()
}

/// Writes `input` under `target/`. Returns the lines that say where it is, and how to repeat it.
fn keep(tester: &Tester, origin: Origin, size: usize, input: &[u8]) -> String {
    let problem = &tester.referee.problem;
    let folder = problem.workspace.target_folder().join("failed");
    let file = folder.join(format!("{}.in", problem.name));
    let place =
        match protect(problem.workspace, &file, &[]).and_then(|()| files::replace(&file, input)) {
            Ok(()) => format!("the input is in {}", shown(&file)),
            Err(error) => format!("the input is not kept: {error:#}"),
        };
    format!("{place}\nrepeat: {}\n", report::command(tester, origin, size))
}
