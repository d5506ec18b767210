//! The notice that other people's code stands under.

use crate::bundle::plan::{licence_files, Crate, Role};
use std::path::Path;

/// A comment with the package's name, version and licence, and the licence's own text.
/// A member of the workspace has one only if it has a licence file of its own.
pub fn notice(owner: &Crate, root: &Path) -> String {
    let files = licence_files(owner, root);
    if files.is_empty() && owner.role != Role::ThirdParty {
        return String::new();
    }
    let package = owner.package;
    let unnamed = if files.is_empty() { "none stated" } else { "as follows" };
    let terms = package.license.as_deref().unwrap_or(unnamed);
    let mut text = format!("{} {}, in part. Licence: {terms}", package.name, package.version);
    if !package.authors.is_empty() {
        text += &format!("\nBy {}", package.authors.join(", "));
    }
    for file in files.iter().flat_map(std::fs::read) {
        text += &format!("\n\n{}", String::from_utf8_lossy(&file).trim());
    }
    text.lines()
        .map(|line| format!("// {}", harmless(line)).trim_end().to_string() + "\n")
        .collect()
}

/// A lone CR or a direction mark in a comment is an error, so such characters are spelled out.
fn harmless(line: &str) -> String {
    line.escape_debug().to_string().replace("\\'", "'").replace("\\\"", "\"").replace("\\t", " ")
}
