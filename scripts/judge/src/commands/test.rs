//! `test`: runs a program on the samples, and gives each sample a verdict.

use super::selection::{chosen, each, method, recipe};
use crate::cli;
use crate::problem::{samples, Problem};
use crate::status::Status;
use crate::terminal::{clipped, note, say, shown, size, toolkit};
use crate::verdict::{Referee, Solution, Verdict};
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use itertools::Itertools;

pub fn run(workspace: &Workspace, options: &cli::Test) -> Result<Status> {
    let (method, needed) = method(options.textbook);
    let problems = chosen(workspace, &options.problems, needed)?;
    if let Some(recipe) = recipe(options.against.as_deref())? {
        let solution = Solution::foreign(recipe.prepare(None)?);
        return Ok(each(&problems, |problem| test(problem, &solution, options)));
    }
    Ok(each(&problems, |problem| {
        let bundle = problem.bundle(method)?;
        if let Some(warnings) = bundle.rustc_warnings() {
            note(warnings);
        }
        let file = problem.submitted_file(method);
        let is_stale =
            file.is_file() && std::fs::read(&file).is_ok_and(|old| old != bundle.text.as_bytes());
        let status = test(problem, &Solution::bundled(bundle, method)?, options)?;
        if is_stale && status == Status::Well {
            let flag = if options.textbook { " --textbook" } else { "" };
            let cure = format!("{} bundle {}{flag}", toolkit(), problem.called);
            note(format!("{} is stale: `{cure}` writes the code that was tested", shown(&file)));
        }
        Ok(status)
    }))
}

fn test(problem: &Problem, solution: &Solution, options: &cli::Test) -> Result<Status> {
    let mut samples = samples::list(problem)?;
    if let Some(name) = &options.sample {
        let names = samples.iter().map(|sample| &sample.name).join(", ");
        let names = if names.is_empty() { "none".into() } else { clipped(names) };
        let name = clipped(name);
        samples.retain(|sample| sample.name == name || format!("{}.in", sample.name) == name);
        ensure!(!samples.is_empty(), "{} has no sample '{name}'. It has: {names}", problem.name);
    }
    if samples.is_empty() {
        let folder = shown(&samples::folder(problem));
        note(format!("{}: no samples. Put NAME.in and NAME.out in {folder}", problem.name));
        return Ok(Status::Well);
    }
    let mut referee = Referee::new(problem, options.time_limit)?;
    referee.is_debugging = options.sample.is_some();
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
        if !judgement.details().is_empty() {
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
