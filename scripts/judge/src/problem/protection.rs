//! Decides which files the toolkit must not overwrite.

use super::catalogue;
use crate::files::resolved;
use crate::terminal::shown;
use crate::workspace::{parent, Workspace};
use anyhow::{ensure, Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Refuses a `file` that leads to one of those `in_use`, or to a sample, source code or a
/// setting of the workspace.
pub fn protect(workspace: &Workspace, file: &Path, in_use: &[PathBuf]) -> Result<()> {
    let real = resolved(file).with_context(|| format!("cannot write {}", shown(file)))?;
    let is_it = |path: &PathBuf| path.canonicalize().is_ok_and(|path| real == path);
    let holds_it = |path: &Path| resolved(path).is_ok_and(|path| real.starts_with(path));
    ensure!(
        !real.is_file() || !in_use.iter().any(is_it),
        "{} is part of a program in use, and is not overwritten",
        shown(file)
    );
    // The target folder may be anywhere, even under `~/.cargo` or beside a build script.
    let target = resolved(workspace.target_folder())?;
    if real.starts_with(target.join("submit")) || real.starts_with(target.join("failed")) {
        return Ok(());
    }
    let is_owned = real.is_file() && owned(workspace).iter().any(|path| holds_it(path));
    let root = resolved(workspace.root())?;
    let is_cargos = [file, &real].iter().any(|path| {
        // The whole workspace may be a checkout under `~/.cargo`.
        let path = path.strip_prefix(&root).unwrap_or(path);
        path.ends_with("Cargo.lock") || path.iter().any(|step| step == ".cargo")
    });
    ensure!(
        !is_owned && !is_cargos,
        "{} is part of the workspace, and is not overwritten",
        shown(file)
    );
    Ok(())
}

/// The files and folders that make up the workspace. Any of them may be a link to elsewhere.
fn owned(workspace: &Workspace) -> Vec<PathBuf> {
    let root = workspace.root();
    let mut paths = vec![root.join("Cargo.toml"), root.join("Cargo.lock")];
    // Three levels, as in `samples/PACKAGE/BINARY/1.in`.
    let mut level = vec![workspace.samples(), root.join(".cargo")];
    for _ in 0..3 {
        level = level.iter().flat_map(|folder| children(folder)).collect();
        paths.extend_from_slice(&level);
    }
    for package in workspace.metadata.workspace_packages() {
        paths.push(package.manifest_path.clone().into());
        for target in &package.targets {
            // A crate's root file stands for its folder, unless that holds the whole workspace.
            let source = target.src_path.as_std_path();
            paths.push(source.into());
            if parent(source) != root {
                paths.push(parent(source).into());
            }
        }
    }
    let programs = catalogue::all(workspace).into_iter().flat_map(|it| it.files_of_keys());
    paths.extend(programs.filter(|path| path.is_file()));
    paths
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}
