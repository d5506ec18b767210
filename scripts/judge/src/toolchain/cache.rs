//! The cache of compiled programs. Many commands may use it at the same time.
//!
//! Each entry is a folder, named by the hash of its inputs. It is filled under another name and
//! then renamed, so it is never half written. A checksum finds any later damage. A command that
//! uses an entry holds a shared lock on its report, and a locked entry is never removed.

use super::process::{no_room, MachineFault};
use super::shelf::Shelf;
use crate::fingerprint::Fingerprint;
use crate::scratch;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs::{self, File};
use std::hash::Hash;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;

/// The file of an entry whose date is that of the entry's last use.
const REPORT: &str = "report";
/// The file of an entry that has the hash of its other files.
const CHECKSUM: &str = "checksum";
/// The subfolder for what programs have printed. It has a limit of its own.
const SHELVES: &str = "printed";
const MOST_BYTES: u64 = 200 << 20;
/// What a smaller entry counts as, so that their number is bounded too.
const LEAST_ENTRY_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    most_bytes: u64,
}

/// A folder of results, which stays for as long as this value does.
pub struct Entry {
    pub folder: PathBuf,
    pub report: String,
    _hold: Hold,
}

enum Hold {
    Shared { _lock: File },
    Private { _folder: TempDir },
}

/// What a compiler has said about the files that it wrote.
pub enum Report {
    Lasting(String),
    /// It may be different next time, so it is not kept.
    Temporary(String),
}

impl Entry {
    /// An entry that no later command finds.
    fn private(filled: TempDir, report: String) -> Entry {
        Entry { folder: filled.path().into(), report, _hold: Hold::Private { _folder: filled } }
    }
}

impl Cache {
    pub fn in_target(target_folder: &Path) -> Cache {
        Cache { folder: target_folder.join("judge-cache"), most_bytes: MOST_BYTES }
    }

    /// The stored results of a `program`. That value must stand for all of the program's files.
    pub fn shelf(&self, program: &impl Hash) -> Shelf {
        Shelf::new(self.folder.join(SHELVES), program)
    }

    /// The entry for `key`. A damaged one is removed, and is not returned.
    pub fn find(&self, key: &impl Hash) -> Option<Entry> {
        let folder = self.folder_for(key);
        if !folder.exists() {
            return None;
        }
        let lock = File::open(folder.join(REPORT));
        // Some network drives have no locks, and the entry is good without one.
        let _ = lock.as_ref().map(File::lock_shared);
        // Only after locking, because the entry may have been evicted in the meantime.
        if fs::read_to_string(folder.join(CHECKSUM)).ok() != Some(checksum(&folder)) {
            drop(lock);
            remove_if_unused(&folder);
            return None;
        }
        let (lock, report) = (lock.ok()?, fs::read_to_string(folder.join(REPORT)).ok()?);
        let dated = File::options().write(true).open(folder.join(REPORT));
        let _ = dated.and_then(|file| file.set_modified(SystemTime::now()));
        Some(Entry { folder, report, _hold: Hold::Shared { _lock: lock } })
    }

    /// The entry for `key`. If there is none, `fill` writes its files in a new folder.
    pub fn find_or_fill(
        &self,
        key: &impl Hash,
        fill: impl Fn(&Path) -> Result<Report>,
    ) -> Result<Entry> {
        if let Some(entry) = self.find(key) {
            return Ok(entry);
        }
        let fill_in = |folder: io::Result<TempDir>| {
            let folder = folder.with_context(no_room)?;
            match fill(folder.path())? {
                Report::Lasting(report) => self.finish(key, folder, report).with_context(no_room),
                Report::Temporary(report) => Ok(Entry::private(folder, report)),
            }
        };
        match fill_in(self.start()) {
            // The cache may be full or read-only.
            Err(error) if error.is::<MachineFault>() => fill_in(scratch::folder()),
            outcome => outcome,
        }
    }

    /// An empty folder to fill.
    pub fn start(&self) -> io::Result<TempDir> {
        fs::create_dir_all(&self.folder)?;
        scratch::folder_in(&self.folder)
    }

    /// Makes the `filled` folder the entry for `key`.
    fn finish(&self, key: &impl Hash, filled: TempDir, report: String) -> io::Result<Entry> {
        fs::write(filled.path().join(REPORT), &report)?;
        fs::write(filled.path().join(CHECKSUM), checksum(filled.path()))?;
        self.evict();
        if fs::rename(filled.path(), self.folder_for(key)).is_ok() {
            return self.find(key).ok_or_else(|| io::Error::other("the cache was emptied"));
        }
        // Another command was quicker, or the folder is not in the cache.
        Ok(Entry::private(filled, report))
    }

    fn folder_for(&self, key: &impl Hash) -> PathBuf {
        self.folder.join(Fingerprint::of(key).to_string())
    }

    /// Keeps the entries last used, as many as fit. What an interrupted command left goes too.
    fn evict(&self) {
        let mut entries: Vec<_> =
            children(&self.folder).filter(|it| !it.ends_with(SHELVES)).collect();
        entries.sort_by_cached_key(|entry| std::cmp::Reverse(last_use(entry)));
        let mut total = 0;
        for (age, entry) in entries.iter().enumerate() {
            let sizes = children(entry).flat_map(fs::metadata).map(|file| file.len());
            total += sizes.sum::<u64>().max(LEAST_ENTRY_BYTES);
            if total > self.most_bytes && age > 0 {
                remove_if_unused(entry);
            }
        }
    }
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|child| child.path())
}

/// A hash of the names, bytes and permissions of an entry's files.
fn checksum(entry: &Path) -> String {
    let mut parts = Vec::new();
    for file in children(entry).filter(|file| !file.ends_with(CHECKSUM)).sorted() {
        let permissions = file.metadata().ok().map(|file| format!("{:?}", file.permissions()));
        parts.push(Fingerprint::of(&(file.file_name(), fs::read(&file).ok(), permissions)));
    }
    Fingerprint::of(&parts).to_string()
}

fn last_use(entry: &Path) -> Option<SystemTime> {
    let dated = fs::metadata(entry.join(REPORT)).or_else(|_| fs::metadata(entry));
    dated.ok()?.modified().ok()
}

fn remove_if_unused(entry: &Path) {
    let report = File::open(entry.join(REPORT));
    if let Ok(report) = &report {
        if matches!(report.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return;
        }
    }
    let _ = fs::remove_file(entry.join(REPORT));
    let _ = fs::remove_dir_all(entry);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store(cache: &Cache, key: usize) -> Entry {
        let filled = cache.start().unwrap();
        fs::write(filled.path().join("work"), key.to_string()).unwrap();
        cache.finish(&key, filled, format!("report {key}")).unwrap()
    }

    #[test]
    fn it_stays_small_but_spares_what_is_in_use() {
        let folder = TempDir::new().unwrap();
        let cache = Cache { folder: folder.path().into(), most_bytes: 3 * LEAST_ENTRY_BYTES };
        let in_use = store(&cache, 0);
        for key in 1..20 {
            store(&cache, key);
        }
        assert!(children(folder.path()).count() < 10);
        assert_eq!(fs::read_to_string(in_use.folder.join("work")).unwrap(), "0");
        assert_eq!(cache.find(&19usize).unwrap().report, "report 19");
    }

    #[test]
    fn many_at_once_each_get_a_whole_entry() {
        let folder = TempDir::new().unwrap();
        let cache = Cache::in_target(folder.path());
        let use_all = || {
            for key in 0..20 {
                let entry = cache.find(&key).unwrap_or_else(|| store(&cache, key));
                assert_eq!(entry.report, format!("report {key}"));
                assert_eq!(fs::read_to_string(entry.folder.join("work")).unwrap(), key.to_string());
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(use_all);
            }
        });
        // Windows may refuse to rename a folder that another thread is listing. It is evicted later.
        if !cfg!(windows) {
            assert_eq!(children(&cache.folder).count(), 20);
        }
    }
}
