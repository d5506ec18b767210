//! How the values of one site are chosen. `header/rules.h` carries these rules out.

use serde::{Deserialize, Serialize};

/// A repair prefers earlier rules, because they leave more to chance.
/// "Pair" marks a rule that also chooses the next number on the line.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, PartialOrd, Serialize)]
pub enum Rule {
    Random,
    NonZero,
    /// Pair: u != v.
    Unequal,
    /// Pair: u < v.
    Ordered,
    /// Pair: u > v.
    Reversed,
    /// No value repeats until all have been used.
    Shuffled,
    /// Pair: no pair repeats.
    Cell,
    /// Pair: as `Tree`, with the vertices renamed.
    MixedTree,
    /// Pair: a random tree with u < v, and then more edges, of which none repeats.
    Tree,
    /// Pair: as `Tree`, but the tree is a path.
    Path,
    Rising,
    Falling,
    /// The i-th value is one of the first i.
    Parent,
    /// Only a random half of the values.
    Subset,
    /// As `Subset`, but each other value occurs once, like the start of a maze.
    Landmarks,
    CountUp,
    Extremes,
    Constant,
    Highest,
    Lowest,
    CountDown,
    Middle,
    /// Mostly the lowest value.
    Rare,
    /// Row + column.
    DiagonalUp,
    DiagonalDown,
    /// Pair: as `Tree`, but the tree is a star.
    Star,
    /// Pair: always the lowest and the highest value.
    Parallel,
}

use Rule::*;

impl Rule {
    /// The rules that may satisfy a check.
    pub const REPAIRS: [Rule; 20] = [
        Random, NonZero, Unequal, Ordered, Reversed, Shuffled, Cell, MixedTree, Tree, Path, Rising,
        Falling, Parent, Subset, Landmarks, CountUp, Extremes, Constant, Highest, Lowest,
    ];

    pub fn is_pair(self) -> bool {
        ((Unequal..=Path).contains(&self) && self != Shuffled) || matches!(self, Star | Parallel)
    }

    fn words(self) -> &'static str {
        match self {
            Random | NonZero | Unequal | Ordered | Reversed => "random",
            Shuffled | Cell | Parent | Subset | Landmarks => "random",
            MixedTree | Tree => "a random tree",
            Path => "a path",
            Star => "a star",
            Parallel => "repeated pairs",
            Rising => "rising",
            Falling => "falling",
            CountUp => "counting up",
            CountDown => "counting down",
            Extremes => "lowest or highest",
            Constant => "constant",
            Highest => "highest",
            Middle => "in the middle",
            Lowest => "lowest",
            Rare => "mostly lowest",
            DiagonalUp => "rising with row + column",
            DiagonalDown => "falling with row + column",
        }
    }
}

/// Where the second rule takes over.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Split {
    None,
    AfterFirst,
    Middle,
    BeforeLast,
}

/// The values that a rule chooses from.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub enum Levels {
    All,
    /// This many, from the lowest to the highest.
    Spread(u64),
    /// This many of the lowest.
    Bottom(u64),
}

/// How the edges of a pair rule are turned.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Turn {
    /// Each edge points the other way.
    pub is_swapped: bool,
    /// The vertices are numbered from the highest.
    pub is_mirrored: bool,
    /// The edges are listed from the last.
    pub is_backwards: bool,
}

impl Turn {
    pub const NONE: Turn = Turn { is_swapped: false, is_mirrored: false, is_backwards: false };
}

/// One rule, or two rules in two phases.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Fill {
    pub first: Rule,
    pub split: Split,
    pub second: Rule,
    pub levels: Levels,
    /// Whether it starts again on each line. Otherwise it starts again in each case.
    pub is_per_line: bool,
    pub turn: Turn,
}

impl Fill {
    pub const fn of(rule: Rule) -> Fill {
        Fill::phases(rule, Split::None, rule)
    }

    pub const fn phases(first: Rule, split: Split, second: Rule) -> Fill {
        Fill { first, split, second, levels: Levels::All, is_per_line: false, turn: Turn::NONE }
    }

    /// The same fill for values that do not form a grid.
    pub fn for_list(self) -> Fill {
        let flat = |rule| match rule {
            DiagonalUp => CountUp,
            DiagonalDown => CountDown,
            _ => rule,
        };
        Fill { first: flat(self.first), second: flat(self.second), is_per_line: false, ..self }
    }

    /// As in "highest once, then rising".
    pub fn words(&self) -> String {
        let (first, second) = (self.first.words(), self.second.words());
        let mut words = match self.split {
            _ if first == second => first.to_owned(),
            Split::None => first.to_owned(),
            Split::AfterFirst => format!("{first} once, then {second}"),
            Split::Middle => format!("{first} in the first half, then {second}"),
            Split::BeforeLast => format!("{first}, but the last one {second}"),
        };
        if let Levels::Spread(count) | Levels::Bottom(count) = self.levels {
            words += &format!(", with only {count} values");
        }
        if self.is_per_line {
            words += ", on each line";
        }
        words
    }
}
