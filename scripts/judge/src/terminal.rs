//! Text made fit to show: short, and with no control characters.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use std::path::Path;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default();

/// The most characters shown of one line.
pub const WIDTH: usize = 160;

/// `path`, from the current folder if it is inside it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// The start of `line`, with its control characters spelled out.
pub fn clipped(line: &str) -> String {
    let visible = |character: char| match character {
        '\t' | '\\' | '\'' | '"' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    let more = if line.chars().nth(WIDTH).is_some() { "..." } else { "" };
    line.chars().take(WIDTH).map(visible).join("") + more
}

/// The first `most` lines of `text`, indented, each with its line end.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut lines = text.trim_end().lines();
    let shown = lines.by_ref().take(most).map(|line| format!("    {}\n", clipped(line))).join("");
    match lines.count() {
        _ if shown.is_empty() => "    (nothing)\n".into(),
        0 => shown,
        more => format!("{shown}    ({} more)\n", counted(more, "line")),
    }
}

/// As in "1 case" and "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn size(bytes: u64) -> String {
    match bytes {
        0..1024 => counted(bytes as usize, "byte"),
        1024..0x10_0000 => format!("{:.1} KB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MB", bytes as f64 / 1024.0 / 1024.0),
    }
}

/// How the person starts this toolkit.
pub fn toolkit() -> &'static str {
    match std::env::var_os("CARGO_PKG_NAME") {
        Some(_) => "cargo judge",
        None => "judge",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_cannot_steer_the_terminal() {
        assert_eq!(
            excerpt("\x1b[2J 'a'\r\nb\nc\nd\n", 2),
            "    \\u{1b}[2J 'a'\n    b\n    (2 lines more)\n"
        );
        assert_eq!(clipped(&"가".repeat(999)), "가".repeat(WIDTH) + "...");
    }
}
