//! Removes the Rust examples from the Markdown of a doc comment.

/// The words after a code fence that rustdoc takes for Rust.
const RUST_FENCES: [&str; 6] =
    ["rust", "ignore", "no_run", "should_panic", "compile_fail", "edition"];

pub fn without_examples(lines: &[String]) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    let mut rest = lines;
    while let Some((line, below)) = rest.split_first() {
        let Some((fence, language)) = opening_fence(line) else {
            // Where an example was, the blank lines above and below it would now be neighbours.
            if !line.is_empty() || kept.last().is_some_and(|last| !last.is_empty()) {
                kept.push(line.clone());
            }
            rest = below;
            continue;
        };
        let closing = below.iter().position(|line| line.trim_start().starts_with(fence));
        let (block, after) = rest.split_at(closing.map_or(rest.len(), |inside| inside + 2));
        rest = after;
        if !is_rust(language, &below[..closing.unwrap_or(below.len())]) {
            kept.extend_from_slice(block);
        }
    }
    kept.pop_if(|line| line.is_empty());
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Both texts have `|` between their lines.
    fn trimmed(text: &str) -> String {
        without_examples(&Vec::from_iter(text.split('|').map(String::from))).join("|")
    }

    #[test]
    fn an_example_goes_and_the_text_around_it_stays() {
        for (before, after) in [
            ("Adds.||```|add();|```", "Adds."),
            ("Adds.||```|add();|```||It is fast.", "Adds.||It is fast."),
            ("# Examples||```|# use a::add;||add();|```||```|b|```", "# Examples"),
            ("For example:|```rust,no_run|add();|```", "For example:"),
            ("Adds.||~~~ignore|add();|~~~", "Adds."),
            ("Adds.|````|a();|```|````|Fast.", "Adds.|Fast."),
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
