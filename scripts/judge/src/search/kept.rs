//! Keeps the input of the last failure in `target/failed/`, so that the next `test` starts with it.
//!
//! A second file says what made the input. If the problem no longer makes it, it is not used.

use super::case::Search;
use super::inputs::Origin;
use super::report;
use super::schedule::Slot;
use crate::files;
use crate::problem::protect;
use crate::terminal::{note, shown};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

fn origin_file(search: &Search) -> PathBuf {
    search.inputs.kept.with_extension("origin")
}

/// Writes `input`. Returns the lines that say where it is, and how to repeat it.
pub fn keep(search: &Search, origin: Origin, size: usize, input: &[u8]) -> String {
    let (workspace, file) = (search.referee.problem.workspace, &search.inputs.kept);
    // `test` does not know the program of `--generator`, so it cannot make that input again.
    let known = if search.generator.is_some() { Origin::Kept } else { origin };
    let write = || {
        for (file, bytes) in
            [(&origin_file(search), &serde_json::to_vec(&(known, size))?[..]), (file, input)]
        {
            protect(workspace, file, &[])?;
            files::replace(file, bytes)?;
        }
        anyhow::Ok(())
    };
    let place = match write() {
        Ok(()) => format!("the input is in {}", shown(file)),
        Err(error) => format!("the input is not kept: {error:#}"),
    };
    format!("{place}\nrepeat: {}\n", report::command(search, origin, size))
}

/// The case of the last failure, if it still suits the problem.
pub fn recall(search: &Search) -> Result<Option<Slot>> {
    let Ok(input) = files::read_data(&search.inputs.kept) else { return Ok(None) };
    let written = fs::read(origin_file(search)).unwrap_or_default();
    let (origin, size) = serde_json::from_slice(&written).unwrap_or((Origin::Kept, 0));
    let is_too_large =
        size > search.referee.settings.max_size && !matches!(origin, Origin::Validator(_));
    if is_too_large || search.inputs.make(origin, size)?.is_none_or(|made| made.input != input) {
        let file = shown(&search.inputs.kept);
        note(format!("{file} is skipped, because the problem does not make that input now"));
        return Ok(None);
    }
    Ok(Some(Slot { origin, size, is_early: false }))
}
