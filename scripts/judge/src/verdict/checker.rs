//! Runs a problem's checker: a program that decides if an answer is right.
//!
//! The checker is asked once about an output, and its "wrong" is final. All that the toolkit needs
//! to know about the checker itself, it learns from the expected answer.

use super::judgement::Objection;
use crate::problem::{CheckerOrder, Problem, Settings, CHECKER};
use crate::program::{Ending, Limits, Program, Role, Run};
use crate::terminal::excerpt;
use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;

/// A checker has this many times the problem's time limit, and a second at least.
const TIME_FACTOR: f64 = 5.0;
const ORDER_HINT: &str = "Baekjoon's checkers take their files in another order: input, answer, \
    output. For one of those, set `checker-order = \"baekjoon\"` under [package.metadata.judge]. \
    For any other, set it to \"testlib\"";

/// A way to write an answer for the checker.
type Form = fn(&[u8]) -> Vec<u8>;

pub struct Checker {
    program: Program,
    limits: Limits,
    /// If nobody has said, it is `None`, and testlib's order is tried.
    order: Option<CheckerOrder>,
    /// The first of these in which it accepts the expected answer is used.
    forms: [Form; 2],
}

/// Marks an error as the checker's.
#[derive(Debug, thiserror::Error)]
#[error("the checker itself failed")]
pub struct CheckerFault;

impl Checker {
    /// The problem's checker, compiled, if it has one.
    pub fn of(problem: &Problem, settings: &Settings) -> Result<Option<Checker>> {
        let (mut order, mut forms): (_, [Form; 2]) = (settings.checker_order, [ended, trimmed]);
        let program = match &settings.checker {
            Some(typed) => problem.program_of_key(Role::Checker, typed)?,
            None if problem.has(CHECKER) => problem.program(CHECKER, Role::Checker, "checker")?,
            None => return Ok(None),
        };
        // testcase.ac uses testlib's order, and never shows its checkers a trailing space.
        if settings.checker.as_deref().is_some_and(Problem::is_import) {
            order = order.or(Some(CheckerOrder::Testlib));
            forms[0] = |text| ended(&trimmed(text));
        }
        let seconds = (TIME_FACTOR * settings.time_limit).max(1.0);
        let limits = Limits::new(seconds, settings.memory_limit.into()).with_spare_memory();
        Ok(Some(Checker { program, limits, order, forms }))
    }

    /// What the checker has against `found`, if anything.
    pub fn check(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        self.objection(input, found, expected).context(CheckerFault)
    }

    fn objection(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        let (form, control) = self.form_for(input, expected)?;
        let (found, expected) = (form(found), form(expected));
        let accepts_expected = control.ending == Ending::Answered;
        if accepts_expected && found == expected {
            return Ok(None);
        }
        let run = self.call(input, &found, &expected)?;
        match (&run.ending, self.order) {
            (Ending::Answered, None) if accepts_expected => {
                let swapped = self.call(input, &expected, &found)?;
                ensure!(
                    swapped.ending == Ending::Answered,
                    "it accepts the output, but not if the two answers change places. {ORDER_HINT}"
                );
                return Ok(None);
            }
            (Ending::Answered, _) => return Ok(None),
            (Ending::Failed { code: Some(1 | 2), .. }, _) => {}
            // Baekjoon's checkers reject with `assert`.
            (Ending::Failed { .. }, Some(CheckerOrder::Baekjoon)) => {}
            (Ending::Failed { .. }, None) => bail!("{}\n{ORDER_HINT}", run.complaint()),
            _ => bail!(run.complaint()),
        }
        // An interpreter reports its own errors with the exit statuses that mean "wrong".
        let is_same = control.ending == run.ending && first_line(&control) == first_line(&run);
        if is_same && !self.program.is_machine_code() {
            bail!("it rejects the expected answer in the same way: {}", run.complaint());
        }
        let clues = format!("    the checker says:\n{}", excerpt(&run.stderr, 10, 0));
        Ok(Some(Objection { evidence: String::new(), clues }))
    }

    /// The form to use, and what the checker says of the expected answer in it. It may accept
    /// neither, because some answer files hold only a part of an answer, such as the best score.
    fn form_for(&self, input: &[u8], expected: &[u8]) -> Result<(Form, Run)> {
        let ask = |form: Form| self.call(input, &form(expected), &form(expected));
        let [usual, other] = self.forms;
        let control = ask(usual)?;
        if matches!(control.ending, Ending::Failed { .. }) {
            let second = ask(other)?;
            if second.ending == Ending::Answered {
                return Ok((other, second));
            }
        }
        Ok((usual, control))
    }

    fn call(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Run> {
        let mut files = Vec::new();
        for (name, bytes) in [("input", input), ("output", found), ("answer", expected)] {
            files.push(self.program.write(name, bytes)?.into());
        }
        if self.order == Some(CheckerOrder::Baekjoon) {
            files.swap(1, 2);
        }
        self.program.call(&files, b"", self.limits)
    }
}

/// `text` with a line break at its end. Some checkers would not see a last line without one.
fn ended(text: &[u8]) -> Vec<u8> {
    if text.ends_with(b"\n") {
        return text.into();
    }
    [text, b"\n"].concat()
}

/// `text` with no white space at the end of any line, and no last line break.
fn trimmed(text: &[u8]) -> Vec<u8> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).collect_vec().join(&b'\n')
}

/// The first line on standard error. The later lines of a crash report may quote the files.
fn first_line(run: &Run) -> Option<&[u8]> {
    run.stderr.trim_ascii_start().split(|&byte| byte == b'\n').next()
}
