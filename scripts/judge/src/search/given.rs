//! Judges the inputs that are in files: samples, a file of the user's, and the last failure.

use super::inputs::generate;
use super::kept::{self, Source};
use crate::files;
use crate::problem::samples::Sample;
use crate::problem::Generators;
use crate::program::Role;
use crate::terminal::{exact_excerpt, note, shown};
use crate::verdict::{Case, Cast, Input, Origin, Outcome, Patience};
use anyhow::{bail, Result};

const INPUT_LINES_SHOWN: usize = 20;

/// The case of a sample. It is an error if another program than the tested one fails.
pub fn sample(cast: &Cast, sample: &Sample) -> Result<Case> {
    let (problem, mut input) = (&cast.referee.problem, Input::of_sample(sample)?);
    if input.answer.is_none() {
        // It may be the last failure, given as `--sample`.
        kept::recall(problem, &mut input);
    }
    with_details(cast, examine(cast, input)?, &format!("{}/{}", problem.name, sample.name))
}

/// Fails if the validator has refused the input of `case`, which is that of `sample`.
pub fn ensure_valid(cast: &Cast, sample: &Sample, case: &Case) -> Result<()> {
    let Outcome::Invalid(message) = &case.outcome else { return Ok(()) };
    let name = format!("{}/{}", cast.referee.problem.name, sample.name);
    bail!("{name} is not a valid input, so it has no verdict. The validator says: {message}")
}

/// The case of the last failure, if there is one that still suits the problem.
pub fn last_failure(cast: &Cast) -> Result<Option<Case>> {
    let (referee, file) = (cast.referee, cast.referee.problem.failed_file());
    if !file.is_file() {
        return Ok(None);
    }
    let mut input = Input::new(Origin::LastFailure, files::read_data(&file)?);
    let source = kept::recall(&referee.problem, &mut input);
    let case = examine(cast, input)?;
    let why = match &case.outcome {
        Outcome::Invalid(message) => Some(format!("the validator says: {message}")),
        Outcome::Dropped(why) => Some(why.clone()),
        Outcome::Failed(_) => why_unsuited(cast, source, &case.input.bytes)?,
        _ => None,
    };
    if let Some(why) = why {
        note(format!("{} is left out, because {why}", shown(&file)));
        return Ok(None);
    }
    with_details(cast, case, &shown(&file)).map(Some)
}

/// Why a generated `input` does not suit the problem as it is now, if it does not.
fn why_unsuited(cast: &Cast, source: Source, input: &[u8]) -> Result<Option<String>> {
    let (Source::Problem(origin) | Source::Flag(origin)) = source else { return Ok(None) };
    let (Origin::Generator { size, .. } | Origin::Worst { size, .. }) = origin else {
        return Ok(None);
    };
    let referee = cast.referee;
    if size > referee.settings.max_size {
        return Ok(Some(format!(
            "its size {size} is above the problem's max-size. It still fails"
        )));
    }
    // A generator that made an invalid input may have been mended. A validator would have told us.
    if matches!(source, Source::Problem(_)) && referee.settings.validator.is_none() {
        let again = generate(&Generators::of(&referee.problem, None)?, origin)?;
        if again.as_deref() != Some(input) {
            return Ok(Some("the generator does not make that input now. It still fails".into()));
        }
    }
    Ok(None)
}

fn examine(cast: &Cast, mut input: Input) -> Result<Case> {
    // A program's own earlier answer proves nothing about it.
    if input.author().is_some_and(|author| author.name == cast.tested.title()) {
        input.answer = None;
    }
    let case = cast.examine(input, Patience::FULL)?;
    if case.has_overruled {
        kept::discard_answer(&cast.referee.problem);
    }
    Ok(case)
}

/// Adds to the clues of `case` all that its row does not show. `name` is for an error.
fn with_details(cast: &Cast, mut case: Case, name: &str) -> Result<Case> {
    let Case { input, judgement, outcome, notes, .. } = &mut case;
    if *outcome == Outcome::Failed(Role::Tested) {
        cast.referee.look_for_overflow(&cast.tested, &input.bytes, judgement);
    }
    if let Outcome::Failed(_) | Outcome::Disputed(_) = outcome {
        let start = exact_excerpt(&input.bytes, INPUT_LINES_SHOWN, 0);
        judgement.clues += &format!("    input:\n{start}");
        if let Some(author) = input.author() {
            notes.insert(0, format!("the expected answer is from {}", author.name));
        }
    }
    notes.extend(outcome.warning());
    judgement.clues.extend(notes.iter().map(|note| format!("    {note}\n")));

    let problem = &cast.referee.problem.name;
    match case.culprit() {
        None | Some(Role::Tested) => Ok(case),
        Some(Role::Trusted) => {
            let title = cast.trust()?.title();
            let cause = case.judgement.cause().context(format!("{title} fails on {name}"));
            Err(Role::Trusted.blame(problem, cause))
        }
        Some(_) => Err(case.judgement.cause().context(format!("there is no verdict for {name}"))),
    }
}
