//! Prints without panicking. Also shortens text for display, and escapes its control characters.

use crate::interrupt;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Error, Result};
use itertools::Itertools;
use memchr::{memchr_iter, memrchr, memrchr_iter};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default();

/// The most characters shown of one line.
pub const WIDTH: usize = 160;

/// Prints a result, and a line end.
pub fn say(text: impl Display) -> Result<()> {
    interrupt::obey();
    printed(writeln!(anstream::stdout(), "{text}"))
}

/// Prints a file's bytes. They pass no colour filter, since they may hold an escape of their own.
pub fn print_file(bytes: &[u8]) -> Result<()> {
    interrupt::obey();
    printed(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
}

/// A reader that has left, as `head` does, is no error.
fn printed(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        _ => outcome.context("cannot write to standard output"),
    }
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn note(text: impl Display) {
    interrupt::obey();
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn warn(text: impl Display) {
    note(format!("{UNSURE}warning:{UNSURE:#} {text}"));
}

/// `path`, from the current folder if it is inside it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    // On Windows, this also turns each `/` into a backslash.
    let parts = path.strip_prefix(here).unwrap_or(path).components();
    PathBuf::from_iter(parts).display().to_string()
}

/// The start of `line`. Its control characters are spelled out, and so are bytes that are no UTF-8.
pub fn clipped(line: impl AsRef<[u8]>) -> String {
    let visible = |character: char| match character {
        '\t' | '\\' | '\'' | '"' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    // A character has at most four bytes.
    let line = &line.as_ref()[..line.as_ref().len().min(4 * (WIDTH + 2))];
    let mut characters = line.utf8_chunks().flat_map(|chunk| {
        let bytes = chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}"));
        chunk.valid().chars().map(visible).chain(bytes)
    });
    let start = characters.by_ref().take(WIDTH).join("");
    start + if characters.next().is_some() { "..." } else { "" }
}

/// The `first` and the `last` lines of `text`, indented, each with its line end.
pub fn excerpt(text: &[u8], first: usize, last: usize) -> String {
    exact_excerpt(text.trim_ascii_end(), first, last)
}

/// The same with the blank lines at the end, because they are part of an input.
pub fn exact_excerpt(text: &[u8], first: usize, last: usize) -> String {
    if text.is_empty() {
        return "    (nothing)\n".into();
    }
    // A text may have millions of lines, so this visits only those that are shown.
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let count = 1 + memchr_iter(b'\n', text).count();
    let ends = memchr_iter(b'\n', text).chain([text.len()]);
    let mut ends = Vec::from_iter(ends.take(first));
    let hidden = count.saturating_sub(first + last);
    let last_ends = [text.len()].into_iter().chain(memrchr_iter(b'\n', text));
    let last_ends = Vec::from_iter(last_ends.take(count - ends.len() - hidden));
    ends.extend(last_ends.iter().rev());

    let mut lines = Vec::from_iter(ends.into_iter().map(|end| {
        let start = memrchr(b'\n', &text[..end]).map_or(0, |end| end + 1);
        visible_line(&text[start..end], end == text.len())
    }));
    if hidden > 0 {
        lines.insert(first, format!("({} more)", counted(hidden, "line")));
    }
    lines.iter().map(|line| format!("    {line}\n")).collect()
}

/// `line` without its line end, or words that describe it if it could not be seen.
fn visible_line(line: &[u8], is_last: bool) -> String {
    let spaces = || line.iter().filter(|byte| b" \t".contains(byte)).count();
    match line.trim_ascii_end() {
        [] if spaces() > 0 => format!("(a line of {})", counted(spaces(), "space")),
        [] if is_last => "(an empty line)".into(),
        text => clipped(text),
    }
}

/// The causes of an `error`, with only the first line of a compiler's errors.
pub fn in_one_line(error: &Error) -> String {
    let text = format!("{error:#}");
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    format!("{first} {}", rest.lines().find(|line| line.contains("error")).unwrap_or(""))
        .trim_end()
        .into()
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
        let text = b"\x1b[2J 'a'\r\nb\nc\nd\n";
        assert_eq!(excerpt(text, 2, 0), "    \\u{1b}[2J 'a'\n    b\n    (2 lines more)\n");
        assert_eq!(excerpt(text, 0, 1), "    (3 lines more)\n    d\n");
        assert_eq!(excerpt(b"a\nb", 2, 2), "    a\n    b\n");
        assert_eq!(clipped("가".repeat(999)), "가".repeat(WIDTH) + "...");
        assert_eq!(clipped(b"a\xBC\xBAb"), "a\\xBC\\xBAb");
    }

    #[test]
    fn an_input_shows_its_blank_lines() {
        assert_eq!(exact_excerpt(b"a\n\n   \n", 9, 0), "    a\n    \n    (a line of 3 spaces)\n");
        assert_eq!(exact_excerpt(b"a\r\n\r\n", 9, 0), "    a\n    (an empty line)\n");
        assert_eq!(excerpt(b"a\n\n   \n", 9, 0), "    a\n");
    }
}
