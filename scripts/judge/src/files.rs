//! Reads files in the formats that editors save, and writes files so that a failure loses nothing.

use crate::fingerprint::Fingerprint;
use crate::journal::{self, Journal};
use crate::terminal::{clipped, shown};
use crate::workspace::parent;
use anyhow::{ensure, Context, Result};
use encoding_rs::Encoding;
use memchr::memchr;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// As much as a solver takes locally.
pub const MOST_INPUT_BYTES: u64 = 256 << 20;
/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;
const NO_BREAK_SPACE: &str = "\u{a0}";

/// A file's bytes. One with a byte-order mark, as PowerShell saves it, is turned into UTF-8.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|opened| opened.take(MOST_INPUT_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", shown(file)))?;
    let megabytes = MOST_INPUT_BYTES >> 20;
    ensure!(bytes.len() as u64 <= MOST_INPUT_BYTES, "{} is over {megabytes} MB", shown(file));
    Ok(match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    })
}

/// An input or an answer as a judge would hold it: with LF for line ends, and ordinary spaces.
pub fn read_data(file: &Path) -> Result<Vec<u8>> {
    let bytes = with_lf(read(file)?);
    if memchr(NO_BREAK_SPACE.as_bytes()[0], &bytes).is_none() {
        return Ok(bytes);
    }
    Ok(match String::from_utf8(bytes) {
        Ok(text) => text.replace(NO_BREAK_SPACE, " ").into_bytes(),
        // Outside UTF-8, the two bytes of a no-break space may be a letter.
        Err(error) => error.into_bytes(),
    })
}

/// `bytes` with LF for each CRLF or CR.
pub fn with_lf(bytes: Vec<u8>) -> Vec<u8> {
    let (mut bytes, mut place) = (without_crlf(bytes), 0);
    while let Some(distance) = memchr(b'\r', &bytes[place..]) {
        place += distance;
        bytes[place] = b'\n';
    }
    bytes
}

/// `bytes` with LF for each CRLF.
pub fn without_crlf(mut bytes: Vec<u8>) -> Vec<u8> {
    let Some(first) = memchr(b'\r', &bytes) else { return bytes };
    // This crate is not optimised, so a loop over indices is many times faster than `retain`.
    let (text, mut next, mut kept) = (bytes.as_mut_slice(), first, first);
    let end = text.len();
    while next < end {
        if text[next] != b'\r' || next + 1 == end || text[next + 1] != b'\n' {
            text[kept] = text[next];
            kept += 1;
        }
        next += 1;
    }
    bytes.truncate(kept);
    bytes
}

/// A hash of the names and bytes of all the files in `folder`, and in its folders.
pub fn fingerprint_of_folder(folder: &Path) -> io::Result<Fingerprint> {
    let mut parts = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let part = if entry.file_type()?.is_dir() {
            fingerprint_of_folder(&entry.path())?
        } else {
            Fingerprint::of(&fs::read(entry.path()).ok())
        };
        parts.insert(entry.file_name(), part);
    }
    Ok(Fingerprint::of(&parts))
}

/// Refuses a name that would not make the same file or folder on every system.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|character| character.is_alphanumeric() || "-_".contains(character))
        && name.len() <= 64;
    let rule = "use up to 64 letters, digits, - and _, and start with a letter or digit";
    ensure!(is_plain, "'{}' is not a plain name: {rule}", clipped(name));
    let lower = name.to_lowercase();
    let is_device = ["con", "prn", "aux", "nul"].contains(&lower.as_str())
        || lower.len() == 4 && ["com", "lpt"].contains(&lower.trim_end_matches(char::is_numeric));
    ensure!(!is_device, "Windows reserves the name '{name}' for a device");
    Ok(())
}

/// Writes a file that must not exist yet, and any folder that it needs.
pub fn create(journal: &Journal, file: &Path, bytes: &[u8]) -> Result<()> {
    journal.create(file, bytes).with_context(|| format!("cannot write {}", shown(file)))
}

/// Writes a file, and any folder that it needs. If that fails, an older file is still whole.
pub fn replace(file: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let real = resolved(file)?;
        // A pipe or a device has nothing to lose, and must stay what it is.
        let is_special = file.exists() && !real.is_file();
        // A folder's name gets the system's own refusal.
        if is_special || file.to_string_lossy().ends_with(std::path::is_separator) {
            return fs::write(file, bytes);
        }
        fs::create_dir_all(parent(&real))?;
        journal::write_whole(&real, bytes)
    };
    write().with_context(|| format!("cannot write {}", shown(file)))
}

/// Where `path` leads once every link is followed, even if nothing is there yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut links_left = MOST_LINKS;
    follow(&std::path::absolute(path)?, &mut links_left)
}

fn follow(path: &Path, links_left: &mut usize) -> io::Result<PathBuf> {
    if let Ok(real) = path.canonicalize() {
        return Ok(real);
    }
    let Some(folder) = path.parent() else { return Ok(path.into()) };
    let folder = follow(folder, links_left)?;
    // Only a path that ends in `..` has no name.
    let Some(name) = path.file_name() else { return Ok(parent(&folder).into()) };
    let Ok(target) = folder.join(name).read_link() else { return Ok(folder.join(name)) };
    *links_left =
        links_left.checked_sub(1).ok_or(io::Error::other("its symbolic links form a loop"))?;
    follow(&folder.join(target), links_left)
}
