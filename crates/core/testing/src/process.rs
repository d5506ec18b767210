//! Runs a program, and makes assertions about the result.

use crate::Solve;
use std::io::Write;
use std::process::{Command, Stdio};

/// The exit status and the output of a finished run.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The result that `cargo run` would give for `input`. It starts no process.
    pub fn locally(solve: Solve, input: &[u8]) -> Ran {
        match boj_core::local::answer(solve, input) {
            Ok(answer) => {
                let stderr = answer.warning.map(|warning| format!("warning: {warning}\n"));
                Ran { code: Some(0), stdout: answer.text, stderr: stderr.unwrap_or_default() }
            }
            Err(error) => Ran::refusal(error),
        }
    }

    /// The result that a bundle would give for `input`. It starts no process.
    pub fn as_bundle(solve: Solve, input: &[u8]) -> Ran {
        match boj_core::answer(solve, input) {
            Ok(stdout) => Ran { code: Some(0), stdout, stderr: String::new() },
            Err(error) => Ran::refusal(error),
        }
    }

    fn refusal(error: boj_core::Error) -> Ran {
        Ran { code: Some(2), stdout: String::new(), stderr: format!("{error}\n") }
    }

    /// Asserts exit status 2, no answer, and one short line of error that contains `words`.
    #[track_caller]
    pub fn refuses(&self, words: &str) {
        let lines = self.stderr.lines().count();
        assert_eq!((self.code, &*self.stdout, lines), (Some(2), "", 1), "{self:?}");
        assert!(self.stderr.contains(words) && self.stderr.len() < 250, "no {words:?} in {self:?}");
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output contains `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error contains `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    /// Asserts that neither standard output nor standard error contains `text`.
    #[track_caller]
    pub fn omits(self, text: &str) -> Ran {
        let both = format!("{}\n{}", self.stdout, self.stderr);
        assert!(!both.contains(text), "{text:?} in:\n{both}");
        self
    }
}

/// Runs `command` with `input` as its standard input.
pub fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses its input need not read all of it.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs `command` with an empty standard input.
pub fn run(command: &mut Command) -> Ran {
    feed(command, b"")
}
