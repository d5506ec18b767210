//! The one path from an input to its outcome. Every command takes it, for every input.
//!
//! 1. The trusted program answers the input, unless the answer is in a file.
//! 2. The tested program runs, and its output is checked.
//! 3. A failure must pass `confirm`, which keeps a right program from being blamed.

use super::cast::{Cast, Trust};
use super::input::{Answer, Input};
use super::judgement::{Judgement, Verdict};
use super::solution::Solution;
use crate::problem::Method;
use crate::program::Role;
use crate::validator::Validity;
use anyhow::Result;

/// One input, and what the programs made of it.
pub struct Case {
    /// Its answer is the expected one.
    pub input: Input,
    /// The tested program's run, or the trusted one's if that failed.
    pub judgement: Judgement,
    pub outcome: Outcome,
    /// Lines that say how far the outcome can be trusted.
    pub notes: Vec<String>,
    /// Whether a later reference has given the expected answer too.
    pub is_confirmed: bool,
    /// Whether the trusted program has given another answer than the one that was stored.
    pub has_overruled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Right,
    /// The tested program kept its limits, but no answer was compared, for this reason.
    Unjudged(String),
    /// The same, because the trusted program took too long.
    Unanswered,
    /// The references disagree, as this sentence says, and the tested program agrees with one.
    Disputed(String),
    /// It broke a limit, but the input has this many cases.
    Excused(u64),
    /// There is no expected answer to rely on, for this reason.
    Dropped(String),
    /// The validator refuses the input, with this message.
    Invalid(String),
    /// The program in this role has failed. Only that of the tested one is a verdict.
    Failed(Role),
}

/// The most seconds that each program gets, even if its limit is higher.
#[derive(Clone, Copy)]
pub struct Patience {
    /// With `None`, the trusted program does not run.
    pub trusted: Option<f64>,
    pub tested: f64,
}

impl Patience {
    pub const FULL: Patience = Patience { trusted: Some(f64::INFINITY), tested: f64::INFINITY };
}

/// What the trusted program has to say about an input.
enum Reply {
    Answer(Answer),
    /// With no answer, this is the outcome of a run that keeps its limits.
    Nothing(Outcome),
    Failure(Judgement),
}

impl Outcome {
    /// Why a run that looks like a failure is none.
    pub fn warning(&self) -> Option<String> {
        match self {
            Outcome::Disputed(dispute) => Some(dispute.clone()),
            Outcome::Excused(cases) => Some(format!(
                "that is no failure, because we built an input of {cases} cases, and the judge's \
                 data may have far fewer"
            )),
            _ => None,
        }
    }
}

impl Case {
    fn new(input: Input, judgement: Judgement, outcome: Outcome) -> Case {
        let (notes, is_confirmed, has_overruled) = Default::default();
        Case { input, judgement, outcome, notes, is_confirmed, has_overruled }
    }

    /// The role of the program that has failed, if one has.
    pub fn culprit(&self) -> Option<Role> {
        match self.outcome {
            Outcome::Failed(role) => Some(role),
            _ => None,
        }
    }
}

impl Cast<'_> {
    pub fn examine(&self, mut input: Input, patience: Patience) -> Result<Case> {
        let (mut if_passed, mut overruling) = (Outcome::Right, None);
        if self.needs_trusted(&input)? {
            match self.ask_trusted(&input, patience)? {
                Reply::Answer(answer) => {
                    overruling = self.overruling(&input, &answer)?;
                    input.answer = Some(answer);
                }
                _ if input.answer.is_some() => {}
                Reply::Nothing(outcome) => if_passed = outcome,
                Reply::Failure(judgement) => {
                    let outcome = Outcome::Failed(Role::Trusted);
                    return self.confirm(Case::new(input, judgement, outcome));
                }
            }
        }

        let (referee, tested) = (self.referee, &self.tested);
        let limits = referee.limits(tested).within(patience.tested);
        let mut judgement = referee.judge(tested, &input.bytes, input.expected(), limits)?;
        // An illegal value is "too large" as well, but then the solver refuses it too.
        if judgement.verdict == Verdict::Skipped && referee.solver_refuses(&input.bytes)? {
            judgement.verdict = Verdict::Crashed;
            judgement.clues += "    the solver does not take this input either\n";
        }
        let outcome = match judgement.verdict {
            Verdict::Right | Verdict::Unknown => if_passed,
            Verdict::Skipped => too_large_for(tested),
            Verdict::Undecided => Outcome::Failed(Role::Checker),
            _ => Outcome::Failed(Role::Tested),
        };
        let mut case = Case::new(input, judgement, outcome);
        case.has_overruled = overruling.is_some();
        case.notes.extend(overruling);
        self.confirm(case)
    }

    /// Whether the input has no answer, or one that the trusted program may overrule.
    fn needs_trusted(&self, input: &Input) -> Result<bool> {
        if input.author().is_none() {
            return Ok(input.answer.is_none());
        }
        Ok(self.trust()?.solution().map(Solution::title) != input.refuted.as_deref())
    }

    fn ask_trusted(&self, input: &Input, patience: Patience) -> Result<Reply> {
        let trusted = match self.trust()? {
            Trust::Nobody(why) => return Ok(Reply::Nothing(Outcome::Unjudged(why.clone()))),
            Trust::Vouched(trusted) | Trust::Assumed(trusted) => trusted,
        };
        let Some(seconds) = patience.trusted else {
            return Ok(Reply::Nothing(Outcome::Unanswered));
        };
        let is_built = input.built.is_some() && input.origin.may_be_dropped();
        // A stored answer is not worth a long wait for a second opinion.
        let limits = if is_built || input.answer.is_some() {
            self.referee.half_limits(trusted)
        } else {
            self.referee.relaxed_limits(trusted)
        };
        let judgement = self.referee.judge(trusted, &input.bytes, None, limits.within(seconds))?;
        // A textbook version is meant to be slow, so that says nothing about the input.
        let is_textbook = trusted.method() == Some(Method::Textbook);
        Ok(match judgement.verdict {
            Verdict::Unknown => Reply::Answer(Answer {
                bytes: judgement.run.stdout,
                author: Some(trusted.author()),
            }),
            Verdict::Skipped => Reply::Nothing(too_large_for(trusted)),
            Verdict::TooSlow if !is_built => Reply::Nothing(Outcome::Unanswered),
            Verdict::TooSlow | Verdict::TooBig if is_textbook && is_built => {
                Reply::Nothing(too_large_for(trusted))
            }
            _ => Reply::Failure(judgement),
        })
    }

    /// A note, if the trusted program's `answer` differs from the one that is stored with `input`.
    fn overruling(&self, input: &Input, answer: &Answer) -> Result<Option<String>> {
        let (Some(stored), Some(old), Some(new)) =
            (input.expected(), input.author(), &answer.author)
        else {
            return Ok(None);
        };
        if self.referee.check(&input.bytes, &answer.bytes, stored)?.is_none() {
            return Ok(None);
        }
        Ok(Some(format!(
            "the answer of {} is discarded, because {} gives another",
            old.name, new.name
        )))
    }

    /// Looks for a reason why a failure is no fault of the program.
    fn confirm(&self, mut case: Case) -> Result<Case> {
        let Some(culprit) = case.culprit() else { return Ok(case) };
        if let Some(outcome) = self.doubt_input(&mut case)? {
            return Ok(Case { outcome, ..case });
        }
        if let Some(outcome) = self.doubt_answer(&case, culprit)? {
            return Ok(Case { outcome, ..case });
        }
        if let Some(outcome) = self.hold_vote(&mut case)? {
            return Ok(Case { outcome, ..case });
        }
        if let Some(built) = &case.input.built {
            case.notes.push(format!(
                "we built this input from the validator: {}. The judge's data may be gentler",
                built.how
            ));
        }
        Ok(case)
    }

    /// The outcome, if the input is invalid, or too hard to be fair.
    fn doubt_input(&self, case: &mut Case) -> Result<Option<Outcome>> {
        let Case { input, judgement, notes, outcome, .. } = case;
        if input.origin.may_be_invalid() {
            match self.referee.validity(&input.bytes)? {
                Some(Validity::Refused(message)) => return Ok(Some(Outcome::Invalid(message))),
                Some(Validity::Unknown) => notes.push(
                    "the input was not checked, because the validator cannot read it here".into(),
                ),
                Some(Validity::Valid) | None => {}
            }
        }
        let has_broken_limit =
            *outcome == Outcome::Failed(Role::Tested) && judgement.verdict.has_broken_limit();
        Ok(match &input.built {
            Some(built) if has_broken_limit && !built.is_fair() => {
                Some(Outcome::Excused(built.cases))
            }
            _ => None,
        })
    }

    /// The outcome, if the trusted program has failed on an input that may be dropped.
    fn doubt_answer(&self, case: &Case, culprit: Role) -> Result<Option<Outcome>> {
        let input = &case.input;
        if !input.origin.may_be_dropped() {
            return Ok(None);
        }
        let name = self.trust()?.title();
        let why = match (culprit, input.expected()) {
            (Role::Trusted, _) if case.judgement.verdict == Verdict::TooSlow => {
                format!("{name} needs more than half of its time limit")
            }
            (Role::Trusted, _) => format!("{name} fails"),
            // This is how a checker says that the expected answer is wrong.
            (Role::Checker, Some(expected))
                if self.referee.breaks_checker(&input.bytes, expected)? =>
            {
                "the checker fails on the expected answer".into()
            }
            _ => return Ok(None),
        };
        Ok(Some(Outcome::Dropped(why)))
    }

    /// Asks the later references. The outcome, if one of them agrees with the tested program.
    fn hold_vote(&self, case: &mut Case) -> Result<Option<Outcome>> {
        let Case { input, judgement, notes, is_confirmed, .. } = case;
        let Some(author) = input.author() else {
            return Ok(None);
        };
        for witness in self.witnesses() {
            let (first, later) = (&author.name, witness.name());
            let limits = self.referee.limits(witness);
            let vote = self.referee.judge(witness, &input.bytes, input.expected(), limits)?;
            let Some(other_answer) = vote.answer() else {
                notes.push(format!("{later} has no vote on this input: {}", vote.verdict));
                continue;
            };
            if vote.verdict == Verdict::Right {
                *is_confirmed = true;
                notes.push(format!("two references agree on the answer: {first} and {later}"));
                continue;
            }
            let dispute = format!("the references {first} and {later} disagree");
            match judgement.answer() {
                Some(found) if self.referee.check(&input.bytes, found, other_answer)?.is_none() => {
                    let tested = self.tested.title();
                    let sentence = format!("{dispute}, and {tested} agrees with {later}");
                    return Ok(Some(Outcome::Disputed(sentence)));
                }
                _ => notes.push(format!("{dispute} on this input")),
            }
        }
        Ok(None)
    }
}

fn too_large_for(solution: &Solution) -> Outcome {
    Outcome::Unjudged(format!("they are too large for {}", solution.title()))
}
