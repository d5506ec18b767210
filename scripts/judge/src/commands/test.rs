//! `test`: runs a program on the samples, and gives each a verdict.

use super::{chosen, each, Status};
use crate::problem::{Problem, TEXTBOOK};
use crate::program::Program;
use crate::terminal::{shown, size};
use crate::verdict::{Judged, Verdict};
use crate::workspace::Workspace;
use crate::{cli, samples};
use anstream::{eprintln, print, println};
use anyhow::Result;

pub fn run(workspace: &Workspace, options: &cli::Test) -> Result<Status> {
    let problems = chosen(workspace, &options.problems, options.textbook.then_some(TEXTBOOK))?;
    let own = options.against.as_deref().map(Program::typed).transpose()?;
    Ok(each(&problems, |problem| match &own {
        Some(program) => test(problem, program),
        None => test(problem, &problem.program(options.textbook)?),
    }))
}

fn test(problem: &Problem, program: &Program) -> Result<Status> {
    let samples = samples::list(problem)?;
    if samples.is_empty() {
        eprintln!(
            "{}: no samples. Put NAME.in and NAME.out in {}",
            problem.name,
            shown(&samples::folder(problem))
        );
        return Ok(Status::Well);
    }
    let width = samples.iter().map(|sample| sample.name.chars().count()).max().unwrap_or(0);
    let (mut passed, mut failed) = (0, 0);
    for sample in &samples {
        let Judged { run, verdict, details } = sample.run(program, problem)?;
        let memory = run.memory.map_or("-".into(), size);
        println!(
            "{}/{:width$}  {verdict:8}  {:7.1} ms  {memory:>9}",
            problem.name,
            sample.name,
            run.seconds * 1000.0
        );
        print!("{details}");
        passed += usize::from(verdict == Verdict::Right);
        failed += usize::from(verdict.failed());
    }
    let unjudged = Some(samples.len() - passed - failed).filter(|&count| count > 0);
    let unjudged = unjudged.map_or(String::new(), |count| format!(", {count} not judged"));
    println!("{}: {passed} passed, {failed} failed{unjudged}", problem.name);
    Ok(if failed == 0 { Status::Well } else { Status::Failed })
}
