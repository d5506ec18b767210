//! The judges' limits on the size of a file.

use super::cut::Part;
use crate::bundle::plan::{Plan, PROGRAM};
use crate::bundle::syntax::walk;
use anyhow::Result;

const MOST_BYTES: usize = 512 * 1024;
/// A judge's "64 KB" may mean this, or a little more.
pub const SMALL_JUDGE_BYTES: usize = 64_000;

/// The bytes of a part's tokens, which no layout can save. Attributes are left out, since
/// doc comments look like them.
pub fn least_bytes(part: &Part) -> usize {
    let code = walk(&part.syntax.tokens).filter(|token| token.context.attribute.is_none());
    code.map(|token| token.text.len()).sum()
}

/// The index of the crate that takes the most room.
pub fn largest(parts: &[Part]) -> usize {
    parts.iter().max_by_key(|part| least_bytes(part)).map_or(PROGRAM, |part| part.index)
}

/// Refuses `parts` that make a file of at least this many `bytes`, if no judge would take it.
pub fn refuse_oversized(plan: &Plan, parts: &[Part], bytes: usize) -> Result<()> {
    if bytes <= MOST_BYTES {
        return Ok(());
    }
    let (size, most) = (bytes / 1024, MOST_BYTES / 1024);
    let cause = format!(
        "the file has over {size} KB, but the judge takes {most} KB. This is its largest crate"
    );
    Err(plan.refusal(largest(parts), cause))
}
