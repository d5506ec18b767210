//! Writes the notices that other people's licences ask for.
//!
//! Each crate gets a short credit above its code. The licences' own texts are long, and many
//! crates share one, so each distinct text is printed once, at the end of the file.

use crate::bundle::plan::{licence_files, Plan, Role};
use crate::bundle::prune::Part;
use itertools::Itertools;

const ABOUT_CORE: &str = "core: checked input and output. Licence: MIT";

/// A comment with the package's name, version, licence and authors. A member of the workspace
/// gets one only if it has its own licence file. `core` gets one line that says what it is.
pub fn credit(plan: &Plan, part: &Part) -> String {
    let owner = &plan.crates[part.index];
    if owner.role == Role::Core {
        return as_comment(ABOUT_CORE);
    }
    let has_file = !licence_files(owner, plan.root).is_empty();
    if !part.has_code || !has_file && owner.role != Role::ThirdParty {
        return String::new();
    }
    let unnamed = if has_file { "see the end of this file" } else { "none stated" };
    let terms = owner.package.license.as_deref().unwrap_or(unnamed);
    let mut text = format!("{}, in part. Licence: {terms}", title(plan, part));
    if !owner.package.authors.is_empty() {
        text += &format!("\nBy {}", owner.package.authors.join(", "));
    }
    as_comment(&text)
}

/// A comment for each distinct licence text of the `parts`, which names the crates that it covers.
pub fn licences(plan: &Plan, parts: &[Part]) -> Vec<String> {
    let mut texts: Vec<(String, Vec<String>)> = Vec::new();
    let needs_text = |part: &&Part| part.has_code && plan.crates[part.index].role != Role::Core;
    for part in parts.iter().filter(needs_text) {
        for file in
            licence_files(&plan.crates[part.index], plan.root).iter().flat_map(std::fs::read)
        {
            let text = String::from_utf8_lossy(&file).trim().to_string();
            // Copies of one text often differ in their line breaks.
            let is_same = |other: &str| other.split_whitespace().eq(text.split_whitespace());
            match texts.iter_mut().find(|(other, _)| is_same(other)) {
                Some((_, covered)) => covered.push(title(plan, part)),
                None => texts.push((text, vec![title(plan, part)])),
            }
        }
    }
    let comments = texts.iter().map(|(text, covered)| {
        as_comment(&format!("The licence of {}:\n\n{text}", covered.iter().dedup().join(", ")))
    });
    comments.collect()
}

fn title(plan: &Plan, part: &Part) -> String {
    let package = plan.crates[part.index].package;
    format!("{} {}", package.name, package.version)
}

fn as_comment(text: &str) -> String {
    text.lines()
        .map(|line| format!("// {}", harmless(line)).trim_end().to_string() + "\n")
        .collect()
}

/// A lone CR or a direction mark in a comment is an error, so such characters are escaped.
fn harmless(line: &str) -> String {
    line.escape_debug().to_string().replace("\\'", "'").replace("\\\"", "\"").replace("\\t", " ")
}
