//! The small process that stands between the toolkit and each program it runs.
//!
//! A child's peak memory counts what its parent held when it started, so the parent must be
//! small. And the two have a process group of their own, so that one signal ends the program
//! with all that it started: when it is done, at a limit, or when the toolkit is interrupted.

use super::Ending;
use crate::commands::Status;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};
use wait4::Wait4;

/// The streams are files, so a program that never reads or never stops writing blocks nobody.
pub const STDIN: &str = "stdin";
pub const STDOUT: &str = "stdout";
pub const STDERR: &str = "stderr";

#[derive(Clone, Deserialize, Serialize)]
pub struct Order {
    pub words: Vec<OsString>,
    pub folder: PathBuf,
    pub seconds: f64,
    pub most_bytes: u64,
    /// Whether to measure memory, which makes the start a little slower.
    pub weigh: bool,
}

#[derive(Deserialize, Serialize)]
pub struct Report {
    pub ending: Ending,
    pub seconds: f64,
    pub memory: Option<u64>,
}

/// Carries out an `Order` and prints a `Report`, both as JSON.
pub fn supervise(order: &str) -> anyhow::Result<Status> {
    let order: Order = serde_json::from_str(order)?;
    #[cfg(unix)]
    rustix::process::setpgid(None, None)?;
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        finish(Err("nobody is waiting".into()), true)
    });
    let (watched, start) = (order.clone(), Instant::now());
    thread::spawn(move || loop {
        thread::sleep(Duration::from_millis(10));
        let seconds = start.elapsed().as_secs_f64();
        if let Some(ending) = overstepped(&watched, seconds) {
            finish(Ok(Report { ending, seconds, memory: None }), true);
        }
    });
    finish(run(&order).map_err(|error| error.to_string()), false)
}

fn run(order: &Order) -> io::Result<Report> {
    let mut command = Command::new(&order.words[0]);
    command.args(&order.words[1..]).stdin(File::open(order.folder.join(STDIN))?);
    command
        .stdout(File::create(order.folder.join(STDOUT))?)
        .stderr(File::create(order.folder.join(STDERR))?);
    #[cfg(unix)]
    prepare(&mut command, order.weigh)?;
    let start = Instant::now();
    let used = command.spawn()?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let ending = overstepped(order, seconds).unwrap_or(match used.status.success() {
        true => Ending::Answered,
        false => Ending::Failed { code: used.status.code(), status: used.status.to_string() },
    });
    Ok(Report {
        ending,
        seconds,
        memory: Some(used.rusage.maxrss).filter(|&bytes| order.weigh && bytes > 0),
    })
}

#[cfg(unix)]
fn prepare(command: &mut Command, weigh: bool) -> io::Result<()> {
    use std::os::unix::process::CommandExt;
    if weigh {
        // With a hook the child is forked, and is charged with few of this process's pages.
        // SAFETY: the hook does nothing.
        unsafe { command.pre_exec(|| Ok(())) };
    }
    // `cargo run` adds its own folders to the library path, and searching them slows every start.
    if let Some(path) = std::env::var_os("LD_LIBRARY_PATH") {
        let toolkit = std::env::current_exe()?;
        let is_cargos = |folder: &PathBuf| {
            folder.starts_with(crate::workspace::parent(&toolkit))
                || folder.iter().any(|step| step == "rustlib" || step == "toolchains")
        };
        let others =
            std::env::join_paths(std::env::split_paths(&path).filter(|folder| !is_cargos(folder)));
        command.env("LD_LIBRARY_PATH", others.unwrap_or(path));
    }
    Ok(())
}

fn overstepped(order: &Order, seconds: f64) -> Option<Ending> {
    let written = |stream: &str| order.folder.join(stream).metadata().map_or(0, |file| file.len());
    if written(STDOUT).max(written(STDERR)) > order.most_bytes {
        return Some(Ending::Flooded(order.most_bytes));
    }
    (seconds > order.seconds).then_some(Ending::TimedOut(order.seconds))
}

/// Prints the report, and ends this process together with all that it started.
fn finish(report: Result<Report, String>, still_running: bool) -> ! {
    // The lock is never released, so only one thread reports.
    let mut stdout = io::stdout().lock();
    let _ = serde_json::to_writer(&mut stdout, &report);
    let _ = stdout.flush();
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
    if cfg!(windows) && still_running {
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &std::process::id().to_string()])
            .output();
    }
    std::process::exit(0)
}
