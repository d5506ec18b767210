//! Tries the cases in turn. At the first failure it stops, keeps the input, and makes the report.

use super::case::{Case, Patience, Search, Tried};
use super::report;
use super::schedule::{schedule, Slot};
use super::shrink::shrink;
use crate::files;
use crate::problem::{protect, Origin};
use crate::program::Role;
use crate::terminal::{counted, note, shown, warn};
use crate::verdict::{CheckerFault, Tally, Trust, Verdict, PATIENCE_SECONDS};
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

/// A search that is under way.
struct Trial<'a> {
    search: &'a Search<'a>,
    tally: &'a mut Tally,
    progress: ProgressBar,
    tried: Tried,
    /// The early large cases that the trusted solution did not answer at once. A brute force may
    /// fail on those, and still find a mistake in a smaller one. So they are tried again later.
    postponed: Vec<Slot>,
    /// The size from which the trusted solution is too slow, and is no longer asked.
    slow_from: Option<usize>,
}

impl Search<'_> {
    /// Tries up to `cases` inputs, and adds each distinct one to the `tally`.
    pub fn run(&self, first_seed: u64, cases: usize, tally: &mut Tally) -> Result<Option<Finding>> {
        let (has_random, worst_count) =
            (self.generators.has_random(), self.generators.worst_count());
        let cases = if has_random { cases } else { cases.min(worst_count) };
        note(report::plan(self, cases));
        let progress = ProgressBar::new(cases as u64)
            .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?)
            .with_finish(ProgressFinish::AndClear);
        let (unjudged_samples, tried) = (tally.unjudged, Tried::default());
        let mut trial =
            Trial { search: self, tally, progress, tried, postponed: Vec::new(), slow_from: None };

        let mut failure =
            trial.try_all(schedule(cases, first_seed, self.largest, worst_count, has_random))?;
        if failure.is_none() {
            let postponed = std::mem::take(&mut trial.postponed);
            failure = trial.try_all(postponed)?;
        }
        let Trial { progress, tried, slow_from, .. } = trial;
        if let Some(case) = failure {
            let line = report::first_failure(self, progress.position(), &case);
            progress.suspend(|| note(line));
            return Ok(Some(investigate(self, case, tried, progress)));
        }
        progress.finish_and_clear();
        if tried.count() * FEW_DISTINCT <= cases {
            let distinct = counted(tried.count(), "distinct input");
            warn(format!("{cases} cases gave only {distinct}: the generator may ignore SEED"));
        }
        let unjudged = tally.unjudged - unjudged_samples;
        if unjudged > 0 {
            let why = match (self.trust, slow_from) {
                (Trust::Nobody(why), _) => why.clone(),
                (Trust::Vouched(it) | Trust::Assumed(it), None) => {
                    format!("{} calls them too large", it.title())
                }
                (Trust::Vouched(it) | Trust::Assumed(it), Some(size)) => {
                    format!("{} is too slow{}", it.title(), report::sized(self, " from size", size))
                }
            };
            let inputs = counted(unjudged, "input");
            tally.remarks.push(format!("no answers were compared for {inputs}, because {why}. Only limits and crashes were checked"));
        }
        Ok(None)
    }
}

impl Trial<'_> {
    /// The first of the `slots` that fails.
    fn try_all(&mut self, slots: impl IntoIterator<Item = Slot>) -> Result<Option<Case>> {
        for slot in slots {
            self.progress.inc(1);
            let input = self.search.generators.input(slot.origin, slot.size)?;
            if self.tried.contains(&input) {
                continue;
            }
            match self.try_one(slot, &input) {
                Ok(None) => {}
                Err(error) if error.is::<CheckerFault>() => {
                    let kept = keep(self.search, slot.origin, slot.size, &input);
                    return Err(anyhow!("{error:#}\n{}", kept.trim_end()));
                }
                outcome => return outcome,
            }
        }
        Ok(None)
    }

    /// The case, if it fails.
    fn try_one(&mut self, slot: Slot, input: &[u8]) -> Result<Option<Case>> {
        let run = |trusted| {
            self.search.case(
                slot.origin,
                slot.size,
                input,
                Patience { trusted, tested: f64::INFINITY },
            )
        };
        let mut case = match self.slow_from {
            Some(size) if slot.size >= size => run(None)?,
            _ if slot.is_early => run(Some(PATIENCE_SECONDS))?,
            _ => run(Some(f64::INFINITY))?,
        };
        if case.role == Role::Trusted && slot.is_early {
            case = run(None)?;
            if !case.judgement.verdict.failed() {
                self.postponed.push(Slot { is_early: false, ..slot });
                return Ok(None);
            }
        } else if case.role == Role::Trusted && case.judgement.verdict == Verdict::TooSlow {
            self.slow_from = Some(slot.size);
            case = run(None)?;
        }
        self.tried.insert(input);
        if case.role == Role::Tested {
            self.tally.add(&case.judgement, input);
        }
        Ok(case.judgement.verdict.failed().then_some(case))
    }
}

/// Replaces `case` with a shorter one if that can tell more, and reports on it.
fn investigate(search: &Search, mut case: Case, tried: Tried, progress: ProgressBar) -> Finding {
    let mut report = if case.judgement.verdict == Verdict::TooSlow {
        report::too_slow(search, &case)
    } else if let Some(report) = progress.suspend(|| report::cannot_run(search, &case)) {
        report
    } else {
        let (first_words, first_crash) = (stderr_words(&case), report::first_crash(search, &case));
        if search.generators.has_random() {
            progress.suspend(|| note("looking for a shorter one"));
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
    report += &keep(search, case.origin, case.size, &case.input);
    Finding { case, report }
}

/// What the program wrote on standard error, without the numbers, which depend on the input.
fn stderr_words(case: &Case) -> Vec<u8> {
    case.judgement.run.stderr.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect()
}

/// Writes `input` under `target/`. Returns the lines that say where it is, and how to repeat it.
fn keep(search: &Search, origin: Origin, size: usize, input: &[u8]) -> String {
    let problem = &search.referee.problem;
    let folder = problem.workspace.target_folder().join("failed");
    let file = folder.join(format!("{}.in", problem.name));
    let place =
        match protect(problem.workspace, &file, &[]).and_then(|()| files::replace(&file, input)) {
            Ok(()) => format!("the input is in {}", shown(&file)),
            Err(error) => format!("the input is not kept: {error:#}"),
        };
    format!("{place}\nrepeat: {}\n", report::command(search, origin, size))
}
