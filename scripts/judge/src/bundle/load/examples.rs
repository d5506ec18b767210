//! Removes the Rust examples from the Markdown of a doc comment, and tidies the text around them.

/// The words after a code fence that rustdoc takes for Rust.
const RUST_FENCES: [&str; 6] =
    ["rust", "ignore", "no_run", "should_panic", "compile_fail", "edition"];
/// A sentence of up to this many words before an example only announces it, as "For example:" does.
const MOST_ANNOUNCING_WORDS: usize = 2;

pub fn without_examples(lines: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut rest = lines;
    while let Some((line, below)) = rest.split_first() {
        let Some((fence, language)) = opening_fence(line) else {
            // Where an example was, the blank lines above and below it would now be neighbours.
            if !line.is_empty() || kept.last().is_some_and(|last: &String| !last.is_empty()) {
                kept.push(line.clone());
            }
            rest = below;
            continue;
        };
        let closing = below.iter().position(|line| line.trim_start().starts_with(fence));
        let (block, after) = rest.split_at(closing.map_or(rest.len(), |inside| inside + 2));
        rest = after;
        if is_rust(language, &below[..closing.unwrap_or(below.len())]) {
            let next = rest.iter().find(|line| !line.is_empty());
            close_introduction(&mut kept, next.map_or(Some(1), |line| heading_level(line)));
        } else {
            kept.extend_from_slice(block);
        }
    }
    drop_blank_end(&mut kept);
    kept
}

/// Whether the `lines` of a block are Rust. A block with no `language` may also be a diagram.
fn is_rust(language: &str, lines: &[String]) -> bool {
    if !language.is_empty() {
        return RUST_FENCES.iter().any(|word| language.starts_with(word));
    }
    let code = lines.join("\n");
    code.contains(';') || syn::parse_str::<syn::Block>(&format!("{{{code}\n}}")).is_ok()
}

/// The backticks or tildes that open a block of code on this `line`, and the words after them.
fn opening_fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let (fence, language) =
        line.split_at(line.find(|it| it != '`' && it != '~').unwrap_or(line.len()));
    (fence.len() >= 3 && !language.contains('`')).then_some((fence, language.trim()))
}

/// 1 for `# Title`, 2 for `## Title`, and so on.
fn heading_level(line: &str) -> Option<usize> {
    let (marks, _) = line.split_once(' ')?;
    (!marks.is_empty() && marks.chars().all(|mark| mark == '#')).then_some(marks.len())
}

/// Changes the end of `kept`, which led up to an example, so that it reads well without one.
/// `next_heading` is the level of a heading right after the example, or 1 at the comment's end.
fn close_introduction(kept: &mut Vec<String>, next_heading: Option<usize>) {
    drop_blank_end(kept);
    if let Some(line) = kept.pop_if(|line| line.ends_with(':')) {
        let last_sentence = line.rfind(". ").map_or(0, |stop| stop + 2);
        let starts_here = last_sentence > 0 || kept.last().is_none_or(|above| ends_sentence(above));
        if !starts_here || line[last_sentence..].split(' ').count() > MOST_ANNOUNCING_WORDS {
            kept.push(format!("{}.", line.trim_end_matches(':')));
        } else if last_sentence > 0 {
            kept.push(line[..last_sentence].trim_end().into());
        }
        drop_blank_end(kept);
    }
    // A heading goes if nothing is left below it.
    if let Some(next) = next_heading {
        while kept.pop_if(|line| heading_level(line) >= Some(next)).is_some() {
            drop_blank_end(kept);
        }
    }
    if !kept.is_empty() {
        kept.push(String::new());
    }
}

fn ends_sentence(line: &str) -> bool {
    line.is_empty() || line.ends_with('.') || heading_level(line).is_some()
}

fn drop_blank_end(lines: &mut Vec<String>) {
    while lines.pop_if(|line| line.is_empty()).is_some() {}
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both texts have `|` between their lines.
    fn trimmed(text: &str) -> String {
        without_examples(&Vec::from_iter(text.split('|').map(String::from))).join("|")
    }

    #[test]
    fn what_is_left_reads_well() {
        for (before, after) in [
            ("Adds.||```|add();|```", "Adds."),
            ("Adds.||```|add();|```||It is fast.", "Adds.||It is fast."),
            ("Adds.||# Examples||```|# use a::add;||add();|```", "Adds."),
            (
                "Adds.||# Examples|Basic usage:|```|a|```||```|b|```|# Panics|No.",
                "Adds.||# Panics|No.",
            ),
            ("# Examples||## One|```|a|```||## Two|```|b|```", ""),
            ("# Use|```|a|```|## Cost|Low.", "# Use||## Cost|Low."),
            ("# Use|```|a|```|Call it once.", "# Use||Call it once."),
            ("Adds. For example:|```rust,no_run|add();|```", "Adds."),
            ("Adds two numbers:||~~~ignore|add();|~~~", "Adds two numbers."),
            ("Adds two|numbers:|```|add();|```", "Adds two|numbers."),
            ("Adds.|````|a();|```|````|Fast.", "Adds.||Fast."),
            ("Adds.|```|never_closed();", "Adds."),
        ] {
            assert_eq!(trimmed(before), after, "{before}");
        }
    }

    #[test]
    fn diagrams_and_code_within_a_line_stay() {
        for text in [
            "Like this:||```text|# .|||. #|```||More.",
            "```|# .|. #|```",
            "```a``` is a name.||    # .",
        ] {
            assert_eq!(trimmed(text), text);
        }
    }
}
