//! Decides which program is tested, and which is trusted. Every command asks here.
//!
//! The tested program is that of `--against`, or the textbook version with `--textbook`, or else
//! the solver. The trusted one is the first of these that exists:
//!
//! 1. the program of `--reference`, or the first of the `reference` key that compiles;
//! 2. the solver, or else the textbook version, unless it is tested or is still the template.

use super::judgement::Verdict;
use super::referee::{Referee, PATIENCE_SECONDS};
use super::solution::Solution;
use crate::problem::{creation, Method, Problem, TEXTBOOK};
use crate::program::{Limits, Program, Role};
use crate::status::Failure;
use crate::terminal::{in_one_line, warn};
use anyhow::Result;
use std::cell::{Cell, OnceCell};

/// What the command line says about the programs.
#[derive(Clone, Copy, Default)]
pub struct Named<'a> {
    pub against: Option<&'a str>,
    pub reference: Option<&'a str>,
    pub textbook: bool,
}

/// Whose answers are taken to be right.
pub enum Trust {
    /// The problem's author has said, with `generated-tests`, that this program is right.
    Vouched(Solution),
    /// If the answers differ, this program may be the wrong one too.
    Assumed(Solution),
    /// No answers are compared, for this reason.
    Nobody(String),
}

/// The program to trust, before it is built.
enum Candidate<'a> {
    Flag(&'a str),
    Key,
    Own(Method),
    Nobody(&'static str),
}

/// The programs of one command.
pub struct Cast<'a> {
    pub referee: &'a Referee<'a>,
    pub named: Named<'a>,
    pub tested: Solution,
    /// The trusted program may take seconds to compile, so that waits until it is needed.
    trust: OnceCell<Trust>,
    witnesses: OnceCell<Vec<Solution>>,
    /// How many programs of the `reference` key it took to find one that compiles.
    tried_references: Cell<usize>,
}

impl Named<'_> {
    /// Which of the problem's own programs is tested, unless there is `--against`.
    pub fn method(self) -> Method {
        if self.textbook {
            Method::Textbook
        } else {
            Method::Solver
        }
    }

    pub fn tested(self, problem: &Problem) -> Result<Solution> {
        match self.against {
            Some(typed) => Ok(Solution::foreign(problem.program_of_flag(Role::Tested, typed)?)),
            None => Solution::own(problem, self.method(), Role::Tested),
        }
    }
}

impl Trust {
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Trust::Vouched(solution) | Trust::Assumed(solution) => Some(solution),
            Trust::Nobody(_) => None,
        }
    }

    /// What a sentence calls the trusted program, if there is one.
    pub fn title(&self) -> &str {
        self.solution().map_or("", Solution::title)
    }
}

impl<'a> Cast<'a> {
    pub fn new(referee: &'a Referee<'a>, named: Named<'a>) -> Result<Cast<'a>> {
        Ok(Cast::of(referee, named, named.tested(&referee.problem)?))
    }

    /// The same, for a `tested` program that is already built.
    pub fn of(referee: &'a Referee<'a>, named: Named<'a>, tested: Solution) -> Cast<'a> {
        let (trust, witnesses, tried_references) = Default::default();
        Cast { referee, named, tested, trust, witnesses, tried_references }
    }

    /// Whether the program to trust is the textbook version. This compiles nothing.
    pub fn relies_on_textbook(&self) -> bool {
        matches!(self.candidate(), Candidate::Own(Method::Textbook))
    }

    pub fn trust(&self) -> Result<&Trust> {
        if let Some(trust) = self.trust.get() {
            return Ok(trust);
        }
        let trust = self.decide()?;
        Ok(self.trust.get_or_init(|| trust))
    }

    /// Goes on with nothing to trust, after `trust` has failed for this reason.
    pub fn trust_nobody(&self, why: String) {
        let _ = self.trust.set(Trust::Nobody(why));
        let _ = self.witnesses.set(Vec::new());
    }

    /// The later programs of the `reference` key, which are asked only to confirm a failure.
    pub fn witnesses(&self) -> &[Solution] {
        let Candidate::Key = self.candidate() else { return &[] };
        self.witnesses.get_or_init(|| {
            let mut witnesses = Vec::new();
            for typed in &self.referee.settings.references()[self.tried_references.get()..] {
                let program = self.referee.problem.program_of_key(Role::Trusted, typed);
                match program.and_then(|program| self.examined(Solution::foreign(program))) {
                    Ok(witness) => witnesses.push(witness),
                    Err(error) => warn(format!("{typed} cannot confirm a failure: {error:#}")),
                }
            }
            witnesses
        })
    }

    fn candidate(&self) -> Candidate<'_> {
        let problem = &self.referee.problem;
        if let Some(typed) = self.named.reference {
            return Candidate::Flag(typed);
        }
        if !self.referee.settings.references().is_empty() {
            return Candidate::Key;
        }
        let mut why = "there is no textbook version, `reference` key or --reference";
        for method in [Method::Solver, Method::Textbook] {
            let is_tested = self.named.against.is_none() && method == self.named.method();
            if is_tested || method == Method::Textbook && !problem.has(TEXTBOOK) {
                continue;
            }
            if !creation::is_template(problem, method) {
                return Candidate::Own(method);
            }
            why = match method {
                Method::Solver => "there is no reference, and the solver is still the template",
                Method::Textbook => "the textbook version is still the template",
            };
        }
        Candidate::Nobody(why)
    }

    fn decide(&self) -> Result<Trust> {
        let problem = &self.referee.problem;
        let is_vouched = self.referee.settings.generated_tests.is_some_and(|count| count > 0);
        let foreign = |program: Result<_>| self.examined(Solution::foreign(program?));
        let own = |method| self.examined(Solution::own(problem, method, Role::Trusted)?);
        Ok(match self.candidate() {
            Candidate::Nobody(why) => Trust::Nobody(why.into()),
            Candidate::Flag(typed) => {
                Trust::Assumed(foreign(problem.program_of_flag(Role::Trusted, typed))?)
            }
            Candidate::Key => {
                let reference = foreign(self.first_reference())?;
                if is_vouched {
                    Trust::Vouched(reference)
                } else {
                    Trust::Assumed(reference)
                }
            }
            Candidate::Own(Method::Textbook) => Trust::Assumed(own(Method::Textbook)?),
            // An import sets `generated-tests`, but it knows nothing about the solver.
            Candidate::Own(solver) if is_vouched && !problem.is_imported() => {
                Trust::Vouched(own(solver)?)
            }
            // An unfinished solver must not stand in the way of testing another program.
            Candidate::Own(solver) => match own(solver) {
                Err(error) if Failure::is_cause_of(&error) => {
                    Trust::Nobody("the solver does not compile, or fails a sample".into())
                }
                outcome => Trust::Assumed(outcome?),
            },
        })
    }

    /// The first program of the `reference` key that compiles. The error is that of the last.
    fn first_reference(&self) -> Result<Program> {
        let references = self.referee.settings.references();
        let mut index = 0;
        loop {
            self.tried_references.set(index + 1);
            let program = self.referee.problem.program_of_key(Role::Trusted, &references[index]);
            index += 1;
            match (program, references.get(index)) {
                (Err(error), Some(next)) => {
                    warn(format!("{}. {next} takes its place", in_one_line(&error)))
                }
                (program, _) => return program,
            }
        }
    }

    /// `trusted`, if it passes the samples that have answers. It may be too slow for some.
    fn examined(&self, trusted: Solution) -> Result<Solution> {
        let referee = self.referee;
        let limits = Limits { seconds: PATIENCE_SECONDS, ..referee.relaxed_limits(&trusted) };
        for sample in &referee.samples {
            let Some(answer) = sample.answer()? else { continue };
            let judgement = referee.judge(&trusted, &sample.input()?, Some(&answer), limits)?;
            if judgement.verdict.failed() && judgement.verdict != Verdict::TooSlow {
                let failure = Failure(format!("{} fails sample {}", trusted.title(), sample.name));
                let cause = judgement.cause().context(failure);
                return Err(Role::Trusted.blame(&referee.problem.name, cause));
            }
        }
        Ok(trusted)
    }
}
