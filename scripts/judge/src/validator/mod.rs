//! Makes valid inputs by running a testlib validator backwards.
//!
//! The work is in `testlib.h`, and `README.md` explains it. This side runs the validator twice for
//! an input. The first process searches for a plan. The second one follows the plan and prints the
//! input, but only if the validator accepts it.

#[cfg(test)]
mod tests;

use anyhow::Result;

/// The file that a validator must find as `testlib.h`.
pub const HEADER: &str = include_str!("testlib.h");

/// The compiler option with the best balance between compiling and running.
pub const OPTIMISATION: &str = "-O1";

/// This many consecutive seeds give every style of input at [`Scale::Full`].
pub const FULL_SEEDS: u64 = 8;

/// The validator gets the first examples, and the first lines of each.
const MOST_EXAMPLES: usize = 12;
const MOST_LINES: usize = 60;

/// How large an input should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Scale {
    /// At the upper bounds.
    Full,
    /// Counts and values stay within about this distance of their lowest value, or of zero.
    /// With one seed in four, only the counts do.
    Narrow(u64),
}

/// An input that the validator accepts.
#[derive(Debug, PartialEq, Eq)]
pub struct Made {
    pub input: Vec<u8>,
    /// `README.md` has the definition. It is always false at [`Scale::Narrow`].
    pub is_at_bounds: bool,
    pub cases: u64,
    pub how: String,
    pub plan: Plan,
}

pub type Plan = String;
pub type Survey = Vec<Vec<u8>>;

#[allow(dead_code)]
pub enum Validity {
    Valid,
    Refused(String),
    Unknown,
}

pub fn survey(_: &Run, examples: &[Vec<u8>]) -> Result<Option<Survey>> {
    Ok(Some(
        vec![pack(examples)]
            .concat()
            .split(|&byte| byte == 0)
            .map(Vec::from)
            .filter(|it| !it.is_empty())
            .collect(),
    ))
}

pub fn check(_: &Run, _: &[u8]) -> Result<Validity> {
    Ok(Validity::Unknown)
}

/// Runs the compiled validator with arguments and a standard input.
/// It gives the standard output, or `None` if a limit stopped the process.
pub type Run<'a> = dyn Fn(&[String], &[u8]) -> Result<Option<Vec<u8>>> + Sync + 'a;

/// Makes an input, or `None` if the search finds none. The same arguments give the same input.
///
/// `examples` are small valid inputs. They supply closing lines such as `0 0`, and strings that
/// the validator parses by itself.
pub fn make(run: &Run, examples: &[Vec<u8>], seed: u64, scale: Scale) -> Result<Option<Made>> {
    let examples = pack(examples);
    let reach = match scale {
        Scale::Full => 0,
        Scale::Narrow(reach) => reach.clamp(1, u32::MAX.into()),
    };
    let search = ["search".to_owned(), seed.to_string(), reach.to_string()];
    let Some(plans) = run(&search, &examples)? else {
        return Ok(None);
    };
    // The best plan is the last one.
    for line in String::from_utf8_lossy(&plans).lines().rev() {
        let Some((size @ ("full" | "short"), plan)) = line.split_once(' ') else {
            continue;
        };
        let mut replay = vec!["replay".to_owned()];
        replay.extend(plan.split(' ').map(str::to_owned));
        if let Some(input) = run(&replay, &examples)?.and_then(unwrap_input) {
            let is_at_bounds = size == "full";
            return Ok(Some(Made {
                input,
                is_at_bounds,
                cases: 1,
                how: format!("seed {seed}"),
                plan: plan.into(),
            }));
        }
    }
    Ok(None)
}

/// Joins the examples, with a NUL after each. A long one keeps its first lines and its last line.
fn pack(examples: &[Vec<u8>]) -> Vec<u8> {
    let mut packed = Vec::new();
    for example in examples.iter().take(MOST_EXAMPLES) {
        let text = String::from_utf8_lossy(example);
        let mut lines = text.trim_end().lines();
        let last = lines.next_back();
        for line in lines.take(MOST_LINES).chain(last) {
            packed.extend(line.bytes().filter(|byte| !b"\0\r".contains(byte)));
            packed.push(b'\n');
        }
        packed.push(0);
    }
    packed
}

/// The text between the two marks of a replay. Without both, the validator did not accept it.
fn unwrap_input(output: Vec<u8>) -> Option<Vec<u8>> {
    let input = output.strip_prefix(b"BEGIN\n")?.strip_suffix(b"END\n")?;
    Some(input.to_vec())
}
