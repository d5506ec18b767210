//! Turns a base into an input: other sizes first, and then a fill for each site.
//!
//! Nothing here knows the validator's conditions. A fill that it refuses is left out.

use super::fill::{Fill, Rule};
use super::growth::{grow_sizes, Bases, MIDDLING_BYTES};
use super::plan::{Plan, Reach, Role, Site};
use super::repair::{Search, BRIEF};
use super::styles::{chance, is_free_value, pick, Cut, Style, STYLES};
use anyhow::Result;

/// How many sets of sizes a tiny input tries.
const TINY_DRAWS: u64 = 4;
/// A tiny input has at most this many more cases than one.
const TINY_CASES: u64 = 3;
/// If no draw is valid, only a larger reach than this is worth a search.
const LARGEST_TINY: u64 = 10;
/// With one seed in this many, a tiny input keeps its wide values, so that they can overflow.
const WIDE_SEEDS: u64 = 4;

/// A large input in a style. Like all the functions here, it gives the plan of the last valid try.
pub fn large(search: &mut Search, bases: &Bases, style: &Style, seed: u64) -> Result<Option<Plan>> {
    let base = style.base(bases);
    let mut sized = Plan { seed, ..base.clone() };
    if let [first, .., last] = base.ids(Site::is_free_size)[..] {
        let mut smaller = sized.clone();
        for (id, cut) in [first, last].into_iter().zip(style.cuts) {
            cut.into_iter().for_each(|cut| cut.apply(&mut smaller.sites[id]));
        }
        if smaller != sized {
            search.adopt(&mut sized, smaller, 0)?;
        }
    }
    let fills = style.fills(&sized);
    if let Some(plan) = first_valid(search, [filled(&sized, &fills)])? {
        return Ok(Some(plan));
    }
    let trial = if sized.outcome.bytes < MIDDLING_BYTES { &sized } else { &bases.middling };
    let accepted = accepted_fills(search, trial.clone(), &fills)?;
    // A site with a rule of its own is the most likely to fail only in a large input.
    let mut careful = accepted.clone();
    for (fill, site) in careful.iter_mut().zip(&sized.sites) {
        fill.take_if(|_| site.rule != Rule::Random);
    }
    let mut plans = [&fills, &accepted, &careful].map(|fills| filled(&sized, fills)).to_vec();
    if style.is_plain() {
        plans.extend([sized, base.clone()]);
    } else {
        // With no fill, it would be just one more random input.
        plans.retain(|plan| plan.sites.iter().any(|site| site.fill.is_some()));
    }
    plans.dedup();
    first_valid(search, plans.into_iter().skip(1))
}

/// Tries the fills one by one on a cheap plan, and gives those that pass.
fn accepted_fills(
    search: &mut Search,
    mut trial: Plan,
    fills: &[Option<Fill>],
) -> Result<Vec<Option<Fill>>> {
    for (id, &fill) in fills.iter().enumerate().take(trial.sites.len()) {
        let Some(mut fill) = fill else { continue };
        let passes = search.adopt_change(&mut trial, id, |site| set_fill(site, Some(fill)))?;
        // The validator may want each edge to point the other way.
        if !passes && fill.first.is_pair() {
            fill.turn.is_swapped ^= true;
            search.adopt_change(&mut trial, id, |site| set_fill(site, Some(fill)))?;
        }
    }
    Ok(fills_of(&trial))
}

/// An input whose counts and values stay within about `reach`.
pub fn tiny(search: &mut Search, small: &Plan, reach: u64, seed: u64) -> Result<Option<Plan>> {
    let mut best = small.clone();
    let mut is_found = false;
    for draw in 0..TINY_DRAWS {
        // Narrow values may be too few, if they must be distinct. So the later draws leave them.
        let narrows_values = seed % WIDE_SEEDS != 2 && draw < TINY_DRAWS / 2;
        let mut plan = Plan { seed: search.random.u64(..), ..small.clone() };
        for site in &mut plan.sites {
            let drawn = search.random.u64(..=reach + 1).max(search.random.u64(..=reach + 1));
            match (site.role, drawn.checked_sub(1)) {
                (Role::Size, distance) => {
                    site.reach = distance.map_or(Reach::Lowest, Reach::Within)
                }
                (Role::Cases, more) => {
                    site.reach = Reach::Within(more.unwrap_or(0).min(TINY_CASES))
                }
                _ if narrows_values && site.reach == Reach::Whole => {
                    site.reach = Reach::Within(reach)
                }
                _ => {}
            }
        }
        is_found = search.adopt(&mut best, plan, BRIEF / 3)?;
        if is_found {
            break;
        }
    }
    if !is_found {
        if !search.run(&mut best)? {
            return Ok(None);
        }
        if reach > LARGEST_TINY {
            grow_sizes(search, &mut best, Reach::Within(reach))?;
        }
    }
    if chance(&mut search.random, 3) {
        let plan = filled(&best, &pick(&mut search.random, &STYLES).fills(&best));
        search.adopt(&mut best, plan, 0)?;
    }
    Ok(Some(best))
}

/// A plan like `parent`, with another size, or with other fills at one or two sites.
pub fn varied(search: &mut Search, parent: &Plan) -> Result<Option<Plan>> {
    let random = &mut search.random;
    let (sizes, values) = (parent.ids(Site::is_free_size), parent.ids(is_free_value));
    let mut plan = Plan { seed: random.u64(..), ..parent.clone() };
    if !sizes.is_empty() && (values.is_empty() || chance(random, 4)) {
        let site = &mut plan.sites[pick(random, &sizes)];
        match site.trace.is_near_top() {
            true => pick(random, &Cut::ALL).apply(site),
            false if random.bool() => site.set_reach(Reach::Whole),
            false => site.set_count(site.trace.peak.saturating_mul(2)),
        }
        return refitted(search, plan);
    }
    let mut fills = fills_of(parent);
    for _ in 0..values.len().min(random.u8(1..=2).into()) {
        let id = pick(random, &values);
        let other = Style::random(random).fills(parent)[id];
        fills[id] = match (fills[id], other) {
            // A small step changes only the second phase.
            (Some(own), Some(Fill { split, second, .. })) if chance(random, 3) => {
                Some(Fill { split, second, ..own })
            }
            _ => other,
        };
    }
    first_valid(search, [filled(&plan, &fills)])
}

/// Tries a plan whose sizes have changed. A first try with no fills finds the lengths of its loops.
pub fn refitted(search: &mut Search, plan: Plan) -> Result<Option<Plan>> {
    let mut bare = filled(&plan, &[]);
    if !search.run(&mut bare)? {
        return Ok(None);
    }
    let wanted = filled(&bare, &fills_of(&plan));
    if wanted == bare {
        return Ok(Some(bare));
    }
    first_valid(search, [wanted])
}

fn first_valid(search: &mut Search, plans: impl IntoIterator<Item = Plan>) -> Result<Option<Plan>> {
    for mut plan in plans {
        if search.run(&mut plan)? {
            return Ok(Some(plan));
        }
    }
    Ok(None)
}

fn fills_of(plan: &Plan) -> Vec<Option<Fill>> {
    plan.sites.iter().map(|site| site.fill).collect()
}

fn filled(plan: &Plan, fills: &[Option<Fill>]) -> Plan {
    let mut plan = plan.clone();
    for (id, site) in plan.sites.iter_mut().enumerate() {
        set_fill(site, fills.get(id).copied().flatten());
    }
    plan
}

/// Lays a fill out for as many values as the site had in its last try.
fn set_fill(site: &mut Site, mut fill: Option<Fill>) {
    fill.take_if(|fill| *fill == Fill::of(Rule::Random));
    let trace = &site.trace;
    if trace.most_in_line == 1 || trace.most_in_line == trace.most_in_case {
        fill = fill.map(Fill::for_list);
    }
    site.length =
        fill.map(|it| if it.is_per_line { trace.most_in_line } else { trace.most_in_case });
    site.fill = fill;
}
