//! Temporary folders, which are removed when they are dropped or the toolkit is interrupted.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use tempfile::TempDir;

static MADE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn folder() -> io::Result<TempDir> {
    folder_in(&std::env::temp_dir())
}

pub fn folder_in(parent: &Path) -> io::Result<TempDir> {
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = tempfile::Builder::new().prefix(".judge").tempdir_in(parent)?;
    made.push(folder.path().into());
    Ok(folder)
}

/// The error message for a temporary file that cannot be written.
pub fn no_room() -> String {
    format!("cannot write in the temporary folder {}", std::env::temp_dir().display())
}

/// Removes every folder, for a process that is about to end. A call for another then never returns.
pub fn remove_all() {
    let made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    for folder in made.iter() {
        let _ = std::fs::remove_dir_all(folder);
    }
    std::mem::forget(made);
}
