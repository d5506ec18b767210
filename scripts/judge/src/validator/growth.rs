//! Grows a small plan towards the upper bounds.

use super::fill::Rule;
use super::plan::{End, Kind, Plan, Reach, Role, Site, NEAR};
use super::repair::{Search, BRIEF, THOROUGH};
use super::roles::SMALL_BYTES;
use anyhow::Result;
use serde::{Deserialize, Serialize};

/// The limits in bytes: of any input, of most inputs, and of one that gets more cases.
pub const HUGE_BYTES: u64 = 48_000_000;
const LARGE_BYTES: u64 = 6_000_000;
const CASES_BYTES: u64 = 2_000_000;
/// Validators often invent a bound on the number of cases. So an input with more cases than this
/// fails no program for its time or its memory.
pub const MOST_FAIR_CASES: u64 = 100;
/// Some checks rarely fail in a tiny input. It is cheaper to meet them in a middling one.
/// These are its reaches, each with the number of seeds that must pass.
const MIDDLING: [(u64, u64); 3] = [(30, 6), (450, 3), (6750, 3)];
pub const MIDDLING_BYTES: u64 = 8_000;
/// The reach of the sizes in an input of very many cases.
const SHORT_CASE: u64 = 6;
/// The binary search ends when its two ends differ by one part in this many.
const PRECISION: u64 = 16;
/// One size may take the work of this many of the largest tries, besides its repairs.
const GROWTH_TRIES: u64 = 3;
/// The header's bound for `+` and `*` in a pattern.
const OPEN_LENGTH: i64 = 10_000_000;

/// Valid plans of several sizes, with random values. Every large input starts from one of them.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Bases {
    pub middling: Plan,
    /// One test case, as large as `LARGE_BYTES` allows.
    pub one: Plan,
    /// Up to `MOST_FAIR_CASES` such cases.
    pub several: Plan,
    /// As many short cases as possible.
    pub many: Plan,
    /// As near to the upper bounds as possible.
    pub huge: Plan,
}

impl Bases {
    /// Whether another search is needless, and then the length of the largest input.
    pub fn merit(&self) -> (bool, u64) {
        (is_enough(&self.huge), self.huge.outcome.bytes)
    }
}

pub fn bases(search: &mut Search, small: &Plan) -> Result<Bases> {
    let middling = middling(search, small)?;
    search.seeds = 1;
    search.most_bytes = LARGE_BYTES;
    let mut one = middling.clone();
    replace_random(search, &mut one, Site::is_count, Rule::Highest)?;
    let start = one.clone();
    let is_cut = grow_sizes(search, &mut one, Reach::Whole)?;
    let (tests, lists): (Vec<_>, Vec<_>) =
        one.ids(|site| site.role == Role::Cases).into_iter().partition(|&id| one.counts_tests(id));
    grow_each(search, &mut one, &lists, Reach::Whole)?;

    search.most_bytes = CASES_BYTES;
    let mut several = one.clone();
    grow_each(search, &mut several, &tests, Reach::Within(MOST_FAIR_CASES - 1))?;
    let mut many = several.clone();
    let cases = [tests, lists].concat();
    if !cases.is_empty() {
        search.adopt(&mut many, middling.resized(Role::Size, Reach::Within(SHORT_CASE)), BRIEF)?;
        grow_each(search, &mut many, &cases, Reach::Whole)?;
    }

    search.most_bytes = HUGE_BYTES;
    let mut huge = if is_cut { one.clone() } else { several.clone() };
    if is_cut || (!huge.has_size() && make_numbers_sizes(search, &mut huge)?) {
        grow_sizes(search, &mut huge, Reach::Whole)?;
    }
    // Equal values may pass a check that holds random ones back, such as a bound on their sum.
    for rule in [Rule::Highest, Rule::Lowest] {
        if huge.has_size() && !is_enough(&huge) {
            let mut even = start.clone();
            replace_random(search, &mut even, |site| site.role == Role::Value, rule)?;
            grow_sizes(search, &mut even, Reach::Whole)?;
            if even.is_at_bounds() {
                huge = even;
            }
        }
    }
    Ok(Bases { middling, one, several, many, huge })
}

fn is_enough(plan: &Plan) -> bool {
    plan.is_at_bounds() || plan.outcome.bytes > LARGE_BYTES
}

/// Gives `rule` to each of these sites that has none yet, if the plan then passes.
fn replace_random(
    search: &mut Search,
    plan: &mut Plan,
    is_wanted: fn(&Site) -> bool,
    rule: Rule,
) -> Result<()> {
    for id in plan.ids(|site| is_wanted(site) && site.rule == Rule::Random) {
        search.adopt_change(plan, id, |site| site.rule = rule)?;
    }
    Ok(())
}

fn middling(search: &mut Search, small: &Plan) -> Result<Plan> {
    search.most_bytes = SMALL_BYTES;
    let mut best = small.clone();
    search.adopt(&mut best, small.resized(Role::Cases, Reach::Within(0)), BRIEF)?;
    let is_lucky = search.seeds == 1;
    for (reach, seeds) in MIDDLING {
        search.seeds = if is_lucky { 1 } else { seeds };
        let larger = best.resized(Role::Size, Reach::Within(reach));
        if best.outcome.bytes > MIDDLING_BYTES || !search.adopt(&mut best, larger, 2 * THOROUGH)? {
            break;
        }
        if reach == MIDDLING[0].0 {
            search.simplify(&mut best)?;
        }
    }
    Ok(best)
}

/// Grows all sizes together. If that stops short, each one may still grow alone.
/// Says whether the limit in bytes stopped it.
pub fn grow_sizes(search: &mut Search, best: &mut Plan, target: Reach) -> Result<bool> {
    let sizes = best.ids(Site::is_free_size);
    let is_cut = sizes.len() > 1 && grow(search, best, &sizes, target)? == End::TooLong;
    // A repair may have tied a size, or found a new one.
    let sizes = best.ids(Site::is_free_size);
    Ok(grow_each(search, best, &sizes, target)? || is_cut)
}

fn grow_each(search: &mut Search, best: &mut Plan, ids: &[usize], target: Reach) -> Result<bool> {
    let mut is_cut = false;
    for &id in ids {
        let site = &best.sites[id];
        if site.reach != target && site.trace.peak != site.trace.high {
            is_cut |= best.outcome.bytes > search.most_bytes / 2
                || grow(search, best, &[id], target)? == End::TooLong;
        }
    }
    Ok(is_cut)
}

/// Raises these counts together, as far as the validator and the limit in bytes allow. If the
/// target fails, a binary search on the logarithm keeps most of the tries small.
/// The result is how the smallest try that failed ended.
fn grow(search: &mut Search, best: &mut Plan, ids: &[usize], target: Reach) -> Result<End> {
    let top =
        |plan: &Plan| ids.iter().map(|&id| plan.sites[id].trace.high).fold(0, i64::max) as u64;
    let (mut good, mut bad) = (best.largest(ids), top(best));
    let last_work = search.work + 2 * THOROUGH + GROWTH_TRIES * search.most_bytes;
    let (mut reach, mut end, mut is_capped) = (target, End::Valid, false);
    while search.work < last_work && !search.is_spent() {
        let mut plan = best.clone();
        ids.iter().for_each(|&id| plan.sites[id].set_reach(reach));
        // No repair makes a large input short, except by making it trivial.
        let is_valid = search.run(&mut plan)?
            || (plan.outcome.end != End::TooLong
                && search.repair(&mut plan, if reach == target { THOROUGH } else { BRIEF })?);
        match reach {
            _ if is_valid && reach == target => {
                *best = plan;
                return Ok(End::Valid);
            }
            Reach::Within(distance) if is_valid => (*best, good) = (plan, distance),
            _ => {
                bad = match reach {
                    Reach::Within(distance) => distance,
                    _ => bad.max(top(&plan)),
                };
                end = plan.outcome.end;
                is_capped = is_refused_at_once(&plan, ids[0]);
            }
        }
        let is_long_enough = end == End::TooLong && best.outcome.bytes > search.most_bytes / 4;
        if bad.saturating_sub(good) <= (good / PRECISION).max(1) || is_long_enough {
            break;
        }
        let between = (u128::from(good + 1) * u128::from(bad)).isqrt();
        reach = Reach::Within((between as u64).max(good + 1));
    }
    if let [id] = *ids {
        best.sites[id].is_capped = is_capped && bad.saturating_sub(good) <= good / NEAR + 1;
    }
    Ok(end)
}

/// A check on the line of a size is about that size. But the line of a string has its letters
/// too, so there the pattern is trusted if it has a bound.
fn is_refused_at_once(plan: &Plan, id: usize) -> bool {
    let site = &plan.sites[id];
    let has_pattern_bound = site.kind == Kind::Length && site.trace.high != OPEN_LENGTH;
    !has_pattern_bound && plan.outcome.end == End::Refused && plan.is_on_last_line(id)
}

/// An input such as `N K` has no size. Its numbers decide the work, so they grow like sizes.
/// If their highest values fail, they start from where they are.
fn make_numbers_sizes(search: &mut Search, best: &mut Plan) -> Result<bool> {
    let mut from_here = best.clone();
    for site in from_here.sites.iter_mut().filter(|site| site.is_single_number()) {
        (site.role, site.rule) = (Role::Size, Rule::Highest);
        site.set_count(site.trace.peak);
    }
    let at_top = from_here.resized(Role::Size, Reach::Whole);
    Ok(from_here.has_size()
        && (search.adopt(best, at_top, THOROUGH / 4)? || search.adopt(best, from_here, BRIEF)?))
}
