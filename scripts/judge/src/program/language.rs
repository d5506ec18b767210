//! The table of languages. To add a language, add one entry to `LANGUAGES`.

use super::compilation::Compilation;
use super::java;
use super::order::Limits;
use crate::toolchain::rustc;
use anyhow::Result;
use itertools::Itertools;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

/// Commands that run the command which follows them.
const WRAPPERS: [&str; 7] = ["env", "nice", "stdbuf", "taskset", "time", "timeout", "uv"];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const PYTHON_ERRORS: &[&str] = &[
    "Traceback (most recent call last)",
    "SyntaxError: ",
    "IndentationError: ",
    "TabError: ",
    ": can't open file",
    ": No module named ",
];

pub struct Language {
    /// The endings of its source files.
    endings: &'static [&'static str],
    /// Compiles a source file, and returns the command that runs it.
    pub compile: fn(&Compilation) -> Result<Vec<OsString>>,
    /// What can run it. A language that compiles to machine code has none.
    interpreters: &'static [Interpreter],
}

pub struct Interpreter {
    pub name: &'static str,
    /// Its commands, without a version number.
    commands: &'static [&'static str],
    /// Baekjoon multiplies the time limit by the first number, and adds the second.
    seconds: (f64, f64),
    /// The same for the memory limit.
    megabytes: (u64, u64),
    /// The flags to add to a command that runs under these limits.
    flags: fn(&[OsString], Limits) -> Vec<String>,
    /// Parts of what it prints after an uncaught exception, or when it cannot start a program.
    errors: &'static [&'static str],
}

static LANGUAGES: &[Language] = &[
    Language {
        endings: &["c"],
        compile: |source| source.with_gcc("gcc", "c", &["gnu11", "gnu2x"]),
        interpreters: &[],
    },
    Language {
        endings: &["cpp", "cc", "cxx", "c++", "C"],
        compile: |source| source.with_gcc("g++", "c++", &["gnu++17", "gnu++20"]),
        interpreters: &[],
    },
    Language {
        endings: &["rs"],
        compile: |source| {
            source.try_in_turn(["2021", "2024"].map(|edition| {
                let mut rustc = rustc();
                rustc.args(["--edition", edition, "--crate-name=Main", "-O", "-Awarnings"]);
                rustc.arg(source.file).arg("-o").arg(source.executable());
                rustc
            }))?;
            Ok(vec![source.executable().into()])
        },
        interpreters: &[],
    },
    Language {
        endings: &["java"],
        compile: java::compile,
        interpreters: &[Interpreter {
            name: "Java",
            commands: &["java"],
            seconds: (2.0, 1.0),
            megabytes: (2, 16),
            flags: java::flags,
            errors: &[
                "Exception in thread \"",
                "error: compilation failed",
                "Error: Could not find or load main class",
                "Error: Main method ",
                "Error: Unable to access jarfile",
            ],
        }],
    },
    Language {
        endings: &["py"],
        compile: |source| {
            let mut prefix = OsString::from("pycache_prefix=");
            prefix.push(source.folder);
            let mut check = Command::new(PYTHON);
            // With -I, the user's own files cannot replace the modules that the check imports.
            check.args(["-I", "-B", "-X"]).arg(prefix);
            check.args(["-m", "py_compile"]).arg(source.file);
            source.try_in_turn([check])?;
            Ok(vec![PYTHON.into(), "-B".into(), "-Xutf8".into(), source.file.into()])
        },
        interpreters: &[
            Interpreter {
                name: "Python",
                commands: &["python", "py"],
                seconds: (3.0, 2.0),
                megabytes: (2, 32),
                flags: |_, _| Vec::new(),
                errors: PYTHON_ERRORS,
            },
            Interpreter {
                name: "PyPy",
                commands: &["pypy"],
                seconds: (3.0, 2.0),
                megabytes: (2, 128),
                flags: |_, _| Vec::new(),
                errors: PYTHON_ERRORS,
            },
        ],
    },
    Language {
        endings: &["js", "mjs", "cjs"],
        compile: |source| {
            // There is nothing to compile. This gives a clear error if Node.js is missing.
            let mut check = Command::new("node");
            check.arg("--version");
            source.try_in_turn([check])?;
            Ok(vec!["node".into(), source.file.into()])
        },
        interpreters: &[Interpreter {
            name: "Node.js",
            commands: &["node", "nodejs"],
            seconds: (3.0, 2.0),
            megabytes: (2, 0),
            flags: |_, _| vec!["--stack-size=65536".into()],
            errors: &["\nNode.js v", "internal/modules/"],
        }],
    },
];

/// Every ending that is known, as text for a message.
pub fn source_endings() -> String {
    let endings = LANGUAGES.iter().flat_map(|language| language.endings);
    endings.map(|ending| format!(".{ending}")).join(" ")
}

/// The error message for a `file` that is not in the table, and is not a program either.
pub fn cannot_run(file: &str) -> String {
    let endings = source_endings();
    format!(
        "cannot run the file '{file}'. A source file takes no arguments, and ends in one of: \
         {endings}\nFor anything else, give a command, such as 'ruby mine.rb' or './a.out'"
    )
}

/// The `errors` of every interpreter.
pub fn interpreter_errors() -> impl Iterator<Item = &'static str> {
    interpreters().flat_map(|interpreter| interpreter.errors).copied()
}

fn interpreters() -> impl Iterator<Item = &'static Interpreter> {
    LANGUAGES.iter().flat_map(|language| language.interpreters)
}

impl Language {
    /// The language of `file`, if it exists and is a source file.
    pub fn of_file(file: &Path) -> Option<&'static Language> {
        if !file.is_file() {
            return None;
        }
        let ending = file.extension()?.to_str()?;
        let find = |ending: &str| LANGUAGES.iter().find(|it| it.endings.contains(&ending));
        // An exact match comes first, because `.c` is C and `.C` is C++.
        find(ending).or_else(|| find(&ending.to_lowercase()))
    }
}

impl Interpreter {
    /// The interpreter that a command runs, and which of its `words` names it.
    pub fn of_command(words: &[impl AsRef<OsStr>]) -> Option<(&'static Interpreter, usize)> {
        for (index, word) in words.iter().enumerate() {
            let name = program_name(word.as_ref());
            if let Some(found) = interpreters().find(|it| it.commands.contains(&name.as_str())) {
                return Some((found, index));
            }
            if index == 0 && !WRAPPERS.contains(&name.as_str()) {
                break;
            }
        }
        None
    }

    /// A problem's `limits`, with Baekjoon's extra time and memory.
    pub fn allowance(&self, limits: Limits) -> Limits {
        let seconds = self.seconds.0 * limits.seconds + self.seconds.1;
        let megabytes = self.megabytes.0 * limits.megabytes + self.megabytes.1;
        // In whole milliseconds, because three times 0.1 does not print as 0.3.
        Limits::new((seconds * 1000.0).round() / 1000.0, megabytes)
    }
}

/// Adds the judge's flags, if `words` run an interpreter. The user's own flags come later, and win.
pub fn add_flags(words: &mut Vec<OsString>, limits: Limits) {
    let Some((interpreter, index)) = Interpreter::of_command(words) else { return };
    let flags = (interpreter.flags)(words, limits);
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
        for (command, expected) in [
            ("/usr/bin/python3.12 -O a.py", Some(("Python", 0))),
            ("PYPY3.exe a.py", Some(("PyPy", 0))),
            ("timeout 30 java Main", Some(("Java", 2))),
            ("nodejs a.js", Some(("Node.js", 0))),
            ("./solve java", None),
            ("./python-like", None),
        ] {
            let found = Interpreter::of_command(&Vec::from_iter(command.split(' ')));
            assert_eq!(found.map(|(it, index)| (it.name, index)), expected, "{command}");
        }
    }

    #[test]
    fn the_allowances_are_the_judges() {
        let allowed = ["java", "python", "pypy", "node"]
            .map(|command| Interpreter::of_command(&[command]).unwrap().0)
            .map(|interpreter| interpreter.allowance(Limits::new(2.0, 512)))
            .map(|limits| (limits.seconds, limits.megabytes));
        assert_eq!(allowed, [(5.0, 1040), (8.0, 1056), (8.0, 1152), (8.0, 1024)]);
    }
}
