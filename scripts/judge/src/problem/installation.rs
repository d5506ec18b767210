//! Adds a problem's files to the workspace. If any step fails, it undoes all of them.

use super::catalogue;
use crate::files;
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Writes the `texts` of the problem `name`, has Cargo take them in, and returns their files.
/// Only a manifest may exist already.
pub fn install(
    workspace: &Workspace,
    name: &str,
    texts: Vec<(PathBuf, String)>,
) -> Result<Vec<PathBuf>> {
    let mut undo = Undo::default();
    if let Err(error) = attempt(workspace, name, &texts, &mut undo) {
        undo.apply()?;
        return Err(error);
    }
    Ok(texts.into_iter().map(|(file, _)| file).collect())
}

fn attempt(
    workspace: &Workspace,
    name: &str,
    texts: &[(PathBuf, String)],
    undo: &mut Undo,
) -> Result<()> {
    undo.remember(&workspace.root().join("Cargo.lock"))?;
    for (file, text) in texts {
        if file.ends_with("Cargo.toml") && file.exists() {
            undo.remember(file)?;
            files::replace(file, text.as_bytes())?;
        } else {
            let missing = file.ancestors().take_while(|part| part.symlink_metadata().is_err());
            undo.new_paths.extend(missing.last().map(PathBuf::from));
            files::create(file, text.as_bytes())?;
        }
    }
    ensure!(
        catalogue::all(&workspace.reopen()?).iter().any(|problem| problem.target.name == name),
        "\"crates/*\" is not a member of this workspace: add it to `members` in Cargo.toml"
    );
    Ok(())
}

/// What it takes to put the workspace back as it was.
#[derive(Default)]
struct Undo {
    /// Each new file, or the highest new folder above it.
    new_paths: Vec<PathBuf>,
    old_files: Vec<(PathBuf, Vec<u8>)>,
}

impl Undo {
    fn remember(&mut self, file: &Path) -> Result<()> {
        self.old_files.push((file.into(), fs::read(file)?));
        Ok(())
    }

    fn apply(self) -> Result<()> {
        for path in self.new_paths {
            let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
        for (file, bytes) in self.old_files {
            if fs::read(&file)? != bytes {
                files::replace(&file, &bytes)?;
            }
        }
        Ok(())
    }
}
