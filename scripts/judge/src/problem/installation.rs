//! Adds a problem's files to the workspace. If any step fails, none of them stays.

use super::catalogue;
use crate::files;
use crate::journal::all_or_nothing;
use crate::terminal::shown;
use crate::workspace::Workspace;
use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};

/// A file to write, with its bytes.
pub type NewFile = (PathBuf, Vec<u8>);

/// Removes the `old_files` of the problem `name`, writes its `new_files` and its `manifest`, and has
/// Cargo take them in. Only the manifest may exist already. Returns the files that it wrote.
pub fn install(
    workspace: &Workspace,
    name: &str,
    old_files: &[PathBuf],
    new_files: Vec<NewFile>,
    (manifest, text): (&Path, &str),
) -> Result<Vec<PathBuf>> {
    all_or_nothing(|journal| {
        let back_up = |file: &Path| {
            journal.back_up(file).with_context(|| format!("cannot back up {}", shown(file)))
        };
        // Cargo rewrites this file in place, so a full disk would leave it cut off.
        back_up(&workspace.root().join("Cargo.lock"))?;
        for file in old_files {
            back_up(file)?;
            std::fs::remove_file(file).with_context(|| format!("cannot remove {}", shown(file)))?;
        }
        for (file, bytes) in &new_files {
            files::create(journal, file, bytes)?;
        }
        // The manifest comes last, so it never names a file that is not there.
        if manifest.exists() {
            back_up(manifest)?;
            files::replace(manifest, text.as_bytes())?;
        } else {
            files::create(journal, manifest, text.as_bytes())?;
        }
        ensure!(
            catalogue::all(&workspace.reopen()?).iter().any(|problem| problem.target.name == name),
            "\"crates/*\" is not a member of this workspace: add it to `members` in Cargo.toml"
        );
        Ok(())
    })?;
    Ok(new_files.into_iter().map(|(file, _)| file).chain([manifest.into()]).collect())
}
