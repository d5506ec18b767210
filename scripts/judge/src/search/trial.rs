//! Tries the cases in turn, and stops at the first failure.

use super::case::{Case, Fingerprint, Patience, Search, Tried};
use super::finding::{investigate, Finding, Shrinking};
use super::inputs::Origin;
use super::schedule::{self, Slot};
use super::{kept, report};
use crate::program::Role;
use crate::terminal::{counted, note, warn};
use crate::validator::Made;
use crate::verdict::{CheckerFault, Tally, Trust, Verdict, PATIENCE_SECONDS};
use anyhow::{anyhow, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::mpsc;
use std::thread;

/// The generator may ignore SEED, if no more than one input in this many is new.
const FEW_DISTINCT: usize = 3;

/// Which cases to try.
pub struct Request {
    pub first_seed: u64,
    pub cases: usize,
    /// Whether the input of the last failure comes first.
    pub recalls: bool,
    /// With this, all the inputs come from the validator, and have this size.
    pub validator_size: Option<usize>,
}

/// A search that is under way.
struct Trial<'a> {
    search: &'a Search<'a>,
    tally: &'a mut Tally,
    progress: ProgressBar,
    seen: Seen,
}

/// What the cases have shown so far.
#[derive(Default)]
struct Seen {
    tried: Tried,
    /// The early large cases that the trusted solution did not answer at once. A brute force may
    /// fail on those, and still find a mistake in a smaller one. So they are tried again later.
    postponed: Vec<Slot>,
    /// The size from which the trusted solution is too slow, and is no longer asked.
    slow_from: Option<usize>,
    /// How many inputs passed with no answer to compare, and how many were not used.
    unjudged: usize,
    dropped: usize,
    /// The inputs that the tested solution has run on, and those at the upper bounds. The validator
    /// may repeat an input of the generator, so these are compared only at the end.
    ran: Tried,
    at_bounds: Tried,
    has_validated_input: bool,
}

impl Search<'_> {
    /// Tries the inputs, and adds each distinct one to the `tally`.
    pub fn run(&self, request: Request, tally: &mut Tally) -> Result<Option<Finding>> {
        let Request { first_seed, mut cases, recalls, validator_size } = request;
        let (random, worst) = (&self.inputs.generators.random, &self.inputs.generators.worst);
        let has_random = !random.is_empty();
        let wanted = if self.inputs.has_validator() { cases } else { 0 };
        let made = schedule::validated(wanted, first_seed, has_random, validator_size);
        if validator_size.is_some() {
            cases = 0;
        } else if !has_random {
            cases = cases.min(worst.len());
        }
        let generated =
            schedule::generated(cases, first_seed, self.largest, worst.len(), has_random);
        let recalled = if recalls { kept::recall(self)? } else { None };
        note(report::plan(self, recalled.is_some(), cases, made.len()));

        let progress = ProgressBar::new((cases + made.len()) as u64)
            .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?)
            .with_finish(ProgressFinish::AndClear);
        let mut trial = Trial { search: self, tally, progress, seen: Seen::default() };
        match trial.try_all(recalled)? {
            Some(case) if case.role == Role::Tested => {
                return Ok(Some(trial.conclude(case, Shrinking::Done)))
            }
            Some(_) => trial.seen.dropped += 1,
            None => {}
        }
        if let Some(case) = trial.try_generated(generated, cases)? {
            return Ok(Some(trial.conclude(case, Shrinking::Wanted)));
        }
        let wanted = made.len();
        if let Some(case) = trial.try_all(made)? {
            return Ok(Some(trial.conclude(case, Shrinking::Wanted)));
        }
        trial.progress.finish_and_clear();
        trial.remark(wanted > 0 && !trial.seen.has_validated_input);
        Ok(None)
    }
}

impl Trial<'_> {
    fn try_generated(
        &mut self,
        slots: impl Iterator<Item = Slot> + Send,
        cases: usize,
    ) -> Result<Option<Case>> {
        if let Some(case) = self.try_all(slots)? {
            return Ok(Some(case));
        }
        let postponed = std::mem::take(&mut self.seen.postponed);
        let failure = self.try_all(postponed)?;
        if failure.is_none() && cases > 0 && self.seen.tried.len() * FEW_DISTINCT <= cases {
            let distinct = counted(self.seen.tried.len(), "distinct input");
            self.progress.suspend(|| {
                warn(format!("{cases} cases gave only {distinct}: the generator may ignore SEED"))
            });
        }
        Ok(failure)
    }

    /// The first of the `slots` that fails. Another thread makes the next input in the meantime.
    fn try_all(&mut self, slots: impl IntoIterator<Item = Slot> + Send) -> Result<Option<Case>> {
        let (search, inputs) = (self.search, &self.search.inputs);
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            // Sending fails when the loop below has ended.
            let send =
                move |slot: Slot| sender.send((slot, inputs.make(slot.origin, slot.size))).ok();
            scope.spawn(|| slots.into_iter().try_for_each(send));
            for (slot, made) in receiver {
                self.progress.inc(1);
                let Some(made) = made? else { continue };
                match self.try_one(slot, &made) {
                    Ok(None) => {}
                    Err(error) if error.is::<CheckerFault>() => {
                        let kept = kept::keep(search, slot.origin, slot.size, &made.input);
                        return Err(anyhow!("{error:#}\n{}", kept.trim_end()));
                    }
                    outcome => return outcome,
                }
            }
            Ok(None)
        })
    }

    /// The case, if it fails.
    fn try_one(&mut self, slot: Slot, made: &Made) -> Result<Option<Case>> {
        let Slot { origin, size, is_early } = slot;
        self.seen.has_validated_input |= matches!(origin, Origin::Validator(_));
        let fingerprint = Fingerprint::of(&made.input);
        if made.is_at_bounds {
            self.seen.at_bounds.insert(fingerprint);
        }
        if self.seen.tried.contains(&fingerprint) {
            return Ok(None);
        }
        let search = self.search;
        let run = |trusted| {
            search.case(origin, size, &made.input, Patience { trusted, tested: f64::INFINITY })
        };
        let mut case = match self.seen.slow_from {
            Some(slow) if size >= slow => run(None)?,
            _ if is_early => run(Some(PATIENCE_SECONDS))?,
            _ => run(Some(f64::INFINITY))?,
        };
        if let Some(Case { role: Role::Trusted, judgement, .. }) = &case {
            if is_early {
                case = run(None)?;
                if !case.as_ref().is_some_and(Case::has_failed) {
                    self.seen.postponed.push(Slot { is_early: false, ..slot });
                    return Ok(None);
                }
            } else if judgement.verdict == Verdict::TooSlow {
                self.seen.slow_from = Some(size);
                case = run(None)?;
            }
        }
        self.seen.tried.insert(fingerprint);
        let Some(case) = case else {
            self.seen.dropped += 1;
            return Ok(None);
        };
        if case.role == Role::Tested {
            self.tally.add(&case.judgement, &made.input);
            self.seen.unjudged += usize::from(case.expected.is_none());
            self.seen.ran.insert(fingerprint);
        }
        Ok(case.has_failed().then_some(case))
    }

    fn conclude(self, case: Case, shrinking: Shrinking) -> Finding {
        let line = report::first_failure(self.search, self.progress.position(), &case);
        self.progress.suspend(|| note(line));
        investigate(self.search, case, shrinking, self.seen.tried, self.progress)
    }

    /// Notes in the tally what could not be checked.
    fn remark(&mut self, has_made_none: bool) {
        let Search { trust, inputs, .. } = self.search;
        let (title, remarks) =
            (trust.solution().map_or("", |it| it.title()), &mut self.tally.remarks);
        if self.seen.unjudged > 0 {
            let why = match (trust, self.seen.slow_from) {
                (Trust::Nobody(why), _) => why.clone(),
                (_, None) => format!("they are too large for {title}"),
                (_, Some(size)) => {
                    format!("{title} is too slow{}", inputs.sized(" from size", size))
                }
            };
            remarks.push(format!(
                "no answers were compared for {}, because {why}. Only limits and crashes were checked",
                counted(self.seen.unjudged, "input")
            ));
        }
        if self.seen.dropped > 0 {
            remarks.push(format!(
                "dropped {}, on which a trusted program failed, was slow, or disagreed with another",
                counted(self.seen.dropped, "input")
            ));
        }
        let cause = match &inputs.validator {
            _ if !self.seen.ran.is_disjoint(&self.seen.at_bounds) => return,
            // A generator that takes a size has been asked for the largest.
            None if !inputs.generators.ignore_size()
                || !self.search.referee.problem.is_imported() =>
            {
                return
            }
            None => ", because there is no `validator`".into(),
            Some(Err(error)) => format!(", because {}", report::in_one_line(error)),
            Some(Ok(_)) if has_made_none => ", because the validator could not make one".into(),
            Some(Ok(_)) => String::new(),
        };
        remarks.push(format!("no input reached the upper bounds{cause}"));
    }
}
