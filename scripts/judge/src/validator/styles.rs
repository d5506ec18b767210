//! The shapes that an input can have: a fixed set for `test`, and random ones for `stress`.

use super::fill::{Fill, Levels, Rule, Rule::*, Split, Turn};
use super::growth::Bases;
use super::plan::{Kind, Plan, Site};
use fastrand::Rng;

/// Which of the [`Bases`] an input starts from.
#[derive(Clone, Copy, PartialEq)]
pub enum Bulk {
    One,
    Several,
    Many,
    Huge,
}

/// A size below its bound.
#[derive(Clone, Copy)]
pub enum Cut {
    Half,
    Root,
    Two,
}

impl Cut {
    pub const ALL: [Cut; 3] = [Cut::Half, Cut::Root, Cut::Two];

    pub fn apply(self, site: &mut Site) {
        let size = site.trace.peak.max(0);
        site.set_count(match self {
            Cut::Half => size / 2,
            Cut::Root => size.isqrt(),
            Cut::Two => 2,
        });
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub bulk: Bulk,
    /// What happens to the first size and to the last, if there are several.
    pub cuts: [Option<Cut>; 2],
    /// The rules that the numbers which are read only once take in turn.
    singles: [Rule; 2],
    /// For two numbers with the same range: the first such pair, and later ones, which are usually
    /// queries. With `Random` they are values like any others. A plain style has `None`.
    edges: Option<[Fill; 2]>,
    values: Fill,
}

const ENDS: [Rule; 2] = [Lowest, Highest];
const SWAPPED: Turn = Turn { is_swapped: true, ..Turn::NONE };
const MIRRORED: Turn = Turn { is_mirrored: true, ..Turn::NONE };
const BACKWARDS: Turn = Turn { is_backwards: true, ..Turn::NONE };

const fn plain(bulk: Bulk, singles: Rule, values: Rule) -> Style {
    Style { bulk, cuts: [None; 2], singles: [singles; 2], edges: None, values: Fill::of(values) }
}

const fn shaped(singles: [Rule; 2], values: Fill, edges: Fill, turn: Turn) -> Style {
    let queries = if matches!(edges.first, Path | Star) { Fill::of(Unequal) } else { edges };
    let edges = Some([Fill { turn, ..edges }, queries]);
    Style { bulk: Bulk::Several, cuts: [None; 2], singles, edges, values }
}

const fn halves(first: Rule, second: Rule) -> Fill {
    Fill::phases(first, Split::Middle, second)
}

/// The fixed set. Any two differ in their values, and also in their edges or their sizes.
pub const STYLES: [Style; 18] = {
    let (path, star, random) = (Fill::of(Path), Fill::of(Star), Fill::of(Random));
    let peak_first = Fill::phases(Highest, Split::AfterFirst, Rising);
    let wall_last = Fill::phases(DiagonalDown, Split::BeforeLast, Highest);
    let odd_end = Fill { is_per_line: true, ..Fill::phases(Lowest, Split::BeforeLast, Random) };
    let period = Fill { levels: Levels::Bottom(2), ..Fill::of(CountUp) };
    [
        plain(Bulk::Huge, Highest, Random),
        plain(Bulk::Many, Random, Random),
        plain(Bulk::Huge, Highest, Highest),
        plain(Bulk::One, Random, Random),
        plain(Bulk::Many, Extremes, Extremes),
        shaped(ENDS, Fill::of(Lowest), star, MIRRORED),
        shaped(ENDS, Fill::of(Rising), path, Turn::NONE),
        shaped(ENDS, Fill::of(Falling), halves(Parallel, Parallel), Turn::NONE),
        shaped(ENDS, halves(Highest, Lowest), path, BACKWARDS),
        shaped([Middle; 2], peak_first, star, SWAPPED),
        shaped([Highest; 2], Fill::of(DiagonalUp), path, SWAPPED),
        shaped([Middle; 2], wall_last, halves(Path, Star), Turn::NONE),
        shaped([Highest, Lowest], period, path, MIRRORED),
        shaped([Highest; 2], halves(Falling, Rising), Fill::of(Parallel), Turn::NONE),
        Style { cuts: [None, Some(Cut::Half)], ..shaped(ENDS, Fill::of(Lowest), star, Turn::NONE) },
        Style { cuts: [None, Some(Cut::Half)], ..shaped([Middle; 2], odd_end, random, Turn::NONE) },
        Style {
            cuts: [None, Some(Cut::Two)],
            ..shaped(ENDS, halves(Lowest, Highest), star, BACKWARDS)
        },
        Style { cuts: [Some(Cut::Root), None], ..shaped(ENDS, Fill::of(Rare), random, Turn::NONE) },
    ]
};

/// What random styles choose from. The simplest rules are the most useful, so they stand twice.
const VALUE_RULES: [Rule; 14] = [
    Random,
    Random,
    Lowest,
    Lowest,
    Highest,
    Highest,
    Rising,
    Falling,
    CountUp,
    CountDown,
    Middle,
    Rare,
    DiagonalUp,
    DiagonalDown,
];
const SINGLE_RULES: [Rule; 4] = [Random, Lowest, Middle, Highest];
const EDGE_RULES: [Rule; 6] = [Path, Path, Star, Parallel, Tree, Random];
const SPLITS: [Split; 6] =
    [Split::None, Split::None, Split::Middle, Split::Middle, Split::AfterFirst, Split::BeforeLast];
const FEW_LEVELS: [Levels; 4] =
    [Levels::Spread(2), Levels::Bottom(2), Levels::Spread(3), Levels::Bottom(5)];

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.u32(..choices.len() as u32) as usize]
}

/// True once in `times`.
pub fn chance(random: &mut Rng, times: u8) -> bool {
    random.u8(..times) == 0
}

fn random_fill(random: &mut Rng, rules: &[Rule]) -> Fill {
    let mut fill = Fill::phases(pick(random, rules), pick(random, &SPLITS), pick(random, rules));
    if fill.first.is_pair() || fill.second.is_pair() {
        fill.turn = Turn {
            is_swapped: random.bool(),
            is_mirrored: random.bool(),
            is_backwards: random.bool(),
        };
        return fill;
    }
    fill.is_per_line = chance(random, 3);
    if chance(random, 4) {
        fill.levels = pick(random, &FEW_LEVELS);
    }
    fill
}

impl Style {
    /// It never has more than the fair number of cases.
    pub fn random(random: &mut Rng) -> Style {
        Style {
            bulk: pick(random, &[Bulk::Several, Bulk::Several, Bulk::Several, Bulk::Huge]),
            cuts: [(); 2].map(|()| chance(random, 5).then(|| pick(random, &Cut::ALL))),
            singles: [(); 2].map(|()| pick(random, &SINGLE_RULES)),
            edges: Some([(); 2].map(|()| random_fill(random, &EDGE_RULES))),
            values: random_fill(random, &VALUE_RULES),
        }
    }

    pub fn is_plain(&self) -> bool {
        self.edges.is_none()
    }

    pub fn base<'a>(&self, bases: &'a Bases) -> &'a Plan {
        match self.bulk {
            Bulk::One => &bases.one,
            Bulk::Several => &bases.several,
            Bulk::Many => &bases.many,
            Bulk::Huge => &bases.huge,
        }
    }

    /// The fill that it wants for each site of a plan.
    pub fn fills(&self, plan: &Plan) -> Vec<Option<Fill>> {
        let mut singles = self.singles.into_iter().cycle();
        let mut fills = vec![None; plan.sites.len()];
        let values = plan.ids(is_free_value);
        let first_edge = values.iter().copied().find(|&id| starts_edge(plan, id));
        for id in values {
            let site = &plan.sites[id];
            fills[id] = match self.edges.map(|edges| edges[usize::from(first_edge != Some(id))]) {
                Some(edges) if edges.first != Random && starts_edge(plan, id) => Some(edges),
                _ if site.is_single_number() => singles.next().map(Fill::of),
                // The alternatives of a pattern are types of query. A plain style keeps them mixed.
                None if site.kind == Kind::Form => None,
                _ => Some(self.values),
            };
        }
        fills
    }
}

pub fn is_free_value(site: &Site) -> bool {
    !site.is_count() && site.trace.draws > 0 && site.trace.span() > 0
}

/// Whether a site is the first of two numbers with about the same range, on each of many lines.
fn starts_edge(plan: &Plan, id: usize) -> bool {
    let first = &plan.sites[id].trace;
    let Some(partner) = first.partner else { return false };
    let second = &plan.sites[partner];
    let is_two = first.most_in_line == if partner == id { 2 } else { 1 };
    let is_alike = first.high.abs_diff(second.trace.high) <= 1;
    first.draws > 1 && is_two && is_alike && !second.is_count()
}
