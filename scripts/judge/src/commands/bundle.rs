//! `bundle`: writes the file to submit, once it has compiled and passed its samples.

use super::{chosen, each, only_one, Failure, Status};
use crate::problem::{Problem, TEXTBOOK};
use crate::program::Program;
use crate::terminal::{counted, shown, size, UNSURE};
use crate::verdict::Verdict;
use crate::workspace::{parent, Workspace};
use crate::{cli, samples};
use anstream::{eprintln, println};
use anyhow::{Context, Result};
use std::io::{ErrorKind, Write};
use std::path::Path;

pub fn run(workspace: &Workspace, options: &cli::Bundle) -> Result<Status> {
    let problems = chosen(workspace, &options.problems, options.textbook.then_some(TEXTBOOK))?;
    if let Some(file) = &options.output {
        only_one(&problems, "-o")?;
        workspace.protect(file)?;
    }
    Ok(each(&problems, |problem| {
        let name =
            format!("{}{}.rs", problem.name, if options.textbook { "-textbook" } else { "" });
        let usual = workspace.metadata.target_directory.as_std_path().join("submit").join(name);
        let file = Some(options.output.as_ref().unwrap_or(&usual).as_path())
            .filter(|file| file.as_os_str() != "-");
        let status = Status::of(write(problem, options, file));
        if let Some(file) = file.filter(|file| status != Status::Well && file.is_file()) {
            eprintln!("{} is left as it was, and is stale", shown(file));
        }
        Ok(status)
    }))
}

/// Writes to `file`, or else to standard output.
fn write(problem: &Problem, options: &cli::Bundle, file: Option<&Path>) -> Result<Status> {
    let bundle = problem.bundle(options.textbook)?;
    for warning in bundle.warnings.iter().chain(&problem.workspace.profile_warning()) {
        eprintln!("{UNSURE}warning:{UNSURE:#} {}: {warning}", problem.name);
    }
    let (text, edition) = (bundle.text.clone(), bundle.edition);
    let tested = match options.no_test {
        true => "samples not run".into(),
        false => pass_samples(problem, &Program::bundled(bundle, options.textbook))?,
    };
    let edition =
        if edition == "2021" { String::new() } else { format!(", for edition {edition}") };
    let summary = format!("{}, {tested}{edition}", size(text.len() as u64));
    if let Some(file) = file {
        let written =
            std::fs::create_dir_all(parent(file)).and_then(|()| std::fs::write(file, &text));
        written.with_context(|| format!("cannot write {}", shown(file)))?;
        println!("{}: {summary}", shown(file));
    } else {
        // Not through the colour filter: a string in the code may hold an escape.
        match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                return Err(error).context("cannot print the file")
            }
            _ => eprintln!("{}: {summary}", problem.name),
        }
    }
    Ok(Status::Well)
}

/// Says how many samples `program` passed, or fails with the first that it did not.
fn pass_samples(problem: &Problem, program: &Program) -> Result<String> {
    let mut verdicts = Vec::new();
    for sample in samples::list(problem)? {
        let judged = sample.run(program, problem)?;
        if judged.verdict.failed() {
            return Err(judged.cause().context(Failure(format!(
                "the bundle of {} fails sample {}",
                problem.name, sample.name
            ))));
        }
        verdicts.push(judged.verdict);
    }
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let mut summary = if verdicts.is_empty() {
        "no samples".into()
    } else {
        format!("{} passed", counted(count(Verdict::Right), "sample"))
    };
    for (verdict, label) in
        [(Verdict::Skipped, "skipped"), (Verdict::Unknown, "with no answer to compare")]
    {
        if count(verdict) > 0 {
            summary += &format!(", {} {label}", count(verdict));
        }
    }
    Ok(summary)
}
