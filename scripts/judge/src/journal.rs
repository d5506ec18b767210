//! Makes a change of several files all or nothing.
//!
//! Each step first records how to undo it. After an error or a signal, the steps are undone.
//! Undoing only removes and renames, so it also works on a full disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::{NamedTempFile, TempPath};

/// A step holds this lock while it writes. So a signal waits for the step, and none follows it.
static UNDO: Mutex<Vec<Undo>> = Mutex::new(Vec::new());

enum Undo {
    RemoveFolder(PathBuf),
    RemoveFile(PathBuf),
    /// The copy is deleted when this is dropped.
    Restore {
        copy: TempPath,
        file: PathBuf,
    },
}

/// The steps that `all_or_nothing` can undo.
pub struct Journal(());

/// Keeps the steps of `work` only if it succeeds. Only one call may run at a time.
pub fn all_or_nothing<T, E>(work: impl FnOnce(&Journal) -> Result<T, E>) -> Result<T, E> {
    let outcome = work(&Journal(()));
    match outcome {
        Ok(_) => lock().clear(),
        Err(_) => undo(&mut lock()),
    }
    outcome
}

/// Undoes the unfinished change, for a process that is about to end. A later step never returns.
pub fn abandon() {
    let mut steps = lock();
    undo(&mut steps);
    std::mem::forget(steps);
}

impl Journal {
    /// Writes a file that must not exist yet, and any folder that it needs.
    pub fn create(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut steps = lock();
        let missing = Vec::from_iter(file.ancestors().skip(1).take_while(|it| !it.exists()));
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            steps.push(Undo::RemoveFolder(folder.into()));
        }
        let mut created = File::create_new(file)?;
        steps.push(Undo::RemoveFile(file.into()));
        created.write_all(bytes)
    }

    /// Keeps a copy of `file` beside it. After that, any program may change the file.
    pub fn back_up(&self, file: &Path) -> io::Result<()> {
        let mut steps = lock();
        let file = file.canonicalize()?;
        let copy = beside(&file, &fs::read(&file)?)?.into_temp_path();
        steps.push(Undo::Restore { copy, file });
        Ok(())
    }
}

/// Writes one file, which must not be a link. If that fails, an older file is still whole.
pub fn write_whole(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let _steps = lock();
    beside(file, bytes)?.persist(file)?;
    Ok(())
}

/// A temporary file that can take the place of `file`: it has the same folder and permissions.
fn beside(file: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = file.parent().unwrap_or(file);
    // `tempfile_in` would make a file that only its owner can read.
    let mut new =
        tempfile::Builder::new().prefix(".judge").make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = file.metadata() {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(bytes)?;
    Ok(new)
}

fn undo(steps: &mut Vec<Undo>) {
    for step in steps.drain(..).rev() {
        // If one step cannot be undone, the others still can.
        let _ = match step {
            Undo::RemoveFolder(folder) => fs::remove_dir(folder),
            Undo::RemoveFile(file) => fs::remove_file(file),
            // If the renaming fails, the copy must stay.
            Undo::Restore { mut copy, file } => {
                copy.disable_cleanup(true);
                fs::rename(&copy, file)
            }
        };
    }
}

fn lock() -> MutexGuard<'static, Vec<Undo>> {
    UNDO.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_step_undoes_the_earlier_ones() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::write(at("old"), "old").unwrap();
        let change = |last: &str| {
            all_or_nothing(|journal| {
                journal.create(&at("new/folder/1.in"), b"1")?;
                journal.back_up(&at("old"))?;
                fs::write(at("old"), "changed")?;
                journal.create(&at(last), b"2")
            })
        };
        let state = || (fs::read_dir(&folder).unwrap().count(), fs::read(at("old")).unwrap());
        assert!(change("old").is_err());
        assert_eq!(state(), (1, b"old".into()));
        assert!(change("new/folder/1.out").is_ok());
        assert_eq!(state(), (2, b"changed".into()));
    }
}
