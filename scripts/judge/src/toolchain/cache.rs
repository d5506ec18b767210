//! A folder of finished work, which many commands may use at once.
//!
//! Each entry is a folder, named by the hash of all that went into it. It is filled under
//! another name and then renamed, so an entry is either whole or absent. Whoever uses an entry
//! holds a shared lock on its report, and eviction passes over the entries that it cannot lock.

use crate::scratch;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;

/// The file of an entry that is written last, and whose date is that of the entry's last use.
const REPORT: &str = "report";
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

impl Cache {
    pub fn new(folder: PathBuf) -> Cache {
        Cache { folder, most_bytes: MOST_BYTES }
    }

    pub fn find(&self, key: &impl Hash) -> Option<Entry> {
        let folder = self.folder_for(key);
        let lock = File::open(folder.join(REPORT)).ok()?;
        // Some network drives have no locks, and the entry is good without one.
        let _ = lock.lock_shared();
        // By its name, since the entry may have been evicted while this waited for the lock.
        let report = fs::read_to_string(folder.join(REPORT)).ok()?;
        let dated = File::options().write(true).open(folder.join(REPORT));
        let _ = dated.and_then(|file| file.set_modified(SystemTime::now()));
        Some(Entry { folder, report, _hold: Hold::Shared { _lock: lock } })
    }

    /// An empty folder to fill.
    pub fn start(&self) -> io::Result<TempDir> {
        fs::create_dir_all(&self.folder)?;
        scratch::folder_in(&self.folder)
    }

    /// Makes the `filled` folder the entry for `key`.
    pub fn finish(&self, key: &impl Hash, filled: TempDir, report: String) -> io::Result<Entry> {
        fs::write(filled.path().join(REPORT), &report)?;
        self.evict();
        if fs::rename(filled.path(), self.folder_for(key)).is_ok() {
            return self.find(key).ok_or_else(|| io::Error::other("the cache was emptied"));
        }
        // Another command was quicker, or the folder is not in the cache.
        Ok(Entry { folder: filled.path().into(), report, _hold: Hold::Private { _folder: filled } })
    }

    /// Removes an entry that has turned out to be damaged.
    pub fn forget(&self, entry: Entry) {
        let folder = entry.folder.clone();
        drop(entry);
        remove_if_unused(&folder);
    }

    fn folder_for(&self, key: &impl Hash) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        self.folder.join(format!("{:016x}", hasher.finish()))
    }

    /// Keeps the entries last used, as many as fit. What an interrupted command left goes too.
    fn evict(&self) {
        let mut entries: Vec<_> = children(&self.folder).collect();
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
        let cache = Cache::new(folder.path().into());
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
        assert_eq!(children(folder.path()).count(), 20);
    }
}
