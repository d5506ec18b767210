//! The part of the cache that stores what programs have printed: inputs and trusted answers.
//!
//! Each result is one file, named by the hash of the program and of its arguments. The file is
//! written under another name and then renamed, so many commands may use it at the same time.
//! It has three parts: a line with a checksum, a line of facts in JSON, and the printed bytes.

use crate::fingerprint::Fingerprint;
use crate::journal;
use serde::de::DeserializeOwned;
use serde::Serialize;
use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

const MOST_BYTES: u64 = 1 << 30;
/// What a smaller file counts as, so that their number is bounded too.
const LEAST_FILE_BYTES: u64 = 64 << 10;
/// Listing the files is slow, so each listing makes room for this much.
const SPARE_BYTES: u64 = 64 << 20;

/// How much this process may still write before it lists the files again.
static ROOM: Mutex<u64> = Mutex::new(0);

/// The stored results of one program.
pub struct Shelf {
    folder: PathBuf,
    program: Fingerprint,
}

impl Shelf {
    pub(super) fn new(folder: PathBuf, program: &impl Hash) -> Shelf {
        // Another build of the toolkit may run the same program in another way.
        let toolkit = std::env::current_exe().and_then(|file| file.metadata()?.modified()).ok();
        Shelf { folder, program: Fingerprint::of(&(program, toolkit)) }
    }

    /// The facts and the bytes that `put` has stored for `key`, unless they are damaged.
    pub fn get<T: DeserializeOwned>(&self, key: &impl Hash) -> Option<(T, Vec<u8>)> {
        let file = self.file_for(key);
        let mut reader = BufReader::new(File::open(&file).ok()?);
        let (mut checksum, mut facts, mut bytes) = (String::new(), String::new(), Vec::new());
        reader.read_line(&mut checksum).ok()?;
        reader.read_line(&mut facts).ok()?;
        reader.read_to_end(&mut bytes).ok()?;
        if checksum != checksum_line(&facts, &bytes) {
            return None;
        }
        // The date of a file is that of its last use.
        let dated = File::options().write(true).open(&file);
        let _ = dated.and_then(|file| file.set_modified(SystemTime::now()));
        Some((serde_json::from_str(&facts).ok()?, bytes))
    }

    /// Stores a result. If that fails, the result is only made again the next time.
    pub fn put(&self, key: &impl Hash, facts: &impl Serialize, bytes: &[u8]) {
        let write = || {
            let facts = serde_json::to_string(facts)? + "\n";
            let whole = [checksum_line(&facts, bytes).as_bytes(), facts.as_bytes(), bytes].concat();
            self.make_room(whole.len() as u64);
            fs::create_dir_all(&self.folder)?;
            journal::write_whole(&self.file_for(key), &whole)
        };
        if write().is_err_and(|error| error.kind() == io::ErrorKind::StorageFull) {
            // The programs need that room more.
            evict(&self.folder, 0);
        }
    }

    fn file_for(&self, key: &impl Hash) -> PathBuf {
        self.folder.join(Fingerprint::of(&(self.program, key)).to_string())
    }

    fn make_room(&self, bytes: u64) {
        let needed = bytes.max(LEAST_FILE_BYTES);
        let mut room = ROOM.lock().unwrap_or_else(PoisonError::into_inner);
        if needed > *room {
            *room = needed.max(SPARE_BYTES);
            evict(&self.folder, MOST_BYTES.saturating_sub(*room));
        }
        *room -= needed;
    }
}

fn checksum_line(facts: &str, bytes: &[u8]) -> String {
    format!("{}\n", Fingerprint::of(&(facts, bytes)))
}

/// Keeps the files that were used last, as many as fit in `most_bytes`.
fn evict(folder: &Path, most_bytes: u64) {
    let mut files = Vec::new();
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(metadata) = file.metadata() else { continue };
        files.push((metadata.modified().ok(), metadata.len().max(LEAST_FILE_BYTES), file.path()));
    }
    files.sort_by_key(|(last_use, ..)| std::cmp::Reverse(*last_use));
    let mut total = 0;
    for (_, bytes, file) in files {
        total += bytes;
        if total > most_bytes {
            let _ = fs::remove_file(file);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_belongs_to_its_program_and_key_and_damage_is_seen() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = |program: &str| Shelf::new(folder.path().into(), &program);
        shelf("a").put(&1, &"two\nlines", b"bytes\n");
        assert_eq!(shelf("a").get(&1), Some(("two\nlines".to_string(), b"bytes\n".to_vec())));
        assert!(shelf("a").get::<String>(&2).is_none() && shelf("b").get::<String>(&1).is_none());

        let file = shelf("a").file_for(&1);
        let whole = fs::read(&file).unwrap();
        for length in 0..whole.len() {
            fs::write(&file, &whole[..length]).unwrap();
            assert!(shelf("a").get::<String>(&1).is_none(), "{length}");
        }
    }

    #[test]
    fn the_results_that_were_used_last_stay() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::new(folder.path().into(), &"a");
        for key in 0..5 {
            shelf.put(&key, &(), b"");
            let file = File::options().write(true).open(shelf.file_for(&key)).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(key))
                .unwrap();
        }
        shelf.get::<()>(&0u64).unwrap();
        evict(folder.path(), 2 * LEAST_FILE_BYTES);
        assert!((0..5u64).filter(|key| shelf.get::<()>(key).is_some()).eq([0, 4]));
    }
}
