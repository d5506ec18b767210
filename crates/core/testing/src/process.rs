//! A finished run, and what to assert of it.

use crate::Solve;
use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// What `cargo run` makes of `input`, without the process.
    pub fn locally(solve: Solve, input: &[u8]) -> Ran {
        match boj_core::local::answer(solve, input) {
            Ok(answer) => {
                let stderr = answer.warning.map(|warning| format!("warning: {warning}\n"));
                Ran { code: Some(0), stdout: answer.text, stderr: stderr.unwrap_or_default() }
            }
            Err(error) => Ran::refusal(error),
        }
    }

    /// What a bundle makes of `input`, without the process.
    pub fn as_bundle(solve: Solve, input: &[u8]) -> Ran {
        match boj_core::answer(solve, input) {
            Ok(stdout) => Ran { code: Some(0), stdout, stderr: String::new() },
            Err(error) => Ran::refusal(error),
        }
    }

    fn refusal(error: boj_core::Error) -> Ran {
        Ran { code: Some(2), stdout: String::new(), stderr: format!("{error}\n") }
    }

    /// It gave no answer, but one short line with these `words`.
    #[track_caller]
    pub fn refuses(&self, words: &str) {
        let lines = self.stderr.lines().count();
        assert_eq!((self.code, &*self.stdout, lines), (Some(2), "", 1), "{self:?}");
        assert!(self.stderr.contains(words) && self.stderr.len() < 250, "no {words:?} in {self:?}");
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    /// Neither stream has `text`.
    #[track_caller]
    pub fn omits(self, text: &str) -> Ran {
        let both = format!("{}\n{}", self.stdout, self.stderr);
        assert!(!both.contains(text), "{text:?} in:\n{both}");
        self
    }
}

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

pub fn run(command: &mut Command) -> Ran {
    feed(command, b"")
}
