//! The search, against validators that are Rust functions.

use crate::validator::fill::Rule;
use crate::validator::growth::{bases, Bases, HUGE_BYTES, MOST_FAIR_CASES};
use crate::validator::plan::{End, Kind, Outcome, Plan, Reach, Role, Site, Trace};
use crate::validator::protocol::{pack, TRY_WORK};
use crate::validator::repair::Search;
use crate::validator::styles::STYLES;
use crate::validator::{check, roles, shaping, survey, Validity};
use std::collections::HashSet;

/// A model of the header. It knows only a few rules, and every number takes one byte.
struct Model<'a> {
    plan: &'a mut Plan,
    most_bytes: u64,
    random: fastrand::Rng,
}

type Step<T = ()> = Result<T, End>;
type Validator = fn(&mut Model) -> Step;

impl Model<'_> {
    /// Sites must be read for the first time in the order of their `id`.
    fn read(&mut self, id: usize, low: i64, high: i64) -> Step<i64> {
        if id == self.plan.sites.len() {
            let site = Site::new(id as i64, Kind::Number, self.plan.new_reach, self.plan);
            self.plan.sites.push(site);
        }
        let Plan { sites, outcome, .. } = &mut *self.plan;
        let site = &mut sites[id];
        let top = match site.reach {
            Reach::Lowest => low,
            Reach::Within(distance) => high.min(low.saturating_add_unsigned(distance)),
            Reach::Whole => high,
        };
        let top = low.max(top - site.margin as i64);
        let before = site.trace.clone();
        let mut value = match site.full_fill().first {
            Rule::Random if before.draws == 0 && site.role != Role::Value => top,
            Rule::Highest => top,
            Rule::Lowest => low,
            Rule::Shuffled | Rule::Rising => low + before.draws as i64 % (top - low + 1),
            _ => self.random.i64(low..=top),
        };
        (outcome.time, outcome.bytes) = (outcome.time + 1, outcome.bytes + 1);
        if before.draws == 0 {
            value = (value + site.nudge).clamp(low, high);
            site.trace =
                Trace { first_value: value, first_high: high, low, high, ..Trace::default() };
        }
        let trace = &mut site.trace;
        (trace.visits, trace.draws) = (before.draws + 1, before.draws + 1);
        (trace.time, trace.line) = (outcome.time, outcome.time as i64);
        trace.peak = before.peak.max(value);
        if outcome.bytes > self.most_bytes {
            return Err(End::TooLong);
        }
        Ok(value)
    }

    fn list(&mut self, id: usize, most: i64, high: i64) -> Step<Vec<i64>> {
        let count = self.read(id, 1, most)?;
        (0..count).map(|_| self.read(id + 1, 1, high)).collect()
    }
}

fn ensure(holds: bool) -> Step {
    holds.then_some(()).ok_or(End::Refused)
}

fn with_search<T>(validator: Validator, work: impl FnOnce(&mut Search) -> T) -> T {
    let attempt = |plan: &mut Plan, most_bytes| {
        plan.outcome = Outcome::default();
        plan.sites.iter_mut().for_each(|site| site.trace = Trace::default());
        let random = fastrand::Rng::with_seed(plan.seed);
        let end = validator(&mut Model { plan, most_bytes, random }).err();
        plan.outcome.end = end.unwrap_or(End::Valid);
        plan.outcome.work = TRY_WORK + plan.outcome.bytes;
        Ok(Vec::new())
    };
    work(&mut Search::new(&attempt, 1, HUGE_BYTES, 4000 * TRY_WORK))
}

fn grown(validator: Validator) -> Bases {
    with_search(validator, |search| {
        let small = roles::small_plan(search, 1).unwrap().unwrap();
        bases(search, &small).unwrap()
    })
}

fn peaks(plan: &Plan) -> Vec<i64> {
    plan.counts().into_iter().map(|id| plan.sites[id].trace.peak).collect()
}

fn cases_of_lists(model: &mut Model) -> Step {
    (0..model.read(0, 1, 500)?).try_for_each(|_| model.list(1, 40, 9).map(drop))
}

fn distinct(model: &mut Model) -> Step {
    let values = model.list(0, 300, 300)?;
    ensure(values.iter().collect::<HashSet<_>>().len() == values.len())
}

#[test]
fn roles_tell_cases_from_sizes_and_values() {
    let Bases { one, several, many, .. } = grown(cases_of_lists);
    let roles = Vec::from_iter(one.sites.iter().map(|site| site.role));
    assert_eq!(roles, [Role::Cases, Role::Size, Role::Value]);
    assert_eq!([one.cases(), several.cases(), many.cases()], [1, MOST_FAIR_CASES, 500]);
    assert!(one.is_at_bounds() && !many.is_at_bounds());
}

#[test]
fn a_count_of_queries_is_a_size() {
    let several = grown(|model| model.list(0, 5000, 9).map(drop)).several;
    assert_eq!((peaks(&several), several.cases()), (vec![5000], 1));
}

#[test]
fn a_repair_finds_the_rule_that_a_check_needs() {
    let one = grown(distinct).one;
    assert_eq!((peaks(&one), one.sites[1].rule), (vec![300], Rule::Shuffled));
}

#[test]
fn a_size_grows_to_a_bound_that_only_a_check_states() {
    let one = grown(|model| {
        let count = model.read(0, 1, 1_000_000)?;
        ensure(count <= 700)?;
        (0..count).try_for_each(|_| model.read(1, 1, 9).map(drop))
    })
    .one;
    assert!((640..=700).contains(&peaks(&one)[0]) && one.is_at_bounds(), "{one:?}");
}

#[test]
fn a_size_that_a_late_check_holds_back_is_not_at_its_bound() {
    let huge = grown(|model| ensure(model.list(0, 1000, 9)?.len() <= 20)).huge;
    assert!(peaks(&huge)[0] <= 20 && !huge.is_at_bounds());
}

#[test]
fn a_validator_that_accepts_nothing_gives_no_plan() {
    let refuse: Validator = |model| model.read(0, 1, 9).and(ensure(false));
    assert_eq!(with_search(refuse, |search| roles::small_plan(search, 1).unwrap()), None);
}

#[test]
fn a_fill_that_the_validator_refuses_is_left_out() {
    let bases = grown(distinct);
    let shaped = |style| with_search(distinct, |it| shaping::large(it, &bases, style, 1).unwrap());
    let plans = Vec::from_iter(STYLES.iter().filter_map(shaped));
    let rules = Vec::from_iter(plans.iter().map(|plan| plan.sites[1].full_fill().first));
    assert!(rules.contains(&Rule::Rising) && !rules.contains(&Rule::Lowest), "{rules:?}");
    assert!(plans.iter().all(|plan| plan.outcome.end == End::Valid));
}

#[test]
fn variations_change_sizes_and_fills_but_not_the_number_of_cases() {
    let parent = grown(cases_of_lists).several;
    let children = with_search(cases_of_lists, |search| {
        Vec::from_iter((0..60).filter_map(|_| shaping::varied(search, &parent).unwrap()))
    });
    assert!(children.iter().all(|child| child.cases() == MOST_FAIR_CASES));
    let sizes = HashSet::from_iter(children.iter().map(|child| peaks(child)[1]));
    assert_eq!(sizes, HashSet::from([2, 6, 20, 40]));
    assert!(children.iter().map(Plan::words).collect::<HashSet<_>>().len() > 20);
}

#[test]
fn a_capped_plan_has_small_counts() {
    let plan = grown(cases_of_lists).several;
    let capped = plan.capped(&plan.counts(), 4);
    let small = with_search(cases_of_lists, |search| shaping::refitted(search, capped));
    assert_eq!(peaks(&small.unwrap().unwrap()), [4, 4]);
}

#[test]
fn a_stopped_or_garbled_run_proves_nothing() {
    for output in [None, Some(""), Some("1 2\n2 4"), Some("\n2 9 9 9 9 0 ;n 1 2"), Some("\n7 0;")] {
        let run = |_: &[String], _: &[u8]| Ok(output.map(Vec::from));
        assert_eq!(survey(&run, &[]).unwrap(), None);
        assert_eq!(check(&run, b"1\n").unwrap(), Validity::Unknown);
    }
}

#[test]
fn a_long_example_keeps_its_last_line() {
    let packed = pack(&[format!("{}0 0\r\n\n", "1\n".repeat(50_000)).into(), "ba".into()]);
    assert!(packed.starts_with("0 0\n01ab\n0 1\n1 1\n"), "{packed}");
    assert!(packed.ends_with("59 1\n60 0 0\n0 ba\n"), "{packed}");
}
