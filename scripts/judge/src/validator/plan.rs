//! A plan says how each site chooses. It also keeps what happened in its last try.

use super::fill::{Fill, Rule};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A size is at its bound if it is within one part in this many of the top of its range.
pub const NEAR: u64 = 10;
/// The description of an input names at most this many sites.
const MOST_DESCRIBED: usize = 8;

/// What a site chooses. A string has a `Form`, and a `Length` and a `Letter` for each part of its
/// pattern. A loop that has no count has `Rounds`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Kind {
    Number,
    Form,
    Length,
    Letter,
    Rounds,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Role {
    Unknown,
    Value,
    /// It decides how long the input is, or it bounds other numbers.
    Size,
    /// It says how often a size is read.
    Cases,
}

/// How far the values of a site go from the lowest one, or from zero.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Reach {
    Lowest,
    Within(u64),
    Whole,
}

/// What a square of numbers must be like.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Matrix {
    Any,
    ZeroDiagonal,
    /// Its diagonal is zero too.
    Symmetric,
}

/// A place in the validator that reads.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Site {
    pub key: i64,
    pub name: String,
    pub kind: Kind,
    pub role: Role,
    /// The rule that satisfies the validator's checks.
    pub rule: Rule,
    /// What replaces that rule, to give the input a shape. `Rule::Random` there keeps the rule.
    pub fill: Option<Fill>,
    /// How many values the fill is laid out for.
    pub length: Option<u64>,
    pub matrix: Matrix,
    pub reach: Reach,
    /// How far the values stay from the ends of the reach.
    pub margin: u64,
    /// An earlier site whose value is an upper bound, or the exact length.
    pub limit: Option<usize>,
    /// Whether it starts a closing line such as `0 0`, after some rounds.
    pub ends: bool,
    /// Whether the string is copied from an example.
    pub copies: bool,
    /// What is added to its first value, to find its role.
    pub nudge: i64,
    /// Decides the choices that stay the same for every seed, such as a subset.
    pub salt: u64,
    /// Whether a check refused a slightly larger size as soon as it was read.
    pub is_capped: bool,
    pub trace: Trace,
}

/// What a site did in one try.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Trace {
    /// The site of the next number on the same line.
    pub partner: Option<usize>,
    pub visits: u64,
    /// The visits that were not for a closing line.
    pub draws: u64,
    /// The time and the line of the input at its last visit. Time counts visits.
    pub time: u64,
    pub line: i64,
    pub most_in_case: u64,
    pub most_in_line: u64,
    pub first_value: i64,
    pub peak: i64,
    /// The range with the highest top, and the top of the first range.
    pub low: i64,
    pub high: i64,
    pub first_high: i64,
}

impl Trace {
    pub fn span(&self) -> u64 {
        self.high.abs_diff(self.low)
    }

    pub fn is_near_top(&self) -> bool {
        self.high.abs_diff(self.peak) <= self.span() / NEAR
    }
}

impl Site {
    /// A site that a try has just found. `Sites::find` in the header gave it the same plan.
    pub fn new(key: i64, kind: Kind, reach: Reach, plan: &Plan) -> Site {
        let role = match kind {
            Kind::Length => Role::Size,
            Kind::Rounds => Role::Cases,
            _ => Role::Unknown,
        };
        Site {
            key,
            name: String::new(),
            kind,
            role,
            rule: Rule::Random,
            fill: None,
            length: None,
            matrix: Matrix::Any,
            reach,
            margin: 0,
            limit: None,
            ends: plan.sites.is_empty(),
            copies: false,
            nudge: 0,
            salt: plan.seed,
            is_capped: false,
            trace: Trace::default(),
        }
    }

    pub fn is_count(&self) -> bool {
        matches!(self.role, Role::Size | Role::Cases)
    }

    pub fn is_free_size(&self) -> bool {
        self.role == Role::Size && self.limit.is_none() && self.trace.draws > 0
    }

    pub fn is_single_number(&self) -> bool {
        self.kind == Kind::Number && self.trace.draws == 1 && !self.is_count()
    }

    /// Whether `rule` could make a difference here.
    pub fn suits(&self, rule: Rule) -> bool {
        let Trace { draws, low, high, partner, .. } = self.trace;
        match rule {
            _ if draws == 0 || low == high => false,
            Rule::NonZero => low <= 0 && high >= 0,
            _ => partner.is_some() || !rule.is_pair(),
        }
    }

    pub fn set_reach(&mut self, reach: Reach) {
        (self.reach, self.margin, self.is_capped) = (reach, 0, false);
    }

    /// Makes `value` the largest value of a count.
    pub fn set_count(&mut self, value: i64) {
        let centre = self.trace.low.max(1);
        let is_reached = value >= centre;
        self.set_reach(if is_reached {
            Reach::Within(value.abs_diff(centre))
        } else {
            Reach::Lowest
        });
    }

    /// The rules that it follows.
    pub fn full_fill(&self) -> Fill {
        let Some(fill) = self.fill else { return Fill::of(self.rule) };
        let or_own = |rule| if rule == Rule::Random { self.rule } else { rule };
        Fill { first: or_own(fill.first), second: or_own(fill.second), ..fill }
    }

    fn title(&self) -> &str {
        match self.name.trim_end_matches("_i").trim_end_matches(['_', ' ', '#']) {
            "" if self.kind == Kind::Number => "a number",
            "" => "a string",
            name => name,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub enum End {
    #[default]
    Refused,
    TooLong,
    Valid,
    /// The validator crashed, or needs something that our header lacks.
    Unknown,
}

/// How one try went.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Outcome {
    pub end: End,
    pub bytes: u64,
    /// How many times a site was visited.
    pub time: u64,
    /// How many different checks passed.
    pub checks: u64,
    /// About how long it took, in the time for one byte. A clock would not be repeatable.
    pub work: u64,
    /// Whether the validator looked ahead, so that the header had to guess.
    pub has_peeked: bool,
}

/// A small program for an input.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Plan {
    pub sites: Vec<Site>,
    pub seed: u64,
    /// The reach of a site that is seen for the first time.
    pub new_reach: Reach,
    pub outcome: Outcome,
}

impl Plan {
    pub fn new(seed: u64) -> Plan {
        Plan { sites: Vec::new(), seed, new_reach: Reach::Whole, outcome: Outcome::default() }
    }

    /// The indices of the sites that `is_wanted` accepts.
    pub fn ids(&self, is_wanted: impl Fn(&Site) -> bool) -> Vec<usize> {
        self.sites.iter().positions(is_wanted).collect()
    }

    /// How many different sites and checks the last try passed.
    pub fn progress(&self) -> u64 {
        self.outcome.checks + self.ids(|site| site.trace.visits > 0).len() as u64
    }

    /// Whether the last try visited the site on the line where it ended.
    pub fn is_on_last_line(&self, id: usize) -> bool {
        self.sites.iter().all(|site| site.trace.line <= self.sites[id].trace.line)
    }

    /// A copy in which each site with this role has this reach.
    pub fn resized(&self, role: Role, reach: Reach) -> Plan {
        let mut plan = self.clone();
        plan.sites.iter_mut().filter(|it| it.role == role).for_each(|it| it.set_reach(reach));
        plan
    }

    pub fn has_size(&self) -> bool {
        self.sites.iter().any(Site::is_free_size)
    }

    /// The sites of the sizes and of the numbers of cases.
    pub fn counts(&self) -> Vec<usize> {
        self.ids(|site| site.is_count() && site.limit.is_none() && site.trace.draws > 0)
    }

    /// The largest value of these counts in the last try.
    pub fn largest(&self, counts: &[usize]) -> u64 {
        counts.iter().map(|&id| self.sites[id].trace.peak).fold(0, i64::max) as u64
    }

    /// A copy in which none of these counts is above `most`.
    pub fn capped(&self, counts: &[usize], most: u64) -> Plan {
        let mut plan = self.clone();
        for &id in counts.iter().filter(|&&id| self.largest(&[id]) > most) {
            plan.sites[id].set_count(most as i64);
        }
        plan
    }

    /// Whether a site counts test cases. Any other `Cases` counts lists inside of a case.
    pub fn counts_tests(&self, id: usize) -> bool {
        let site = &self.sites[id];
        let stands_first = id == 0 && site.trace.partner.is_none();
        site.role == Role::Cases && (stands_first || site.kind == Kind::Rounds)
    }

    /// The number of test cases in the last try.
    pub fn cases(&self) -> u64 {
        let counts = (0..self.sites.len()).filter(|&id| self.counts_tests(id));
        // If the very first size repeats, each one starts a case, whatever ended that loop.
        let starts = self.sites.first().filter(|site| site.is_count());
        self.largest(&Vec::from_iter(counts)).max(starts.map_or(1, |site| site.trace.draws))
    }

    /// README.md gives this definition in words.
    pub fn is_at_bounds(&self) -> bool {
        let is_high = |site: &Site| site.trace.is_near_top() || site.is_capped;
        let drawn = || self.sites.iter().filter(|site| site.trace.draws > 0);
        if self.has_size() {
            return drawn().filter(|site| site.is_free_size()).all(is_high);
        }
        let numbers = drawn().filter(|site| site.kind == Kind::Number && site.role != Role::Cases);
        drawn().filter(|site| site.is_single_number()).all(is_high)
            && match numbers.max_by_key(|site| site.trace.span()) {
                Some(widest) => widest.trace.is_near_top(),
                None => !drawn().any(|site| site.copies),
            }
    }

    /// As in "n = 1000; u and v: a path; weight: falling".
    pub fn words(&self) -> String {
        let mut parts = Vec::new();
        let mut paired = None;
        for (id, site) in self.sites.iter().enumerate() {
            let (title, fill, peak) = (site.title(), site.full_fill(), site.trace.peak);
            let is_tied = site.kind == Kind::Length && site.limit.is_some();
            if site.trace.draws == 0 || is_tied || paired == Some(id) {
                continue;
            }
            match site.trace.partner {
                _ if site.kind == Kind::Length => parts.push(format!("{title} of length {peak}")),
                _ if site.is_count() || site.is_single_number() => {
                    parts.push(format!("{title} = {peak}"))
                }
                _ if site.trace.span() == 0
                    || (site.kind == Kind::Form && site.name.is_empty()) => {}
                Some(next) if fill.first.is_pair() => {
                    paired = Some(next);
                    let names = [title, self.sites[next].title()].into_iter().dedup().join(" and ");
                    parts.push(format!("{names}: {}", fill.words()));
                }
                _ => parts.push(format!("{title}: {}", fill.words())),
            }
        }
        parts.into_iter().unique().take(MOST_DESCRIBED).join("; ")
    }
}
