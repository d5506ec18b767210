//! The table of languages. To add a language, add one entry to `LANGUAGES`.

use super::compilation::{Built, Compilation, Rejection};
use super::order::Limits;
use super::role::Role;
use super::{java, native, node, python};
use crate::scratch::{self, no_room};
use crate::status::Failure;
use crate::toolchain::Cache;
use anyhow::{bail, Context, Result};
use itertools::Itertools;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

/// Commands that run the command which follows them.
const WRAPPERS: [&str; 7] = ["env", "nice", "stdbuf", "taskset", "time", "timeout", "uv"];

pub struct Language {
    /// The endings of its source files.
    endings: &'static [&'static str],
    /// Compiles a source file, and returns the command that runs it.
    compile: fn(&Compilation) -> Result<Built>,
    /// A program that compiles wherever the compiler works.
    trivial: &'static str,
    /// What it gets when it is compiled to machine code.
    pub allowance: Option<Allowance>,
    /// What can run it. A language that compiles to machine code has none.
    interpreters: &'static [Interpreter],
}

pub struct Interpreter {
    /// Its commands, without a version number.
    commands: &'static [&'static str],
    pub allowance: Allowance,
    /// The flags to add to a command that runs under these limits, with this temporary folder.
    flags: fn(&[OsString], Limits, &Path) -> Result<Vec<String>>,
    /// The arguments that make it start, and end at once.
    pub trivial: &'static [&'static str],
    /// Whether memory counts only above that of this empty run, because the judge's is far smaller.
    pub is_heavy: bool,
}

/// The extra time and memory that Baekjoon gives to a language.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub name: &'static str,
    /// The time limit is multiplied by the first number. Then the second is added.
    seconds: (f64, f64),
    /// The same for the memory limit.
    megabytes: (u64, u64),
}

static LANGUAGES: &[Language] = &[
    Language {
        endings: &["c"],
        compile: |source| native::with_gcc(source, "gcc", "c", &["gnu11", "gnu2x"]),
        trivial: "#include <stdio.h>\nint main() {}",
        allowance: None,
        interpreters: &[],
    },
    Language {
        endings: &["cpp", "cc", "cxx", "c++", "C"],
        // `2b` is C++23, under the name that older compilers know too.
        compile: |source| {
            native::with_gcc(source, "g++", "c++", &["gnu++17", "gnu++20", "gnu++2b"])
        },
        trivial: "#include <cstdio>\nint main() {}",
        allowance: None,
        interpreters: &[],
    },
    Language {
        endings: &["rs"],
        compile: native::with_rustc,
        trivial: "fn main() {}",
        allowance: Some(Allowance { name: "Rust", seconds: (1.0, 0.0), megabytes: (1, 16) }),
        interpreters: &[],
    },
    Language {
        endings: &["java"],
        compile: java::compile,
        trivial: "class Main {}",
        allowance: None,
        interpreters: &[Interpreter {
            commands: &["java"],
            allowance: Allowance { name: "Java", seconds: (2.0, 1.0), megabytes: (2, 16) },
            flags: |words, limits, _| Ok(java::flags(words, limits)),
            trivial: &["-version"],
            is_heavy: true,
        }],
    },
    Language {
        endings: &["py"],
        compile: python::compile,
        trivial: "pass",
        allowance: None,
        interpreters: &[
            Interpreter {
                commands: &["python", "py"],
                allowance: Allowance { name: "Python", seconds: (3.0, 2.0), megabytes: (2, 32) },
                flags: |_, _, _| Ok(Vec::new()),
                trivial: &["-c", "pass"],
                is_heavy: false,
            },
            Interpreter {
                commands: &["pypy"],
                allowance: Allowance { name: "PyPy", seconds: (3.0, 2.0), megabytes: (2, 128) },
                flags: |_, _, _| Ok(Vec::new()),
                trivial: &["-c", "pass"],
                is_heavy: false,
            },
        ],
    },
    Language {
        endings: &["js", "mjs", "cjs"],
        compile: node::compile,
        trivial: "",
        allowance: None,
        interpreters: &[Interpreter {
            commands: &["node", "nodejs"],
            allowance: Allowance { name: "Node.js", seconds: (3.0, 2.0), megabytes: (2, 0) },
            flags: |_, limits, folder| node::flags(limits, folder),
            trivial: &["-e", "0"],
            is_heavy: true,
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

/// The error message for a compiler or an interpreter that fails with any program.
pub fn cannot_work(tool: &str) -> String {
    format!("{tool} cannot work on this machine, because it fails even with a trivial program")
}

/// Whether `file` is a source file in a language of the table.
pub fn is_source_file(file: &Path) -> bool {
    Language::of_file(file).is_some()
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

    /// Compiles a source file, and returns the command that runs it. It is a failed verdict only
    /// if the compiler rejects this file and accepts a trivial one.
    pub fn build(&self, source: &Compilation) -> Result<Built> {
        let rejection = match (self.compile)(source) {
            Err(error) if error.is::<Rejection>() => error,
            outcome => return outcome,
        };
        // On the same disk, which may be full, and with an empty cache.
        let folder = source.cache.start().or_else(|_| scratch::folder()).with_context(no_room)?;
        let (name, folder) = (&format!("Trivial.{}", self.endings[0]), folder.path());
        let (file, cache) = (&folder.join(name), &Cache::in_target(folder));
        fs::write(file, self.trivial).with_context(no_room)?;
        let trivial = Compilation { name, role: Role::Tested, file, folder, cache, ..*source };
        if let Err(error) = (self.compile)(&trivial) {
            let rejection: Rejection = error.downcast()?;
            bail!("{}: {rejection}", cannot_work(&rejection.tool));
        }
        Err(rejection.context(Failure(format!("{} does not compile", source.name))))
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
}

impl Allowance {
    /// A problem's `limits`, with the extra time and memory.
    pub fn added_to(self, limits: Limits) -> Limits {
        let seconds = self.seconds.0 * limits.seconds + self.seconds.1;
        let megabytes = self.megabytes.0 * limits.megabytes + self.megabytes.1;
        // In whole milliseconds, because three times 0.1 does not print as 0.3.
        Limits::new((seconds * 1000.0).round() / 1000.0, megabytes)
    }
}

/// Adds the judge's flags, if `words` run an interpreter. The user's own flags come later, and win.
pub fn add_flags(words: &mut Vec<OsString>, limits: Limits, folder: &Path) -> Result<()> {
    let Some((interpreter, index)) = Interpreter::of_command(words) else { return Ok(()) };
    let flags = (interpreter.flags)(words, limits, folder)?;
    words.splice(index + 1..index + 1, flags.into_iter().map(OsString::from));
    Ok(())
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
            assert_eq!(found.map(|(it, index)| (it.allowance.name, index)), expected, "{command}");
        }
    }

    #[test]
    fn the_allowances_are_the_judges() {
        let allowed = ["java", "python", "pypy", "node"]
            .map(|command| Interpreter::of_command(&[command]).unwrap().0)
            .map(|interpreter| interpreter.allowance.added_to(Limits::new(2.0, 512)))
            .map(|limits| (limits.seconds, limits.megabytes));
        assert_eq!(allowed, [(5.0, 1040), (8.0, 1056), (8.0, 1152), (8.0, 1024)]);
    }
}
