//! Looks for a shorter input that fails in the same way. It tries more seeds and sizes, and
//! smaller counts in the input's plan. No input is edited, so every one stays valid.

use super::inputs::Inputs;
use super::schedule::{growing, ladder, weight, SMALL};
use super::trial::{Search, Tried};
use crate::fingerprint::Fingerprint;
use crate::terminal::{note, warn};
use crate::validator::{remake, Scale};
use crate::verdict::{Case, Input, Origin, Patience};
use anyhow::Result;
use indicatif::ProgressBar;
use std::time::{Duration, Instant};

const MOST_TIME: Duration = Duration::from_secs(10);
/// If a generator's failure has more bytes than this, the validator gets half of that time.
const LONG: usize = 1000;
/// How many inputs the climb from the smallest size tries.
const CLIMB_CASES: usize = 60;
/// It stops at this size, if the failure is at the upper bounds of the validator.
const MOST_NARROW: usize = 3000;
/// How many seeds the descent tries at a small size.
const SEEDS: f64 = 400.0;
/// It leaves a size after this many seeds in a row whose input is too long, or was tried before.
const USELESS_SEEDS: u64 = 50;
/// It ends after this many sizes in a row with no shorter failure.
const BARREN_SIZES: usize = 3;

/// What makes the inputs.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Generator,
    Validator,
}

impl Maker {
    fn make(self, inputs: &Inputs, seed: u64, size: usize) -> Result<Option<Input>> {
        inputs.make(match self {
            Maker::Generator => Origin::Generator { seed, size },
            Maker::Validator => Origin::Validator { seed, scale: Scale::Narrow(size as u64) },
        })
    }
}

struct Shrinker<'a> {
    search: &'a Search<'a>,
    progress: &'a ProgressBar,
    deadline: Instant,
    tried: Tried,
    best: Case,
}

#[derive(PartialEq)]
enum Attempt {
    /// The input is too long, or was tried before.
    Useless,
    /// It passed, or failed in another way.
    Missed,
    Shorter,
    OutOfTime,
}

/// The shortest failure that is found in time. `tried` has the inputs that need no second try.
pub fn shrink(search: &Search, case: Case, tried: Tried, progress: &ProgressBar) -> Case {
    if search.inputs.generators.random.is_empty() && !search.inputs.has_validator() {
        return case;
    }
    progress.suspend(|| note("looking for a shorter one"));
    let mut shrinker = Shrinker { search, progress, deadline: Instant::now(), tried, best: case };
    // A generator or a checker that fails now must not lose the failure that was found.
    if let Err(error) = shrinker.run() {
        progress.suspend(|| warn(format!("cannot look further: {error:#}")));
    }
    shrinker.best
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<()> {
        let (inputs, mut time) = (&self.search.inputs, MOST_TIME);
        let needs_validator = |case: &Case| {
            case.input.built.is_some() || (inputs.has_validator() && case.input.bytes.len() > LONG)
        };
        if self.best.input.built.is_none() && !inputs.generators.random.is_empty() {
            if needs_validator(&self.best) {
                time /= 2;
            }
            self.deadline = Instant::now() + time;
            self.climb(Maker::Generator)?;
        }
        // The survey is made once for a problem, so its time does not count.
        if !needs_validator(&self.best) || inputs.survey()?.is_none() {
            return Ok(());
        }
        self.deadline = Instant::now() + time;
        // An input that is just large enough for a memory limit might pass the next time.
        let Case { input, judgement, .. } = &self.best;
        if input.origin.size().is_none() && !judgement.verdict.has_broken_limit() {
            let counts = input.built.as_ref().map_or(Vec::new(), |built| built.plan.counts());
            // All together come first, because one small count leaves the input large.
            self.lower(&counts)?;
            counts.iter().try_for_each(|&id| self.lower(&[id]))?;
        }
        self.climb(Maker::Validator)
    }

    /// Gives these counts of the best failure's plan the smallest value with which it still fails.
    fn lower(&mut self, counts: &[usize]) -> Result<()> {
        let Some(plan) = self.best.input.built.as_ref().map(|built| built.plan.clone()) else {
            return Ok(());
        };
        let top = plan.largest(counts);
        for value in ladder(top as usize).into_iter().map(|it| it as u64).filter(|&it| it < top) {
            let plan = plan.capped(counts, value);
            let make = |inputs: &Inputs| inputs.build(|run, survey| remake(run, survey, plan));
            if matches!(self.attempt(make)?, Attempt::Shorter | Attempt::OutOfTime) {
                break;
            }
        }
        Ok(())
    }

    /// Goes from the smallest size up to the first failure. A large input often shows a mistake
    /// that a small one shows too, and coming down from there would use up the time.
    /// Then it descends.
    fn climb(&mut self, maker: Maker) -> Result<()> {
        let top = match self.size_by(maker) {
            Some(..=SMALL) => return self.descend(maker),
            Some(size) => size - 1,
            None => MOST_NARROW,
        };
        for (seed, size) in (1..).zip(growing(CLIMB_CASES, top)) {
            let attempt = self.attempt(|inputs| maker.make(inputs, seed, size))?;
            if matches!(attempt, Attempt::Shorter | Attempt::OutOfTime) {
                break;
            }
        }
        self.descend(maker)
    }

    /// The size of the best failure, unless it has none that `maker` would understand.
    fn size_by(&self, maker: Maker) -> Option<usize> {
        match (maker, &self.best.input.built) {
            (Maker::Generator, None) | (Maker::Validator, Some(_)) => self.best.input.origin.size(),
            _ => None,
        }
    }

    /// Tries many seeds at each size, from about the size of the best failure downwards.
    fn descend(&mut self, maker: Maker) -> Result<()> {
        // The first failure may be many tiny tests in one input, where a single one that is
        // a little larger would fail too.
        let Some(first) = self.size_by(maker) else { return Ok(()) };
        let top = match self.best.input.built {
            None if first < SMALL => self.search.largest.min(first + 1),
            _ => first,
        };
        let mut barren = 0;
        for size in ladder(top).into_iter().rev() {
            if size <= first {
                barren += 1;
            }
            let mut last_useful = 0;
            for seed in 0..(SEEDS * weight(size)).ceil() as u64 {
                match self.attempt(|inputs| maker.make(inputs, seed, size))? {
                    Attempt::Useless if seed >= last_useful + USELESS_SEEDS => break,
                    Attempt::Useless => {}
                    Attempt::Missed => last_useful = seed,
                    Attempt::Shorter => (last_useful, barren) = (seed, 0),
                    Attempt::OutOfTime => return Ok(()),
                }
            }
            if barren == BARREN_SIZES {
                break;
            }
        }
        Ok(())
    }

    fn attempt(&mut self, make: impl FnOnce(&Inputs) -> Result<Option<Input>>) -> Result<Attempt> {
        if Instant::now() >= self.deadline {
            return Ok(Attempt::OutOfTime);
        }
        let bytes = self.best.input.bytes.len();
        self.progress.set_message(format!("shrinking: {bytes} bytes so far"));
        let Some(input) = make(&self.search.inputs)? else {
            return Ok(Attempt::Useless);
        };
        if input.bytes.len() >= bytes || !self.tried.insert(Fingerprint::of(&input.bytes)) {
            return Ok(Attempt::Useless);
        }
        let left = self.deadline.saturating_duration_since(Instant::now()).as_secs_f64();
        let patience = Patience { trusted: Some(left), tested: left };
        let case = self.search.cast.examine(input, patience)?;
        if !fails_alike(&case, &self.best) {
            return Ok(Attempt::Missed);
        }
        self.best = case;
        Ok(Attempt::Shorter)
    }
}

/// Whether the same solution got the same verdict in both, with the same exit status or signal.
fn fails_alike(one: &Case, other: &Case) -> bool {
    one.outcome == other.outcome
        && one.judgement.verdict == other.judgement.verdict
        && one.judgement.run.ending == other.judgement.run.ending
}
