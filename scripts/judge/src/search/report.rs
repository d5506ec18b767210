//! The texts about a search and its failure. Each report ends with a line break.

use super::trial::Search;
use crate::problem::{Method, Problem, EXPLAIN};
use crate::program::{Ending, Limits, Role};
use crate::terminal::{counted, exact_excerpt, excerpt, shown, size, toolkit, warn};
use crate::validator::Scale;
use crate::verdict::{Case, Cast, Origin, Overrides, Trust, Verdict};
use anyhow::{ensure, Result};
use memchr::memchr_iter;
use shell_words::quote;

const LINES_SHOWN: usize = 40;

/// The line that says what is about to be tried.
pub fn plan(search: &Search, generated: usize, validated: usize) -> String {
    let mut plan = format!("{}: {}", search.cast.referee.problem.name, search.cast.tested.title());
    if let Some(trusted) = search.trusted() {
        plan += &format!(" against {}", trusted.title());
    }
    if generated > 0 {
        plan += &format!(", {}", counted(generated, "generated case"));
        plan += &search.inputs.sized(" up to size", search.largest);
    }
    if validated > 0 {
        plan += &format!(", {} from the validator", counted(validated, "case"));
    }
    plan
}

/// The line that says which case failed first.
pub fn first_failure(search: &Search, number: u64, case: &Case) -> String {
    let origin = case.input.origin;
    let name =
        if origin == Origin::Searched { "an input".into() } else { format!("case {number}") };
    format!("{name} fails{}: {}", search.inputs.describe(origin), headline(search, case))
}

/// Who failed and how, in a few words.
fn headline(search: &Search, case: &Case) -> String {
    match search.trusted() {
        Some(trusted) if is_disagreement(search, case) => {
            format!("{} and {} differ", search.cast.tested.title(), trusted.title())
        }
        _ => format!("{}: {}", search.runner(case).name(), case.judgement.verdict),
    }
}

/// Whether two programs both answered, and either may be the wrong one.
fn is_disagreement(search: &Search, case: &Case) -> bool {
    let have_both_answered =
        case.judgement.verdict == Verdict::Wrong && case.judgement.answer().is_some();
    let is_assumed =
        search.cast.named.against.is_none() && matches!(search.trust, Trust::Assumed(_));
    have_both_answered && !case.is_confirmed && (is_assumed || case.input.built.is_some())
}

/// The input, and what each solution made of it.
pub fn counterexample(search: &Search, case: &Case) -> String {
    let show = |answer: &[u8]| excerpt(answer, LINES_SHOWN / 4, 0);
    let mut report = format!("input:\n{}", exact_excerpt(&case.input.bytes, LINES_SHOWN, 0));
    if let (Some(trusted), Some(expected)) = (search.trusted(), case.input.expected()) {
        report += &format!("{}:\n{}", trusted.name(), show(expected));
    }
    if is_disagreement(search, case) {
        report += &format!("{}:\n", search.cast.tested.name());
    } else {
        report += &format!("{}\n", headline(search, case));
    }
    if let Some(answer) = case.judgement.answer() {
        report += &show(answer);
        if case.judgement.verdict == Verdict::Wrong && !case.judgement.evidence.is_empty() {
            report += "the first difference:\n";
        }
    }
    report += &format!("{}{}", case.judgement.evidence, case.judgement.clues);

    let problem = &search.cast.referee.problem;
    let is_shown_whole = memchr_iter(b'\n', &case.input.bytes).count() <= LINES_SHOWN;
    if problem.has(EXPLAIN) && case.input.answer.is_some() && is_shown_whole {
        match drawing(problem, &case.input.bytes) {
            Ok(drawing) => {
                report += &format!("explain:\n{}", excerpt(&drawing, 3 * LINES_SHOWN, 0))
            }
            Err(error) => warn(format!("cannot draw the answer: {error:#}")),
        }
    }
    let assumes_solver =
        matches!(search.trust, Trust::Assumed(it) if it.method() == Some(Method::Solver));
    if assumes_solver && case.judgement.verdict == Verdict::Wrong && case.input.answer.is_some() {
        let other = search.cast.tested.name();
        report += &format!("the solver was trusted. To trust {other}, give it as --reference\n");
    }
    if let (Some(author), Some(_), true) =
        (case.input.author(), &case.input.built, is_disagreement(search, case))
    {
        let doubt = format!("{} may never have run on such an input", author.name);
        report += &format!("Either program may be wrong, because {doubt}\n");
    }
    report
}

fn drawing(problem: &Problem, input: &[u8]) -> Result<Vec<u8>> {
    let limits = Limits::new(10.0, 256).with_spare_memory();
    let run = problem.program(EXPLAIN, Role::Explainer, "explain")?.run(input, limits)?;
    ensure!(matches!(run.ending, Ending::Answered), run.complaint());
    Ok(run.stdout)
}

/// No board would show why a program is slow, so this names the ways to go on.
pub fn too_slow(search: &Search, case: &Case) -> String {
    let (headline, details) = (headline(search, case), case.judgement.details());
    let length = size(case.input.bytes.len() as u64);
    let mut report = format!("{headline}, on {length} of input\n{details}\n");
    report += "--time-limit SECONDS gives it longer";
    if !search.inputs.generators.ignore_size() && case.input.built.is_none() {
        report += ", and `stress --max-size N` keeps to smaller inputs";
    }
    report + "\n"
}

/// The report for a foreign program that crashes on the first sample too, whatever the input.
pub fn cannot_run(search: &Search, case: &Case) -> Option<String> {
    let (problem, culprit) = (&search.cast.referee.problem, search.runner(case));
    if culprit.bundle().is_some() || case.judgement.verdict != Verdict::Crashed {
        return None;
    }
    let (sample, limits) =
        (search.cast.referee.samples.first()?, search.cast.referee.limits(culprit));
    let judgement = search.cast.referee.judge(culprit, &sample.input().ok()?, None, limits).ok()?;
    if judgement.verdict != Verdict::Crashed {
        return None;
    }
    let (name, sample) = (culprit.name(), format!("{}/{}", problem.name, sample.name));
    Some(format!("{name} cannot even run the first sample, {sample}: {}\n", judgement.cause()))
}

/// The start and the end of what the program wrote on standard error.
pub fn crash_message(case: &Case) -> String {
    excerpt(&case.judgement.run.stderr, 4, 4)
}

/// The lines about a crash that was replaced by a shorter one with another message.
pub fn first_crash(search: &Search, case: &Case) -> String {
    let message = search.runner(case).with_real_places(&crash_message(case));
    let report =
        format!("the first crash had another message, so it may be another mistake:\n{message}");
    match case.input.origin {
        Origin::Searched => report,
        origin => format!("{report}to see that one: {}\n", command(search, origin)),
    }
}

/// The command that tries this case again.
pub fn command(search: &Search, origin: Origin) -> String {
    let referee = search.cast.referee;
    let max_size = |size| search.inputs.sized(" --max-size", size);
    let from_validator =
        |seed, size: &str| format!(" --seed {seed} --validator-size {size} --cases 1");
    let choice = match origin {
        Origin::Generator { seed, size } => format!(" --seed {seed}{} --cases 1", max_size(size)),
        // So few cases are the worst ones up to this one, and then one seed.
        Origin::Worst { index, size } => format!("{} --cases {}", max_size(size), index + 2),
        Origin::Validator { seed, scale: Scale::Full } => from_validator(seed, "full"),
        Origin::Validator { seed, scale: Scale::Narrow(reach) } => {
            from_validator(seed, &reach.to_string())
        }
        Origin::File | Origin::LastFailure | Origin::Searched => {
            let file = shown(&referee.problem.failed_file());
            return format!("{} --sample {}", command_for(search.cast, "test"), quote(&file));
        }
    };
    let mut command = command_for(search.cast, "stress");
    command += &option("--reference", search.cast.named.reference);
    command += &option("--generator", search.inputs.replacement);
    command + &choice
}

/// The command `name`, for the same tested program and limits.
pub fn command_for(cast: &Cast, name: &str) -> String {
    let Overrides { seconds, megabytes } = cast.referee.overrides;
    let mut command = format!("{} {name} {}", toolkit(), quote(&cast.referee.problem.called));
    command += &option("--against", cast.named.against);
    command += &option("--time-limit", seconds);
    command + &option("--memory-limit", megabytes)
}

fn option(name: &str, value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| format!(" {name} {}", quote(&value.to_string())))
}
