//! A program to be judged. For a bundle, it maps a panic back to the user's own file and line.

use super::input::Author;
use crate::bundle::Bundle;
use crate::problem::{Method, Problem};
use crate::program::{Limits, Program, Role};
use anyhow::Result;
use std::cell::OnceCell;

/// How a panic in a bundle starts to name its place. The line and the column follow.
const PLACE: &str = "Main.rs:";

pub struct Solution {
    pub program: Program,
    /// `None` for a program that a flag or a key names.
    own: Option<(Method, Bundle)>,
    author: OnceCell<Author>,
}

impl Solution {
    /// The problem's solver or textbook version, bundled.
    pub fn own(problem: &Problem, method: Method, role: Role) -> Result<Solution> {
        let bundle = problem.bundle(method).map_err(|error| role.blame(&problem.name, error))?;
        let name = match method {
            Method::Solver => "solver",
            Method::Textbook => "textbook",
        };
        let mut program = Program::at(name, role, bundle.executable.path())?;
        program.files.clone_from(&bundle.files);
        // That path has the hash of the bundle in it.
        program.shelf = Some(problem.workspace.cache().shelf(&bundle.executable.path()));
        Ok(Solution { own: Some((method, bundle)), ..Solution::foreign(program) })
    }

    pub fn foreign(program: Program) -> Solution {
        Solution { program, own: None, author: OnceCell::new() }
    }

    pub fn method(&self) -> Option<Method> {
        Some(self.own.as_ref()?.0)
    }

    pub fn bundle(&self) -> Option<&Bundle> {
        Some(&self.own.as_ref()?.1)
    }

    /// What a sentence calls it.
    pub fn title(&self) -> &str {
        match self.method() {
            Some(Method::Solver) => "the solver",
            Some(Method::Textbook) => "the textbook version",
            None => self.name(),
        }
    }

    /// The program as it was when it gave its first answer.
    pub fn author(&self) -> Author {
        self.author.get_or_init(|| Author::new(self.title(), &self.program.files)).clone()
    }

    /// Whether it may refuse an input as too large.
    pub fn may_refuse(&self) -> bool {
        self.program.role == Role::Trusted || self.method() == Some(Method::Textbook)
    }

    pub fn name(&self) -> &str {
        &self.program.name
    }

    /// `text`, with each place in the bundle replaced by the place that it came from.
    pub fn with_real_places(&self, text: &str) -> String {
        let text = self.program.without_clean_place(text);
        let mut pieces = text.split(PLACE);
        let mut mended = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            match self.origin(piece) {
                Some((origin, rest)) => mended.extend([&origin, rest]),
                None => mended.extend([PLACE, piece]),
            }
        }
        mended
    }

    /// The first of the `inputs` on which a number overflows, and the message with its place.
    /// That takes a build which panics at an overflow.
    pub fn overflow<'i>(
        &self,
        inputs: impl IntoIterator<Item = &'i [u8]>,
        limits: Limits,
    ) -> Option<(&'i [u8], String)> {
        let checked = self.bundle()?.overflow_build()().ok()?;
        let program = Program::traced(self.name(), checked.path()).ok()?;
        // A backtrace takes memory.
        let run = |input| program.run(input, limits.with_spare_memory()).ok();
        inputs.into_iter().find_map(|input| Some((input, self.overflow_in(&run(input)?.stderr)?)))
    }

    fn overflow_in(&self, stderr: &[u8]) -> Option<String> {
        let said = String::from_utf8_lossy(stderr);
        let (_, panic) = said.rsplit_once(" panicked at ")?;
        let message = panic.lines().nth(1)?;
        if !message.starts_with("attempt to ") || !message.ends_with(" with overflow") {
            return None;
        }
        // `sum` and `pow` panic in the standard library. Then the backtrace has the place.
        match panic.split(PLACE).skip(1).find_map(|piece| self.origin(piece)) {
            Some((origin, _)) => Some(format!("{message}, at {origin}")),
            None => Some(message.into()),
        }
    }

    /// Where the `LINE:COLUMN` that `text` starts with came from, and the rest of `text`.
    fn origin<'a>(&self, text: &'a str) -> Option<(String, &'a str)> {
        let (line, rest) = leading_number(text)?;
        // A backtrace on Windows has no columns.
        let (column, rest) = rest.strip_prefix(':').and_then(leading_number).unwrap_or((1, rest));
        Some((self.bundle()?.origin(line, column)?, rest))
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    Some((text[..digits].parse().ok()?, &text[digits..]))
}
