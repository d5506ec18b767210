//! Runs a problem's checker: a program that decides if an answer is right.
//!
//! The checker is asked once about an output, and its "wrong" is final. All that the toolkit needs
//! to know about the checker itself, it learns from the expected answer.

use super::judgement::{Objection, Verdict};
use crate::problem::{CheckerOrder, Problem, Settings, CHECKER};
use crate::program::{Ending, Limits, Program, Role, Run};
use crate::terminal::excerpt;
use anyhow::{Context, Result};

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
        if settings.checker.as_ref().is_some_and(|typed| problem.imported_file(typed).is_some()) {
            order = order.or(Some(CheckerOrder::Testlib));
            forms[0] = |text| ended(&trimmed(text));
        }
        let seconds = (TIME_FACTOR * settings.time_limit).max(1.0);
        let limits = Limits::new(seconds, settings.memory_limit.into()).with_spare_memory();
        Ok(Some(Checker { program, limits, order, forms }))
    }

    /// What the checker has against `found`, if anything.
    pub fn check(&self, input: &[u8], found: &[u8], expected: &[u8]) -> Result<Option<Objection>> {
        self.objection(input, found, expected).context("the checker itself failed")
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
                if swapped.ending == Ending::Answered {
                    return Ok(None);
                }
                let doubt = "it accepts the output, but not if the two answers change places";
                return Ok(fault(format!("{doubt}. {ORDER_HINT}")));
            }
            (Ending::Answered, _) => return Ok(None),
            (Ending::Failed { code: Some(1 | 2), .. }, _) => {}
            // Baekjoon's checkers reject with `assert`.
            (Ending::Failed { .. }, Some(CheckerOrder::Baekjoon)) => {}
            (Ending::Failed { .. }, None) => {
                return Ok(fault(format!("{}\n{ORDER_HINT}", run.complaint())))
            }
            _ => return Ok(fault(run.complaint())),
        }
        // An interpreter reports its own errors with the exit statuses that mean "wrong".
        let is_same = control.ending == run.ending && first_line(&control) == first_line(&run);
        if is_same && !first_line(&run).is_empty() && !self.program.is_machine_code() {
            return Ok(fault(format!(
                "it rejects the expected answer in the same way: {}",
                run.complaint()
            )));
        }
        let clues = format!("    the checker says:\n{}", excerpt(&run.stderr, 10, 0));
        Ok(Some(Objection { verdict: Verdict::Wrong, evidence: String::new(), clues }))
    }

    /// The form to use, and what the checker says of the expected answer in it. It may accept
    /// neither, because some answer files hold only a part of an answer, such as the best score.
    fn form_for(&self, input: &[u8], expected: &[u8]) -> Result<(Form, Run)> {
        let ask = |form: Form| {
            let answer = form(expected);
            let call = || self.call(input, &answer, &answer);
            self.program.stored_or(&(input, &answer), self.limits, call)
        };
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

/// The checker has given no opinion, for this `reason`.
fn fault(reason: String) -> Option<Objection> {
    let evidence = reason.lines().map(|line| format!("    {line}\n")).collect();
    Some(Objection { verdict: Verdict::Undecided, evidence, clues: String::new() })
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
    // This crate is not optimised, so a loop over indices is many times faster than `split`.
    let mut bytes = text.trim_ascii_end().to_vec();
    let (text, mut next, mut kept) = (bytes.as_mut_slice(), 0, 0);
    let end = text.len();
    while next < end {
        while text[next] == b'\n' && kept > 0 && matches!(text[kept - 1], b' ' | b'\t' | b'\r') {
            kept -= 1;
        }
        text[kept] = text[next];
        (next, kept) = (next + 1, kept + 1);
    }
    bytes.truncate(kept);
    bytes
}

/// The first line on standard error. The later lines of a crash report may quote the files.
fn first_line(run: &Run) -> &[u8] {
    run.stderr.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default()
}
