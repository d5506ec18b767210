//! Looks further into the first failure, and puts its report together.

use super::kept::{keep, set_aside, Source};
use super::report;
use super::shrink::shrink;
use super::trial::{Search, Tried};
use crate::program::Role;
use crate::status::Status;
use crate::validator::Validity;
use crate::verdict::{Case, Origin, Verdict};
use indicatif::ProgressBar;

/// A failure.
pub struct Finding {
    pub case: Case,
    /// Lines of text. The last one is the command that repeats the case.
    pub report: String,
}

impl Finding {
    pub fn status(&self) -> Status {
        self.case.culprit().map_or(Status::Well, Role::status_of_failure)
    }
}

/// Replaces `case` with a shorter one if that can tell more, and reports on it.
pub fn investigate(
    search: &Search,
    mut case: Case,
    tried: Tried,
    progress: ProgressBar,
) -> Finding {
    let referee = search.cast.referee;
    let mut report = if case.judgement.verdict == Verdict::TooSlow {
        report::too_slow(search, &case)
    } else if let Some(report) = progress.suspend(|| report::cannot_run(search, &case)) {
        report
    } else {
        let (first_words, first_crash) = (stderr_words(&case), report::first_crash(search, &case));
        case = shrink(search, case, tried, &progress);
        progress.finish_and_clear();
        referee.look_for_overflow(search.runner(&case), &case.input.bytes, &mut case.judgement);
        let mut report = report::counterexample(search, &case);
        // All panics have one exit status, and so do all exceptions. Only the message differs.
        if case.judgement.verdict == Verdict::Crashed && stderr_words(&case) != first_words {
            report += &first_crash;
        }
        report
    };
    progress.finish_and_clear();
    report.extend(case.notes.iter().map(|note| format!("{note}\n")));
    // This changes no verdict, because `--max-size` and `--generator` may pass the bounds on purpose.
    if case.input.built.is_none() {
        if let Ok(Some(Validity::Refused(message))) = referee.validity(&case.input.bytes) {
            report +=
                &format!("the generator may be wrong, because the validator says: {message}\n");
        }
    }
    report += &match case.culprit() {
        Some(Role::Checker) => "there is no verdict, because the checker itself failed\n".into(),
        Some(Role::Trusted) => format!(
            "there is no verdict, because {} is trusted, and it failed\n",
            search.runner(&case).title()
        ),
        _ => referee.advice(&search.cast.tested, &case.judgement),
    };

    let origin = case.input.origin;
    let source = match search.inputs.replacement {
        Some(_) => Source::Flag(origin),
        None => Source::Problem(origin),
    };
    let place = match case.culprit() {
        // The tested program has not run, so its own last failure stays.
        Some(Role::Trusted) => set_aside(&referee.problem, "unanswered", &case.input.bytes),
        _ => keep(&referee.problem, &case.input, source, search.cast.tested.title()),
    };
    // The file is the quickest way to time a large input again.
    let is_worst_case = case.input.built.is_some() && case.judgement.verdict.has_broken_limit();
    let command = report::command(search, if is_worst_case { Origin::LastFailure } else { origin });
    report += &format!("{place}\nrepeat: {command}\n");
    Finding { case, report }
}

/// What the program wrote on standard error, without the numbers, which depend on the input.
fn stderr_words(case: &Case) -> String {
    let message = report::crash_message(case);
    message.chars().filter(|character| !character.is_ascii_digit()).collect()
}
