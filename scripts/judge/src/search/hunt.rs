//! Hunts for a worst case, by changing the plans on which the tested program does worst.
//!
//! The tested program runs alone here, because only its time and its memory guide the hunt. An
//! input on which it fails then takes the same path as any other.

use super::kept;
use super::trial::Search;
use crate::problem::Built;
use crate::program::Run;
use crate::terminal::{counted, note, warn};
use crate::validator::{self, Plan, Scale, FULL_SEEDS};
use crate::verdict::{Case, Input, Outcome, Patience, Tally};
use anyhow::Result;
use fastrand::Rng;
use indicatif::ProgressBar;
use std::time::{Duration, Instant};

/// For each of `--cases`, the whole command gets this long, and the hunt gets this many plans.
const TIME_FOR_A_CASE: Duration = Duration::from_millis(110);
const PLANS_FOR_A_CASE: usize = 4;
/// The hunt gets at least this share of the time, however long the cases took.
const LEAST_SHARE: f64 = 0.5;
/// This many of the slowest plans are changed, because a short time is mostly noise.
const SLOW_PLANS: usize = 3;

/// The inputs on which the tested program has done worst, without failing.
#[derive(Default)]
pub struct Records {
    /// The slowest input, with its seconds.
    slowest: Option<(f64, Vec<u8>)>,
    /// The slowest plans, the slowest first, and the one that needed the most memory.
    slow: Vec<(f64, Plan)>,
    big: Option<(u64, Plan)>,
}

impl Records {
    pub fn add(&mut self, input: &Input, run: &Run) {
        if input.built.as_ref().is_some_and(|built| !built.is_fair()) {
            return;
        }
        if self.slowest.as_ref().is_none_or(|(seconds, _)| run.seconds > *seconds) {
            self.slowest = Some((run.seconds, input.bytes.clone()));
        }
        // A tiny input is never a worst case.
        let (Some(built), None) = (&input.built, input.origin.size()) else { return };
        self.slow.push((run.seconds, built.plan.clone()));
        self.slow.sort_by(|one, other| other.0.total_cmp(&one.0));
        self.slow.truncate(SLOW_PLANS);
        if run.memory > self.big.as_ref().map(|(bytes, _)| *bytes) {
            self.big = run.memory.map(|bytes| (bytes, built.plan.clone()));
        }
    }

    /// The plan to change next, or `None` for a new one. Half are new, and the slowest is next.
    fn parent(&self, random: &mut Rng) -> Option<&Plan> {
        match random.u8(..8) {
            0 | 1 => self.slow.first().map(|(_, plan)| plan),
            2 => random.choice(&self.slow).map(|(_, plan)| plan),
            3 => self.big.as_ref().map(|(_, plan)| plan),
            _ => None,
        }
    }

    /// Writes the slowest input to a file. Returns the sentence that says so.
    pub fn keep_slowest(&self, search: &Search) -> Option<String> {
        let (seconds, input) = self.slowest.as_ref()?;
        let place = kept::set_aside(&search.cast.referee.problem, "slowest", input);
        Some(format!("the slowest run took {seconds:.3} s: {place}"))
    }
}

pub struct Hunt<'a> {
    pub search: &'a Search<'a>,
    pub tally: &'a mut Tally,
    pub progress: &'a ProgressBar,
    pub records: &'a mut Records,
}

impl Hunt<'_> {
    /// The first failure, if there is one. The other `cases` were tried from `start` until now.
    pub fn run(&mut self, seed: u64, cases: usize, start: Instant) -> Result<Option<Case>> {
        let (inputs, cast) = (&self.search.inputs, self.search.cast);
        let whole = TIME_FOR_A_CASE.saturating_mul(cases.try_into().unwrap_or(u32::MAX));
        let time = whole.saturating_sub(start.elapsed()).max(whole.mul_f64(LEAST_SHARE));
        let (start, seconds) = (Instant::now(), time.as_secs_f64().ceil());
        self.progress
            .suspend(|| note(format!("searching for slower inputs, for up to {seconds} s")));
        self.progress.set_length(seconds as u64);

        let mut random = Rng::with_seed(seed);
        let (mut runs, mut has_warned) = (0, false);
        for _ in 0..cases.saturating_mul(PLANS_FOR_A_CASE) {
            if start.elapsed() >= time {
                break;
            }
            let slowest = self.records.slowest.as_ref().map_or(0.0, |(seconds, _)| *seconds);
            self.progress.set_position(start.elapsed().as_secs());
            self.progress.set_message(format!("s, {runs} inputs, the slowest took {slowest:.3} s"));
            let (parent, seed) = (self.records.parent(&mut random), random.u64(FULL_SEEDS + 1..));
            let input = inputs.build(|run, survey| match parent {
                Some(plan) => validator::vary(run, survey, plan, seed),
                None => validator::make(run, survey, seed, Scale::Full),
            })?;
            let Some(input) = input.filter(|it| it.built.as_ref().is_some_and(Built::is_fair))
            else {
                continue;
            };
            runs += 1;
            let limits = cast.referee.limits(&cast.tested);
            let alone = cast.referee.judge(&cast.tested, &input.bytes, None, limits)?;
            if !alone.verdict.failed() {
                self.tally.measure(&input, &alone.run);
                self.records.add(&input, &alone.run);
                continue;
            }
            let case = cast.examine(input, Patience::FULL)?;
            self.tally.add(&case);
            if case.culprit().is_some() {
                return Ok(Some(case));
            }
            if !std::mem::replace(&mut has_warned, true) {
                self.warn_of_doubt(&case, &alone.verdict.to_string());
            }
        }
        let inputs = counted(runs, "more input");
        self.tally.remarks.push(format!("searched {inputs}, where only limits and crashes count"));
        Ok(None)
    }

    /// The tested program has failed, and then that was not confirmed.
    fn warn_of_doubt(&self, case: &Case, verdict: &str) {
        let cast = self.search.cast;
        let why = match &case.outcome {
            Outcome::Dropped(why) => why,
            _ => "it passed a second run",
        };
        let place = kept::set_aside(&cast.referee.problem, "doubtful", &case.input.bytes);
        let line =
            format!("{}: {verdict}, but that does not count, because {why}", cast.tested.name());
        self.progress.suspend(|| warn(format!("{line}: {place}")));
    }
}
