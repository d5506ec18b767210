//! Reads requests in parallel, and creates their problems one at a time.

use super::http::{self, Refusal};
use super::task::Task;
use crate::cli;
use crate::problem::{catalogue, creation, import, Problem};
use crate::status::Status;
use crate::terminal::{counted, note, say, shown, warn};
use crate::workspace::Workspace;
use anyhow::{ensure, Context, Result};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{fs, thread};

/// How many requests are read at once. A browser may open a connection and leave it idle.
const READERS: usize = 8;

pub fn run(workspace: &Workspace, options: &cli::Listen) -> Result<Status> {
    creation::library(workspace)?;
    let (port, root) = (options.port, options.from.as_deref());
    if let Some(root) = root {
        let is_copy = import::folder_in(root, "").is_some();
        ensure!(is_copy, "{} is not a copy of testcase-ac: it has no testcase/boj", shown(root));
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on port {port} (--port chooses another, which you must also add in the extension)")
    })?;
    let address = listener.local_addr()?;
    note(format!(
        "listening on {address}: click the + button of Competitive Companion. Press Ctrl-C to stop"
    ));
    let workspace = Mutex::new(workspace);
    thread::scope(|scope| {
        for _ in 0..READERS {
            scope.spawn(|| {
                for stream in listener.incoming().flatten() {
                    serve(&stream, &workspace, root);
                }
            });
        }
    });
    Ok(Status::Well)
}

fn serve(stream: &TcpStream, workspace: &Mutex<&Workspace>, root: Option<&Path>) {
    if http::is_silent(stream) {
        return;
    }
    let task = http::read_json_post(stream).and_then(|body| {
        Task::parse(&body).map_err(|error| Refusal::new(http::BAD_REQUEST, format!("{error:#}")))
    });
    match task {
        Ok(task) => {
            let outcome =
                take(&workspace.lock().unwrap_or_else(PoisonError::into_inner), &task, root);
            match Status::of(outcome.with_context(|| format!("cannot create {}", task.title()))) {
                Status::Well => http::reply(stream, "200 OK", "taken"),
                _ => http::reply(stream, "500 Internal Server Error", "see the terminal"),
            }
        }
        Err(Refusal { status, reason }) => {
            note(format!("refused a request: {reason}"));
            http::reply(stream, status, &reason);
        }
    }
}

fn take(workspace: &Workspace, task: &Task, root: Option<&Path>) -> Result<Status> {
    let workspace = workspace.reopen()?;
    let problems = catalogue::all(&workspace);
    let mut name = task.short_name();
    for number in 2.. {
        let has_name = |problem: &&Problem| {
            problem.target.name == name || catalogue::has_alias(problem, &name)
        };
        let Some(namesake) = problems.iter().find(has_name) else { break };
        let source = fs::read_to_string(&namesake.target.src_path)?;
        // The title of an import is testcase.ac's, and need not be the statement's.
        if namesake.is_imported() && task.has_address_of(&source) || !task.differs_from(&source) {
            return add_samples(namesake, task);
        }
        name = format!("{}-{number}", task.short_name());
    }

    let draft = task.draft();
    let samples = counted(draft.samples.len(), "sample");
    let (seconds, megabytes) = draft.limits.or_default();
    let facts = format!("{samples}, {seconds} s, {megabytes} MB");
    let files = creation::create(&workspace, &name, draft)?;
    say(format!("{name}: {} ({facts}) is in {}", task.title(), shown(&files[0])))?;
    let imported = root.map(|root| add_data(&workspace, &name, task, root)).unwrap_or_default();
    for caveat in task.caveats().into_iter().chain(imported) {
        warn(format!("{name} {caveat}"));
    }
    Ok(Status::Well)
}

/// An imported problem often lacks the statement's samples. Any other is not changed.
fn add_samples(problem: &Problem, task: &Task) -> Result<Status> {
    let mut files = Vec::new();
    if problem.is_imported() {
        files = import::add_samples(problem, task.draft().samples)?;
    }
    let change = match files.len() {
        0 => "is left as it is".into(),
        count => format!("gets the statement's samples, in {}", counted(count, "new file")),
    };
    say(format!("{}: {} is already there, and {change}", problem.name, task.title()))?;
    Ok(Status::Well)
}

/// Adds to the new problem `name` what the copy of testcase-ac has for it. Returns the caveats.
fn add_data(workspace: &Workspace, name: &str, task: &Task, root: &Path) -> Vec<String> {
    // Only a Baekjoon problem has a plain number for its name.
    let folder = import::folder_in(root, &task.short_name()).filter(|folder| folder.is_dir());
    let Some(folder) = folder else {
        return vec![format!("is not in {}, so it has only its samples", shown(root))];
    };
    match workspace.reopen().and_then(|it| import::complete(&catalogue::one(&it, name)?, &folder)) {
        Ok(imported) => {
            note(format!("{name}: added the programs in {}", shown(&folder)));
            imported.caveats
        }
        Err(error) => vec![format!("has only its samples: {error:#}")],
    }
}
