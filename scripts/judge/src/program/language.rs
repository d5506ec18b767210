//! What the judge does differently for some languages.

use super::order::Limits;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// Commands that run the command which follows them.
const WRAPPERS: [&str; 7] = ["env", "nice", "stdbuf", "taskset", "time", "timeout", "uv"];
/// The largest stack that `java` accepts.
const MOST_JAVA_STACK_MEGABYTES: u64 = 1024;
/// With much less, `java` does not start.
const LEAST_JAVA_MEGABYTES: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    /// Compiled to machine code, or not known.
    Native,
    Java,
    Python,
    PyPy,
}

impl Language {
    /// The language of a command, and which of its `words` names the interpreter.
    pub fn of_command(words: &[impl AsRef<OsStr>]) -> (Language, usize) {
        for (index, word) in words.iter().enumerate() {
            match program_name(word.as_ref()).as_str() {
                "java" => return (Language::Java, index),
                "python" | "py" => return (Language::Python, index),
                "pypy" => return (Language::PyPy, index),
                name if index == 0 && !WRAPPERS.contains(&name) => break,
                _ => {}
            }
        }
        (Language::Native, 0)
    }

    /// A problem's `limits`, with Baekjoon's extra time and memory.
    pub fn allowance(self, limits: Limits) -> Limits {
        let (factor, extra_seconds, extra_megabytes) = match self {
            Language::Native => return limits,
            Language::Java => (2.0, 1.0, 16),
            Language::Python => (3.0, 2.0, 32),
            Language::PyPy => (3.0, 2.0, 128),
        };
        // In whole milliseconds, since three times 0.1 does not print as 0.3.
        let seconds = ((factor * limits.seconds + extra_seconds) * 1000.0).round() / 1000.0;
        Limits::new(seconds, 2 * limits.megabytes + extra_megabytes)
    }
}

/// Tells Java of the limits, if `words` run it. Flags of the person's own come later, and win.
pub fn fit_java(words: &mut Vec<OsString>, limits: Limits) {
    let (Language::Java, index) = Language::of_command(words) else { return };
    // Java refuses a second choice of collector, so the person's own tuning is left alone.
    let variables =
        ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"].map(std::env::var_os);
    let mut options = words.iter().chain(variables.iter().flatten());
    let is_tuned = options.any(|option| option.to_string_lossy().contains("-X"));
    // Java makes its own stack, whatever the system's limit.
    let megabytes = limits.stack_megabytes.clamp(LEAST_JAVA_MEGABYTES, MOST_JAVA_STACK_MEGABYTES);
    let mut flags = vec![format!("-Xss{megabytes}m")];
    if !is_tuned {
        // Left alone, it lets garbage fill a share of the machine's memory, and would be too big.
        flags.extend(["-XX:+UseSerialGC".into(), format!("-Xmn{}m", megabytes / 8)]);
        // So would what dies old, as a long queue's items do, unless the heap starts and stays small.
        flags.extend([format!("-Xms{}m", megabytes / 2), "-XX:MinHeapFreeRatio=20".into()]);
        // If it is killed, its performance data stays behind in /tmp.
        flags.push("-XX:-UsePerfData".into());
    }
    words.splice(index + 1..index + 1, flags.into_iter().map(OsString::from));
}

/// The program that `word` names, without its folder and version: `python` for `/bin/python3.12`.
fn program_name(word: &OsStr) -> String {
    let name = Path::new(word).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_version = |character: char| character.is_ascii_digit() || character == '.';
    name.trim_end_matches(".exe").trim_end_matches(is_version).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_goes_by_its_interpreter() {
        for (command, language, index) in [
            ("/usr/bin/python3.12 -O a.py", Language::Python, 0),
            ("PYPY3.exe a.py", Language::PyPy, 0),
            ("timeout 30 java Main", Language::Java, 2),
            ("./solve java", Language::Native, 0),
            ("./python-like", Language::Native, 0),
        ] {
            let words = Vec::from_iter(command.split(' '));
            assert_eq!(Language::of_command(&words), (language, index), "{command}");
        }
    }

    #[test]
    fn the_allowances_are_the_judges() {
        let allowed = [Language::Native, Language::Java, Language::Python, Language::PyPy]
            .map(|language| language.allowance(Limits::new(2.0, 512)))
            .map(|limits| (limits.seconds, limits.megabytes));
        assert_eq!(allowed, [(2.0, 512), (5.0, 1040), (8.0, 1056), (8.0, 1152)]);
    }
}
