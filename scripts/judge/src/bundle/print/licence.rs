//! The notice that inlined third-party code stands under.

use crate::workspace::folder_of;
use cargo_metadata::Package;
use itertools::Itertools;
use std::path::PathBuf;

/// Licences that ask for no notice, and whose text would fill a tenth of a small judge's limit.
const PUBLIC_DOMAIN: [&str; 2] = ["CC0-1.0", "Unlicense"];

/// A comment with the package's name, version and licence, and the licence's own text.
pub fn notice(package: &Package) -> String {
    let terms = package.license.as_deref().unwrap_or("none stated");
    let mut text = format!("{} {}, in part. Licence: {terms}", package.name, package.version);
    if !package.authors.is_empty() {
        text += &format!("\nBy {}", package.authors.join(", "));
    }
    if !PUBLIC_DOMAIN.contains(&terms) {
        for file in files(package, terms).iter().filter_map(|file| std::fs::read(file).ok()) {
            text += &format!("\n\n{}", String::from_utf8_lossy(&file).trim());
        }
    }
    // A lone CR or a direction mark in a comment is an error.
    let plain = |line: &str| {
        line.escape_debug()
            .to_string()
            .replace("\\'", "'")
            .replace("\\\"", "\"")
            .replace("\\t", " ")
    };
    text.lines().map(|line| format!("// {}", plain(line)).trim_end().to_string() + "\n").collect()
}

/// The package's licence files. Of a choice that includes MIT, only that, which is the shortest.
fn files(package: &Package, terms: &str) -> Vec<PathBuf> {
    let name =
        |file: &PathBuf| file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let entries = std::fs::read_dir(folder_of(package))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let files = entries.filter(|file| {
        ["LICENSE", "LICENCE", "COPYING", "NOTICE"]
            .iter()
            .any(|start| name(file).starts_with(start))
    });
    let files =
        files.chain(package.license_file().map(PathBuf::from)).sorted().dedup().collect_vec();
    match files.iter().find(|file| name(file).contains("MIT")) {
        Some(mit) if !terms.contains("AND") => vec![mit.clone()],
        _ => files,
    }
}
