//! Looks further into the first failure, and puts its report together.

use super::case::{Case, Search, Tried};
use super::inputs::Origin;
use super::kept::keep;
use super::report;
use super::shrink::shrink;
use crate::program::Role;
use crate::verdict::Verdict;
use indicatif::ProgressBar;

/// A failure.
pub struct Finding {
    pub case: Case,
    /// Lines of text. The last one is the command that repeats the case.
    pub report: String,
}

pub enum Shrinking {
    Wanted,
    /// An earlier command has already looked for a shorter input.
    Done,
}

/// Replaces `case` with a shorter one if that can tell more, and reports on it.
pub fn investigate(
    search: &Search,
    mut case: Case,
    shrinking: Shrinking,
    tried: Tried,
    progress: ProgressBar,
) -> Finding {
    let mut report = if case.judgement.verdict == Verdict::TooSlow {
        report::too_slow(search, &case)
    } else if let Some(report) = progress.suspend(|| report::cannot_run(search, &case)) {
        report
    } else {
        let (first_words, first_crash) = (stderr_words(&case), report::first_crash(search, &case));
        if let Shrinking::Wanted = shrinking {
            case = shrink(search, case, tried, &progress);
        }
        progress.finish_and_clear();
        let culprit = search.culprit(&case);
        search.referee.look_for_overflow(culprit, &case.input, &mut case.judgement);
        let mut report = report::counterexample(search, &case);
        // All panics have one exit status, and so do all exceptions. Only the message differs.
        if case.judgement.verdict == Verdict::Crashed && stderr_words(&case) != first_words {
            report += &first_crash;
        }
        report
    };
    progress.finish_and_clear();
    report += &match case.role {
        Role::Tested => search.referee.advice(&search.cast.tested, case.judgement.verdict),
        _ => format!(
            "there is no verdict, because {} is trusted, and it failed\n",
            search.culprit(&case).title()
        ),
    };
    match case.origin {
        Origin::Validator(_) => report += &report::from_validator(search, &case),
        Origin::Kept => report +=
            "this is the input of an earlier failure. If it does not suit the problem, delete it\n",
        Origin::Seed(_) | Origin::Worst(_) => {}
    }
    report += &keep(search, case.origin, case.size, &case.input);
    Finding { case, report }
}

/// What the program wrote on standard error, without the numbers, which depend on the input.
fn stderr_words(case: &Case) -> Vec<u8> {
    case.judgement.run.stderr.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect()
}
