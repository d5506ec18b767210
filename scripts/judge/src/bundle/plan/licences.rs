//! Finds a library's licence files.

use super::crates::{Crate, Role};
use crate::workspace::{folder_of, parent};
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// Licences that ask for no notice, and whose text would fill a tenth of a small judge's limit.
const PUBLIC_DOMAIN: [&str; 2] = ["CC0-1.0", "Unlicense"];
const NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
/// What marks the top of a repository, or of a package that Cargo has fetched.
const TOPS: [&str; 3] = [".git", ".cargo-ok", ".cargo-checksum.json"];

pub fn is_public_domain(owner: &Crate) -> bool {
    owner.package.license.as_deref().is_some_and(|terms| PUBLIC_DOMAIN.contains(&terms))
}

/// The nearest licence files of `owner`, in its folder or above it. Those at the `root` of the
/// workspace are the user's own, and need no notice.
pub fn licence_files(owner: &Crate, root: &Path) -> Vec<PathBuf> {
    if owner.role == Role::Own || is_public_domain(owner) {
        return Vec::new();
    }
    let mut files = Vec::new();
    for folder in folder_of(owner.package).ancestors().take_while(|it| !root.starts_with(it)) {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        files.extend(entries.map(|entry| entry.path()).filter(|file| is_licence(file)));
        if !files.is_empty() || TOPS.iter().any(|mark| folder.join(mark).exists()) {
            break;
        }
    }
    files.extend(owner.package.license_file().map(PathBuf::from));
    let real_root = root.canonicalize().unwrap_or(root.into());
    let real = files.into_iter().flat_map(|file| file.canonicalize());
    let files = real.filter(|file| parent(file) != real_root).sorted().dedup().collect_vec();

    // Of a choice that includes MIT only that is taken, which is the shortest.
    let is_choice = !owner.package.license.as_deref().unwrap_or_default().contains("AND");
    match files.iter().find(|file| upper_name(file).contains("MIT")) {
        Some(mit) if is_choice => vec![mit.clone()],
        _ => files,
    }
}

fn is_licence(file: &Path) -> bool {
    let name = upper_name(file);
    let is_code = [".RS", ".TOML", ".SH", ".PY"].iter().any(|ending| name.ends_with(ending));
    NAMES.iter().any(|word| name.contains(word)) && !is_code && file.is_file()
}

fn upper_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}
