//! `test`: runs a program on the samples, and gives each a verdict.

use super::selection::{against, chosen, each, method};
use crate::cli;
use crate::problem::{samples, Problem};
use crate::status::Status;
use crate::terminal::{note, say, shown, size, toolkit};
use crate::verdict::{Referee, Solution, Verdict};
use crate::workspace::Workspace;
use anyhow::Result;

pub fn run(workspace: &Workspace, options: &cli::Test) -> Result<Status> {
    let (method, needed) = method(options.textbook);
    let problems = chosen(workspace, &options.problems, needed)?;
    if let Some(recipe) = against(options.against.as_deref())? {
        let solution = Solution::foreign(recipe.prepare()?);
        return Ok(each(&problems, |problem| test(problem, &solution, options)));
    }
    Ok(each(&problems, |problem| {
        let bundle = problem.bundle(method)?;
        let file = problem.submitted_file(method);
        let is_stale =
            file.is_file() && std::fs::read(&file).is_ok_and(|old| old != bundle.text.as_bytes());
        let status = test(problem, &Solution::bundled(bundle, method)?, options)?;
        if is_stale && status == Status::Well {
            let flag = if options.textbook { " --textbook" } else { "" };
            let cure = format!("{} bundle {}{flag}", toolkit(), problem.name);
            note(format!("{} is stale: `{cure}` writes the code that was tested", shown(&file)));
        }
        Ok(status)
    }))
}

fn test(problem: &Problem, solution: &Solution, options: &cli::Test) -> Result<Status> {
    let samples = samples::list(problem)?;
    if samples.is_empty() {
        let folder = shown(&samples::folder(problem));
        note(format!("{}: no samples. Put NAME.in and NAME.out in {folder}", problem.name));
        return Ok(Status::Well);
    }
    let referee = Referee::new(problem, options.time_limit)?;
    if let Some(allowance) = referee.allowance(solution) {
        note(allowance);
    }
    let width = samples.iter().map(|sample| sample.name.chars().count()).max().unwrap_or(0);
    let (mut passed, mut failed, mut unjudged) = (0, 0, 0);
    for sample in &samples {
        let judgement = referee.judge_sample(solution, sample)?;
        let (verdict, milliseconds) = (judgement.verdict, judgement.run.seconds * 1000.0);
        let memory = judgement.run.memory.map_or("-".into(), size);
        let name = format!("{}/{:width$}", problem.name, sample.name);
        say(format!("{name}  {verdict:8}  {milliseconds:7.1} ms  {memory:>9}"))?;
        if verdict != Verdict::Right {
            say(judgement.details())?;
        }
        match verdict {
            Verdict::Right => passed += 1,
            Verdict::Skipped | Verdict::Unknown => unjudged += 1,
            _ => failed += 1,
        }
    }
    let mut summary = format!("{}: {passed} passed, {failed} failed", problem.name);
    if unjudged > 0 {
        summary += &format!(", {unjudged} not judged");
    }
    say(summary)?;
    Ok(if failed == 0 { Status::Well } else { Status::Failed })
}
