//! Makes valid inputs by running a testlib validator backwards. `README.md` explains the idea.
//!
//! | module | does |
//! | --- | --- |
//! | `fill`, `plan` | Say how an input is built. |
//! | `protocol` | Runs the compiled validator once, backwards or forwards. |
//! | `repair` | Changes a plan until the validator accepts it. |
//! | `roles`, `growth` | Find a small plan, and then large ones. This is the [`survey`]. |
//! | `styles`, `shaping` | Give one of those plans a shape. |

mod fill;
mod growth;
mod plan;
mod protocol;
mod repair;
mod roles;
mod shaping;
mod styles;
#[cfg(test)]
mod tests;

pub use growth::MOST_FAIR_CASES;
pub use plan::Plan;
pub use protocol::{check, Run, Validity};

use anyhow::Result;
use growth::{Bases, HUGE_BYTES};
use plan::Reach;
use repair::Search;
use serde::{Deserialize, Serialize};
use styles::{Style, STYLES};

/// The name and text of each file of our header. A validator includes `testlib.h`.
pub const HEADERS: &[(&str, &str)] = &[
    ("testlib.h", include_str!("header/testlib.h")),
    ("stream.h", include_str!("header/stream.h")),
    ("reader.h", include_str!("header/reader.h")),
    ("writer.h", include_str!("header/writer.h")),
    ("patterns.h", include_str!("header/patterns.h")),
    ("sites.h", include_str!("header/sites.h")),
    ("rules.h", include_str!("header/rules.h")),
    ("plan.h", include_str!("header/plan.h")),
];

/// The compiler option with the best balance between compiling and running.
pub const OPTIMISATION: &str = "-O1";

/// At [`Scale::Full`], the seeds from 1 to this give the fixed set. Other seeds give random shapes.
pub const FULL_SEEDS: u64 = STYLES.len() as u64;

/// The work that a survey may take, and that one input may take.
const SURVEY_WORK: u64 = 500_000_000;
const INPUT_WORK: u64 = 150_000_000;
/// A survey that does not reach the upper bounds starts again, within these two limits.
const SURVEY_STARTS: u64 = 6;
const RESTART_WORK: u64 = 300_000_000;

/// How large an input should be.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub enum Scale {
    /// At the upper bounds, or with one size below its bound.
    Full,
    /// Counts and values stay within about this distance of their lowest value, or of zero.
    /// With one seed in four, only the counts do.
    Narrow(u64),
}

/// What is found once for a problem.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Survey {
    examples: String,
    small: Plan,
    /// `None` if no plan with roles is valid.
    bases: Option<Bases>,
}

/// An input that the validator accepts.
#[derive(Clone, Debug, PartialEq)]
pub struct Made {
    pub input: Vec<u8>,
    /// `README.md` has the definition. It is always false at [`Scale::Narrow`].
    pub is_at_bounds: bool,
    /// The number of test cases in it, or 1.
    pub cases: u64,
    /// How it is built, as in "n = 1000; u and v: a path".
    pub how: String,
    pub plan: Plan,
}

/// Finds the plans that all inputs start from, or `None` if the validator accepts none.
///
/// `examples` are small valid inputs. They supply closing lines such as `0 0`, and strings that
/// the validator parses by itself.
pub fn survey(run: &Run, examples: &[Vec<u8>]) -> Result<Option<Survey>> {
    let examples = protocol::pack(examples);
    let attempt = |plan: &mut Plan, most_bytes| protocol::attempt(run, &examples, plan, most_bytes);
    let mut search = Search::new(&attempt, 0, 0, SURVEY_WORK);
    let mut found = Vec::new();
    for _ in 0..SURVEY_STARTS {
        if search.work > RESTART_WORK {
            break;
        }
        let seed = search.random.u64(..);
        let Some(small) = roles::small_plan(&mut search, seed)? else { continue };
        let has_roles = small.new_reach == Reach::Whole;
        let bases = if has_roles { Some(growth::bases(&mut search, &small)?) } else { None };
        let merit = bases.as_ref().map(Bases::merit);
        found.push((merit, Survey { examples: examples.clone(), small, bases }));
        if merit.is_some_and(|(is_enough, _)| is_enough) {
            break;
        }
    }
    Ok(found.into_iter().max_by_key(|(merit, _)| *merit).map(|(_, survey)| survey))
}

/// Makes an input, or `None` if the search finds none. The same arguments give the same input.
pub fn make(run: &Run, survey: &Survey, seed: u64, scale: Scale) -> Result<Option<Made>> {
    let made = survey.build(run, seed, |search| match (scale, &survey.bases) {
        (Scale::Full, Some(bases)) => {
            let fixed = seed.checked_sub(1).and_then(|index| STYLES.get(index as usize));
            let style = fixed.copied().unwrap_or_else(|| Style::random(&mut search.random));
            shaping::large(search, bases, &style, seed)
        }
        (Scale::Full, None) => shaping::tiny(search, &survey.small, 1, seed),
        (Scale::Narrow(reach), _) => {
            search.most_bytes = roles::SMALL_BYTES;
            shaping::tiny(search, &survey.small, reach.clamp(1, u32::MAX.into()), seed)
        }
    })?;
    let is_full = scale == Scale::Full && survey.bases.is_some();
    Ok(made.map(|made| Made { is_at_bounds: made.is_at_bounds && is_full, ..made }))
}

/// Makes an input whose plan differs a little from `parent`, or `None` if that one is not valid.
pub fn vary(run: &Run, survey: &Survey, parent: &Plan, seed: u64) -> Result<Option<Made>> {
    survey.build(run, seed, |search| shaping::varied(search, parent))
}

/// Makes the input of a plan that has been [capped](Plan::capped), or `None` if it is not valid.
pub fn remake(run: &Run, survey: &Survey, plan: Plan) -> Result<Option<Made>> {
    survey.build(run, 0, |search| shaping::refitted(search, plan))
}

impl Survey {
    /// The input of the last valid try that `find` makes.
    fn build(
        &self,
        run: &Run,
        seed: u64,
        find: impl FnOnce(&mut Search) -> Result<Option<Plan>>,
    ) -> Result<Option<Made>> {
        let attempt = |plan: &mut Plan, most| protocol::attempt(run, &self.examples, plan, most);
        let mut search = Search::new(&attempt, seed, HUGE_BYTES, INPUT_WORK);
        let Some(plan) = find(&mut search)? else { return Ok(None) };
        let input = search.input;
        if plan.outcome.has_peeked && !protocol::passes_exactly(run, &input)? {
            return Ok(None);
        }
        let (is_at_bounds, cases, how) = (plan.is_at_bounds(), plan.cases(), plan.words());
        Ok(Some(Made { input, is_at_bounds, cases, how, plan }))
    }
}
