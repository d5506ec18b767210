//! Tries plans, and changes a plan that the validator refuses until it passes.
//!
//! The condition of a check cannot be seen from outside. So there is one method for all of them:
//! change the choice of a recent site, and keep the change if the try then gets further.

use super::fill::Rule;
use super::plan::{End, Kind, Matrix, Outcome, Plan, Reach, Role, Site};
use super::protocol::TRY_WORK;
use anyhow::Result;
use fastrand::Rng;
use std::cmp::Reverse;

/// The work that one repair may take.
pub const THOROUGH: u64 = 300 * TRY_WORK;
pub const BRIEF: u64 = 30 * TRY_WORK;
/// A thorough repair of a large input also gets the work of this many tries.
const LARGE_TRIES: u64 = 12;
/// A repair changes only the sites that were read last.
const RECENT_SITES: usize = 12;
/// Up to this many bytes, a repair also tries the unlikely changes, and random ones.
const CHEAP_BYTES: u64 = 20_000;
/// A size stays at most this far below its bound, for example to be a multiple of ten.
const MOST_MARGIN: u64 = 9;

/// Makes one try with a limit in bytes, as `protocol::attempt` does.
pub type Attempt<'a> = dyn Fn(&mut Plan, u64) -> Result<Vec<u8>> + 'a;

pub struct Search<'a> {
    attempt: &'a Attempt<'a>,
    pub random: Rng,
    /// The limit of one try.
    pub most_bytes: u64,
    /// A plan must pass with this many seeds, so that it does not pass by luck.
    pub seeds: u64,
    /// The work so far. After `most_work`, every try fails at once.
    pub work: u64,
    most_work: u64,
    /// The input of the last valid try.
    pub input: Vec<u8>,
}

impl<'a> Search<'a> {
    pub fn new(attempt: &'a Attempt<'a>, seed: u64, most_bytes: u64, most_work: u64) -> Self {
        let random = Rng::with_seed(seed);
        Search { attempt, random, most_bytes, seeds: 1, work: 0, most_work, input: Vec::new() }
    }

    pub fn is_spent(&self) -> bool {
        self.work >= self.most_work
    }

    /// Makes one try, and says whether the input is valid.
    pub fn run(&mut self, plan: &mut Plan) -> Result<bool> {
        if self.is_spent() {
            plan.outcome = Outcome::default();
            return Ok(false);
        }
        let input = (self.attempt)(plan, self.most_bytes)?;
        self.work += plan.outcome.work;
        if plan.outcome.end == End::Valid {
            self.input = input;
        }
        Ok(plan.outcome.end == End::Valid)
    }

    /// How many tries pass before the first one fails. The plan's own seed comes last.
    fn count_passes(&mut self, plan: &mut Plan) -> Result<u64> {
        let own_seed = plan.seed;
        let mut passes = 0;
        while passes < self.seeds {
            plan.seed = own_seed.wrapping_add(self.seeds - 1 - passes);
            if !self.run(plan)? {
                break;
            }
            passes += 1;
        }
        plan.seed = own_seed;
        Ok(passes)
    }

    /// Changes a plan until it passes, or until `budget` is used up.
    ///
    /// First it goes through the single changes in order. When one gets further, it keeps that one
    /// and starts again. If none does, it takes random ones, and may also keep one that gets
    /// equally far.
    pub fn repair(&mut self, plan: &mut Plan, mut budget: u64) -> Result<bool> {
        let mut passes = self.count_passes(plan)?;
        if budget >= THOROUGH {
            budget += LARGE_TRIES * plan.outcome.bytes;
        }
        let last_work = self.most_work.min(self.work + budget);
        let mut changes = changes_to(plan).into_iter();
        let mut is_wandering = false;
        while passes < self.seeds && self.work < last_work {
            is_wandering |= changes.len() == 0;
            let change = match is_wandering {
                false => changes.next(),
                true if plan.outcome.bytes > CHEAP_BYTES => None,
                true => self.random.choice(changes_to(plan)),
            };
            let Some((id, site)) = change else { break };
            let mut changed = plan.clone();
            changed.sites[id] = Site { salt: self.random.u64(..), ..site };
            let new_passes = self.count_passes(&mut changed)?;
            let gain = (new_passes, changed.progress()).cmp(&(passes, plan.progress()));
            let is_no_worse = changed.outcome.end != End::TooLong
                && (changed.outcome.time >= plan.outcome.time || self.random.u8(..4) == 0);
            if gain.is_gt() || (is_wandering && gain.is_eq() && is_no_worse) {
                (*plan, passes) = (changed, new_passes);
                changes = changes_to(plan).into_iter();
            }
        }
        Ok(passes == self.seeds)
    }

    /// Replaces `best` with `plan`, if that passes or can be repaired.
    pub fn adopt(&mut self, best: &mut Plan, mut plan: Plan, budget: u64) -> Result<bool> {
        let passes = self.repair(&mut plan, budget)?;
        if passes {
            *best = plan;
        }
        Ok(passes)
    }

    /// Changes one site of `best`, if the plan then passes as it is.
    pub fn adopt_change(
        &mut self,
        best: &mut Plan,
        id: usize,
        change: impl FnOnce(&mut Site),
    ) -> Result<bool> {
        let mut plan = best.clone();
        change(&mut plan.sites[id]);
        Ok(plan.sites[id] == best.sites[id] || self.adopt(best, plan, 0)?)
    }

    /// Undoes the changes that were not needed, and looks for earlier rules that also work.
    pub fn simplify(&mut self, best: &mut Plan) -> Result<()> {
        for id in best.ids(|site| site.trace.draws > 0) {
            if best.sites[id].kind != Kind::Length {
                self.adopt_change(best, id, |site| (site.limit, site.copies) = (None, false))?;
            }
            if best.sites[id].role != Role::Value {
                continue;
            }
            self.adopt_change(best, id, |site| site.set_reach(Reach::Whole))?;
            self.adopt_change(best, id, |site| site.matrix = Matrix::Any)?;
            for rule in Rule::REPAIRS {
                if rule < best.sites[id].rule
                    && (rule == Rule::Random || best.sites[id].suits(rule))
                {
                    self.adopt_change(best, id, |site| site.rule = rule)?;
                }
            }
        }
        Ok(())
    }
}

/// The single changes that might repair a failed try. The most likely ones come first.
/// Sizes keep their rule, or the search would escape every check by making the input trivial.
fn changes_to(plan: &Plan) -> Vec<(usize, Site)> {
    let mut recent = plan.ids(|site| site.trace.visits > 0);
    recent.sort_by_key(|&id| Reverse(plan.sites[id].trace.time));
    recent.truncate(RECENT_SITES);
    let mut changes = Changes { plan, recent: &recent, list: Vec::new() };
    recent.iter().for_each(|&id| changes.of_size(id));
    // A check is usually about the last line, so its sites go first.
    let (last, earlier): (Vec<_>, Vec<_>) =
        recent.iter().partition(|&&id| plan.is_on_last_line(id));
    for ids in [last, earlier] {
        for rule in Rule::REPAIRS {
            ids.iter().for_each(|&id| changes.of_rule(id, rule));
        }
    }
    recent.iter().for_each(|&id| changes.of_source(id));
    recent.iter().for_each(|&id| changes.of_range(id));
    changes.list
}

struct Changes<'a> {
    plan: &'a Plan,
    recent: &'a [usize],
    list: Vec<(usize, Site)>,
}

impl Changes<'_> {
    fn add(&mut self, id: usize, change: impl FnOnce(&mut Site)) {
        let mut site = self.plan.sites[id].clone();
        change(&mut site);
        self.list.push((id, site));
    }

    fn is_cheap(&self) -> bool {
        self.plan.outcome.bytes < CHEAP_BYTES
    }

    /// Ties a site to an earlier number, or unties it.
    fn of_limit(&mut self, id: usize) {
        for &other in self.recent {
            if other < id && !matches!(self.plan.sites[other].kind, Kind::Letter | Kind::Form) {
                let is_tied = self.plan.sites[id].limit == Some(other);
                self.add(id, |site| site.limit = if is_tied { None } else { Some(other) });
            }
        }
    }

    /// A length may have to equal a number, and a size may have to be even, or below another.
    fn of_size(&mut self, id: usize) {
        let site = &self.plan.sites[id];
        if site.kind == Kind::Length {
            self.of_limit(id);
        }
        if !site.is_free_size() {
            return;
        }
        if site.rule != Rule::Highest && site.trace.draws > 1 {
            self.add(id, |site| site.rule = Rule::Highest);
        }
        if self.is_cheap() || self.plan.is_on_last_line(id) {
            let most = MOST_MARGIN.min(1 + site.trace.peak.unsigned_abs() / 10);
            for margin in (0..=most).filter(|&margin| margin != site.margin) {
                self.add(id, |site| site.margin = margin);
            }
        }
    }

    fn of_rule(&mut self, id: usize, rule: Rule) {
        let site = &self.plan.sites[id];
        // A single number with no role yet may be a size. It only gets another random value.
        let may_be_size = site.role == Role::Unknown && site.is_single_number();
        let is_known = rule == site.rule && !self.is_cheap();
        if site.is_count() || !site.suits(rule) || is_known || (may_be_size && rule != Rule::Random)
        {
            return;
        }
        self.add(id, |site| site.rule = rule);
        // A word may have more letters than a narrow reach has.
        if rule == Rule::Shuffled && site.kind == Kind::Letter {
            self.add(id, |site| (site.rule, site.reach) = (rule, Reach::Whole));
        }
        if rule == Rule::NonZero || (rule == Rule::Shuffled && site.kind == Kind::Letter) {
            for matrix in [Matrix::ZeroDiagonal, Matrix::Symmetric] {
                self.add(id, |site| site.matrix = matrix);
            }
        }
    }

    /// Examples and closing lines.
    fn of_source(&mut self, id: usize) {
        let site = &self.plan.sites[id];
        if site.kind == Kind::Form {
            self.add(id, |site| site.copies = !site.copies);
        }
        let can_end = matches!(site.kind, Kind::Form | Kind::Number);
        let is_endless = self.plan.outcome.end == End::TooLong;
        if site.trace.visits > 1 && (site.ends || (can_end && is_endless)) {
            self.add(id, |site| site.ends = !site.ends);
        }
    }

    fn of_range(&mut self, id: usize) {
        let site = &self.plan.sites[id];
        let has_roles = self.plan.new_reach == Reach::Whole;
        if (has_roles && site.is_count()) || site.trace.span() == 0 {
            return;
        }
        let width = match site.reach {
            Reach::Within(distance) => distance.min(site.trace.span()),
            _ => site.trace.span(),
        };
        let mut distances = vec![width / 2, width / 30, width.isqrt(), 1];
        if !has_roles {
            distances.push(1 + site.salt % (2 << (site.salt >> 61)));
        }
        distances.dedup();
        for reach in [Reach::Whole].into_iter().chain(distances.into_iter().map(Reach::Within)) {
            if reach != site.reach {
                self.add(id, |site| site.reach = reach);
            }
        }
        if !site.is_count() {
            self.add(id, |site| site.margin = u64::from(site.margin == 0));
        }
        if site.kind == Kind::Number {
            self.of_limit(id);
        }
    }
}
