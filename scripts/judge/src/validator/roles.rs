//! Finds a small valid plan, and the role of each of its sites.

use super::fill::Rule;
use super::plan::{Kind, Plan, Reach, Role, Site, Trace};
use super::repair::{Search, THOROUGH};
use anyhow::Result;

/// All numbers start within one of these distances of zero. The first that works is used.
const FIRST_REACHES: [u64; 3] = [5, 2, 1];
/// A first plan must pass with this many seeds.
const FIRST_SEEDS: u64 = 4;
/// The limit of a try with small numbers. A longer input is probably an endless loop.
const TINY_BYTES: u64 = 50_000;
pub const SMALL_BYTES: u64 = 1_000_000;
/// The amounts by which a value is moved to find its role.
const NUDGES: [i64; 5] = [1, -1, 2, -2, 4];
/// A repeated number with a narrower range may be the type of a query.
const FEWEST_SIZES: u64 = 8;
/// A string with a lower bound on its length is a word. Many words are not many cases.
const LONGEST_WORD: i64 = 1000;

/// A small plan that passes. If it has roles, its `new_reach` is `Reach::Whole`.
pub fn small_plan(search: &mut Search, seed: u64) -> Result<Option<Plan>> {
    let Some(mut best) = first_plan(search, seed)? else { return Ok(None) };
    search.most_bytes = SMALL_BYTES;
    search.simplify(&mut best)?;
    if assign_roles(search, &mut best)? {
        let repeated = best.resized(Role::Cases, Reach::Within(2));
        if repeated != best && search.adopt(&mut best, repeated, THOROUGH)? {
            search.simplify(&mut best)?;
        }
        // The repairs may have uncovered more sites, or tied a length to a number.
        assign_roles(search, &mut best)?;
    }
    Ok(Some(best))
}

fn first_plan(search: &mut Search, seed: u64) -> Result<Option<Plan>> {
    search.seeds = FIRST_SEEDS;
    for reach in FIRST_REACHES {
        let mut plan = Plan { new_reach: Reach::Within(reach), ..Plan::new(seed) };
        search.most_bytes = if reach == 1 { SMALL_BYTES } else { TINY_BYTES };
        if search.repair(&mut plan, THOROUGH)? {
            return Ok(Some(plan));
        }
        // Luck is better than no input at all.
        search.seeds = 1;
    }
    Ok(None)
}

/// Gives each site its role, and each value its whole range. Says whether a plan with roles passes.
fn assign_roles(search: &mut Search, best: &mut Plan) -> Result<bool> {
    let mut roles: Vec<Role> = best.sites.iter().map(|site| site.role).collect();
    for id in (0..roles.len()).rev() {
        roles[id] = role_of(search, best, id, &roles)?;
    }
    // `narrow` keeps the values as they are, in case the wide ones fail.
    let mut narrow = Plan { new_reach: Reach::Whole, ..best.clone() };
    let mut wide = narrow.clone();
    let changed = Vec::from_iter((0..roles.len()).filter(|&id| roles[id] != best.sites[id].role));
    for &id in &changed {
        let (site, kept) = (&mut wide.sites[id], &mut narrow.sites[id]);
        if roles[id] == Role::Value {
            (site.role, site.reach) = (Role::Value, Reach::Whole);
        } else {
            (kept.role, kept.rule, kept.limit) = (roles[id], Rule::Random, None);
            *site = kept.clone();
            site.reach = Reach::Within(FIRST_REACHES[0]);
        }
    }
    if wide == *best {
        return Ok(true);
    }
    if !search.adopt(best, wide.clone(), THOROUGH)? {
        if !search.adopt(best, narrow, THOROUGH)? {
            return Ok(false);
        }
        for id in changed.into_iter().filter(|&id| roles[id] == Role::Value) {
            search.adopt_change(best, id, |site| *site = wide.sites[id].clone())?;
        }
    }
    search.simplify(best)?;
    Ok(true)
}

/// Moves the first value of a site a little, and watches what happens to the rest of the input.
/// `roles` has the roles of the later sites.
fn role_of(search: &mut Search, best: &Plan, id: usize, roles: &[Role]) -> Result<Role> {
    let site = &best.sites[id];
    if site.role == Role::Size || site.kind == Kind::Rounds || site.trace.draws == 0 {
        return Ok(site.role);
    }
    if best.sites.iter().any(|other| other.kind == Kind::Length && other.limit == Some(id)) {
        return Ok(Role::Size);
    }
    if site.kind != Kind::Number || site.trace.span() < 2 || is_query_type(best, id) {
        return Ok(Role::Value);
    }
    let mut role = Role::Value;
    for nudge in NUDGES {
        let mut moved = best.clone();
        moved.sites[id].nudge = nudge;
        let is_valid = search.run(&mut moved)?;
        if moved.sites[id].trace.first_value <= 0 {
            continue;
        }
        // A try that fails is shorter anyway, so that says nothing.
        let follows =
            |before, after| if nudge > 0 { after > before } else { is_valid && after < before };
        if role == Role::Value && follows(best.outcome.time, moved.outcome.time) {
            role = Role::Size;
        }
        for (other, later) in best.sites.iter().enumerate().skip(id + 1) {
            let (before, after) = (&later.trace, &moved.sites[other].trace);
            if before.draws == 0 || after.draws == 0 {
                continue;
            }
            let is_inside = site.trace.draws == 1 || before.draws > site.trace.draws;
            if is_inside && later.kind == Kind::Number && before.first_high != after.first_high {
                return Ok(Role::Size);
            }
            let is_word = later.kind == Kind::Length && before.high < LONGEST_WORD;
            let is_size = roles[other] == Role::Size && later.limit.is_none() && !is_word;
            if is_size && follows(before.draws, after.draws) {
                role = Role::Cases;
            }
        }
    }
    Ok(role)
}

/// The type of a query changes the length of its line too. But no later loop is as long as it says.
fn is_query_type(plan: &Plan, id: usize) -> bool {
    let (trace, peak) = (&plan.sites[id].trace, plan.largest(&[id]));
    let is_counted = |later: &Site| {
        let Trace { draws, most_in_case, .. } = later.trace;
        peak > 2 && draws > trace.draws && [peak, peak.saturating_pow(2)].contains(&most_in_case)
    };
    let is_narrow = trace.draws > 1 && trace.span() < FEWEST_SIZES;
    is_narrow && !plan.sites[id + 1..].iter().any(is_counted)
}
