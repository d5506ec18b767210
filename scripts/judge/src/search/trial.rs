//! Tries the made inputs in turn, and stops at the first failure.

use super::finding::{investigate, Finding};
use super::hunt::{Hunt, Records};
use super::inputs::Inputs;
use super::schedule::{self, Slot};
use super::{kept, report};
use crate::fingerprint::Fingerprint;
use crate::program::Role;
use crate::terminal::{counted, in_one_line, note, warn};
use crate::validator::{Scale, FULL_SEEDS};
use crate::verdict::{
    Case, Cast, Input, Outcome, Patience, Solution, Tally, Trust, PATIENCE_SECONDS,
};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::collections::HashSet;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

/// The generator may ignore SEED, if no more than one input in this many is new.
const FEW_DISTINCT: usize = 3;
/// After a pass, the largest inputs run with overflow checks. Inputs of one size may have very
/// different values, so these are as many as fit in both limits, and one at least.
const OVERFLOW_INPUTS: usize = 24;
const OVERFLOW_BYTES: usize = 16 << 20;

/// The inputs that have been tried. There are few small inputs, so the same ones come often.
pub type Tried = HashSet<Fingerprint>;

pub struct Search<'a> {
    pub cast: &'a Cast<'a>,
    pub trust: &'a Trust,
    pub inputs: Inputs<'a>,
    /// The largest size to generate.
    pub largest: usize,
}

/// Which cases to try.
pub struct Request {
    pub first_seed: u64,
    pub cases: usize,
    /// With this, all the inputs come from the validator.
    pub scale: Option<Scale>,
    pub aim: Aim,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Try the same inputs every time.
    Verdict,
    /// Go on to hunt for the slowest input, and keep it.
    WorstCase,
}

/// A search that is under way.
struct Trial<'a> {
    search: &'a Search<'a>,
    tally: &'a mut Tally,
    progress: ProgressBar,
    aim: Aim,
    seen: Seen,
}

/// What the cases have shown so far.
#[derive(Default)]
struct Seen {
    tried: Tried,
    /// The early large cases that the trusted solution did not answer at once. A brute force may
    /// fail on those, and still find a mistake in a smaller one. So they are tried again later.
    postponed: Vec<Slot>,
    /// The size and the length of the last input for which the trusted solution was too slow.
    /// It is not asked about larger ones.
    slow_from: Option<(Option<usize>, usize)>,
    /// The inputs that the tested solution has passed, and those at the upper bounds. The validator
    /// may repeat an input of the generator, so these are compared only at the end.
    passed: Tried,
    at_bounds: Tried,
    has_built_input: bool,
    /// The largest of the inputs that it has passed, the largest first.
    largest: Vec<Vec<u8>>,
    /// The length of the shortest input on which the references disagree.
    shortest_disputed: Option<usize>,
    has_excused: bool,
    records: Records,
}

impl<'a> Search<'a> {
    /// Builds the programs side by side. The options are `--generator` and `--max-size`.
    pub fn new(
        cast: &'a Cast<'a>,
        generator: Option<&'a str>,
        max_size: Option<usize>,
    ) -> Result<Self> {
        let referee = cast.referee;
        let (trust, inputs) = thread::scope(|scope| {
            let inputs = scope.spawn(|| Inputs::of(referee, generator));
            (cast.trust(), inputs.join().expect("a compile does not panic"))
        });
        let (inputs, trust) = (inputs?, trust?);
        let max_size = max_size.unwrap_or(referee.settings.max_size);
        let largest = if inputs.generators.ignore_size() { 1 } else { max_size };
        Ok(Search { cast, trust, inputs, largest })
    }

    pub fn trusted(&self) -> Option<&'a Solution> {
        self.trust.solution()
    }

    /// The solution that the judgement of `case` is about.
    pub fn runner(&self, case: &Case) -> &Solution {
        match (self.trusted(), case.culprit()) {
            (Some(trusted), Some(Role::Trusted)) => trusted,
            _ => &self.cast.tested,
        }
    }

    /// Tries the inputs, and adds each distinct one to the `tally`.
    pub fn run(&self, request: Request, tally: &mut Tally) -> Result<Option<Finding>> {
        let Request { first_seed, mut cases, scale, aim } = request;
        let start = Instant::now();
        let (random, worst) = (&self.inputs.generators.random, &self.inputs.generators.worst);
        let has_random = !random.is_empty();
        let wanted = if self.inputs.has_validator() { cases } else { 0 };
        let made = schedule::validated(wanted, first_seed, has_random, scale);
        if scale.is_some() {
            cases = 0;
        } else if !has_random {
            cases = cases.min(worst.len());
        }
        let generated =
            schedule::generated(cases, first_seed, self.largest, worst.len(), has_random);
        let wanted = made.len();
        note(report::plan(self, cases, wanted));

        let progress = ProgressBar::new((cases + wanted) as u64)
            .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?)
            .with_finish(ProgressFinish::AndClear);
        let mut trial = Trial { search: self, tally, progress, aim, seen: Seen::default() };
        let mut failure = thread::scope(|scope| {
            // A pass needs the build with overflow checks, and so does the report of a failure.
            self.cast.tested.bundle().map(|bundle| scope.spawn(bundle.overflow_build()));
            match trial.try_generated(generated, cases)? {
                None => trial.try_all(made),
                failure => Ok(failure),
            }
        })?;
        // With fewer cases than the fixed set has, the user wants just those.
        let hunts = aim == Aim::WorstCase && scale.is_none() && wanted > FULL_SEEDS as usize;
        if failure.is_none() && hunts && trial.seen.has_built_input {
            let Trial { tally, progress, seen, .. } = &mut trial;
            let mut hunt = Hunt { search: self, tally, progress, records: &mut seen.records };
            failure = hunt.run(first_seed, request.cases, start)?;
        }
        if let Some(case) = failure {
            return Ok(Some(trial.conclude(case)));
        }
        if aim == Aim::WorstCase {
            trial.tally.remarks.extend(trial.seen.records.keep_slowest(self));
        }
        trial.progress.finish_and_clear();
        trial.look_for_overflow();
        trial.remark_on_bounds(wanted > 0 && !trial.seen.has_built_input);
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
            self.warn(format!("{cases} cases gave only {distinct}: the generator may ignore SEED"));
        }
        Ok(failure)
    }

    /// The first of the `slots` that fails. Another thread makes the next input in the meantime.
    fn try_all(&mut self, slots: impl IntoIterator<Item = Slot> + Send) -> Result<Option<Case>> {
        let inputs = &self.search.inputs;
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            // Sending fails when the loop below has ended.
            let send = move |slot: Slot| sender.send((slot, inputs.make(slot.origin))).ok();
            scope.spawn(|| slots.into_iter().try_for_each(send));
            for (slot, input) in receiver {
                self.progress.inc(1);
                let Some(input) = input? else { continue };
                if let Some(failure) = self.try_one(input, slot)? {
                    return Ok(Some(failure));
                }
            }
            Ok(None)
        })
    }

    /// The case, if it fails.
    fn try_one(&mut self, input: Input, slot: Slot) -> Result<Option<Case>> {
        let (seen, fingerprint) = (&mut self.seen, Fingerprint::of(&input.bytes));
        seen.has_built_input |= input.built.is_some();
        if input.built.as_ref().is_some_and(|built| built.is_at_bounds) {
            seen.at_bounds.insert(fingerprint);
        }
        if seen.tried.contains(&fingerprint) {
            return Ok(None);
        }
        // Only the sizes that a generator takes can be compared with each other.
        let is_sized = input.built.is_none() && !self.search.inputs.generators.ignore_size();
        let size = if is_sized { slot.origin.size() } else { None };
        let length = input.bytes.len();
        let trusted = match (seen.slow_from, size) {
            (Some((Some(slow), _)), Some(size)) if size >= slow => None,
            (Some((_, slow)), None) if length >= slow => None,
            _ if slot.is_early => Some(PATIENCE_SECONDS),
            _ => Some(f64::INFINITY),
        };
        let mut case = self.search.cast.examine(input, Patience { trusted, ..Patience::FULL })?;
        match case.outcome {
            Outcome::Unanswered | Outcome::Failed(Role::Trusted) if slot.is_early => {
                seen.postponed.push(Slot { is_early: false, ..slot });
                return Ok(None);
            }
            Outcome::Unanswered => {
                if trusted.is_some() {
                    seen.slow_from = Some((size, length));
                }
                let title = self.search.trust.title();
                let from =
                    seen.slow_from.and_then(|(size, _)| Some(format!(" from size {}", size?)));
                case.outcome =
                    Outcome::Unjudged(format!("{title} is too slow{}", from.unwrap_or_default()));
            }
            _ => {}
        }
        seen.tried.insert(fingerprint);
        self.tally.add(&case);
        if case.culprit().is_some() {
            return Ok(Some(case));
        }
        self.take_note(case, fingerprint);
        Ok(None)
    }

    /// Remembers what a case that has not failed may be needed for, and warns of it if need be.
    fn take_note(&mut self, case: Case, fingerprint: Fingerprint) {
        if self.aim == Aim::WorstCase && !matches!(case.outcome, Outcome::Dropped(_)) {
            self.seen.records.add(&case.input, &case.judgement.run);
        }
        let (problem, input) = (&self.search.cast.referee.problem, case.input.bytes);
        let warning = case.outcome.warning().unwrap_or_default();
        match case.outcome {
            Outcome::Dropped(_) => return,
            Outcome::Excused(_) => {
                if !std::mem::replace(&mut self.seen.has_excused, true) {
                    let (name, verdict) = (self.search.cast.tested.name(), case.judgement.verdict);
                    let place = kept::set_aside(problem, "many-cases", &input);
                    self.warn(format!("{name}: {verdict}, but {warning}: {place}"));
                }
                return;
            }
            Outcome::Disputed(_)
                if self.seen.shortest_disputed.is_none_or(|it| input.len() < it) =>
            {
                let place = kept::set_aside(problem, "disputed", &input);
                if self.seen.shortest_disputed.replace(input.len()).is_none() {
                    self.warn(format!("{warning}: {place}"));
                }
            }
            _ => {}
        }
        self.seen.passed.insert(fingerprint);
        let largest = &mut self.seen.largest;
        largest.push(input);
        largest.sort_by_key(|input| std::cmp::Reverse(input.len()));
        largest.truncate(OVERFLOW_INPUTS);
        while largest.len() > 1 && largest.iter().map(Vec::len).sum::<usize>() > OVERFLOW_BYTES {
            largest.pop();
        }
    }

    fn warn(&self, text: String) {
        self.progress.suspend(|| warn(text));
    }

    fn conclude(self, case: Case) -> Finding {
        let line = report::first_failure(self.search, self.progress.position(), &case);
        self.progress.suspend(|| note(line));
        investigate(self.search, case, self.seen.tried, self.progress)
    }

    /// An overflow is only a warning, because some programs wrap on purpose.
    fn look_for_overflow(&self) {
        let Cast { referee, tested, .. } = self.search.cast;
        let inputs = self.seen.largest.iter().map(Vec::as_slice);
        if let Some((input, overflow)) = tested.overflow(inputs, referee.limits(tested)) {
            let place = kept::set_aside(&referee.problem, "overflow", input);
            warn(format!("{} passes, but a number overflows: {overflow}: {place}", tested.title()));
        }
    }

    /// Says in the tally if no input was as large as the problem allows, and why.
    fn remark_on_bounds(&mut self, has_made_none: bool) {
        let (inputs, referee) = (&self.search.inputs, self.search.cast.referee);
        if !self.seen.passed.is_disjoint(&self.seen.at_bounds) || inputs.replacement.is_some() {
            return;
        }
        let cause = match referee.validator() {
            // A generator that takes a size has been asked for the largest.
            None if !inputs.generators.ignore_size() || !referee.problem.is_imported() => return,
            None => ", because there is no `validator`".into(),
            Some(Err(error)) => format!(", because {}", in_one_line(error)),
            Some(Ok(_)) if has_made_none => ", because the validator could not make one".into(),
            Some(Ok(_)) => String::new(),
        };
        self.tally.remarks.push(format!("no input reached the upper bounds{cause}"));
    }
}
