//! The supervisor: a small process that starts one program, for each of its runs.
//!
//! It exists for two reasons. A child's peak memory includes what its parent used when the child
//! started, so the parent must be small. And every descendant of the supervisor belongs to the
//! program, so all of them can be measured and killed.

use super::order::{Ending, Order, Purpose, Reply, Report, STDERR, STDIN, STDOUT};
use super::watch::{overstepped, Usage, Watch, PAUSE};
use crate::processes::{adopt_orphans, end_descendants};
use anyhow::Result;
use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Instant, SystemTime};
use wait4::Wait4;

/// Answers each `Order` on standard input with a `Reply`.
pub fn supervise() -> Result<()> {
    // With no terminal, a program that reads /dev/tty gets an error, and is not suspended.
    #[cfg(unix)]
    rustix::process::setsid()?;
    adopt_orphans();
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
        // The toolkit is done, or dead. A program may be running, or about to.
        drop(sender);
        loop {
            thread::sleep(PAUSE);
            end_descendants();
        }
    });
    for line in orders {
        let reply = match carry_out(&serde_json::from_str(&line)?) {
            Ok(report) => Reply::Ran(report),
            Err(error) => Reply::CannotStart { cause: error.to_string() },
        };
        if writeln!(io::stdout(), "{}", serde_json::to_string(&reply)?).is_err() {
            break;
        }
    }
    Ok(())
}

fn carry_out(order: &Order) -> io::Result<Report> {
    let input = open_input(order)?;
    let mut command = Command::new(&order.words[0]);
    command.args(&order.words[1..]).stdin(input.try_clone()?);
    command.stdout(File::create(order.folder.join(STDOUT))?);
    command.stderr(File::create(order.folder.join(STDERR))?);
    prepare(&mut command, order);

    thread::scope(|scope| {
        let (running, ended) = mpsc::channel();
        let guard = scope.spawn(|| guard(order, ended));
        let start = Instant::now();
        let mut child = command.spawn()?;
        let used = child.wait4()?;
        let wall_seconds = start.elapsed().as_secs_f64();
        drop(running);
        let (stopped, seen) = guard.join().expect("the guard does not panic");
        end_leftovers(&child);

        // The system's own account is exact, but leaves out what the program did not wait for.
        let waited_for = (used.rusage.utime + used.rusage.stime).as_secs_f64();
        let processor_seconds = waited_for.max(seen.processor_seconds);
        let peak_bytes = match order.purpose {
            Purpose::Verdict => used.rusage.maxrss.max(seen.peak_bytes),
            Purpose::Service | Purpose::Timing => 0,
        };
        let usage = Usage { wall_seconds, processor_seconds, peak_bytes };
        let ending = match stopped.or_else(|| overstepped(order, usage)) {
            Some(ending) => ending,
            None if used.status.success() => Ending::Answered,
            None => Ending::Failed { code: used.status.code(), status: used.status.to_string() },
        };
        let is_timed = order.purpose == Purpose::Timing;
        let seconds = if is_timed { wall_seconds } else { usage.judged_seconds() };
        let memory = (peak_bytes > 0).then(|| peak_bytes.saturating_sub(order.free_bytes));
        Ok(Report { ending, seconds, memory, ignored_input: is_unread(&input)? })
    })
}

/// Watches the program until it has `ended`, and stops it at a limit.
fn guard(order: &Order, ended: Receiver<()>) -> (Option<Ending>, Usage) {
    let mut watch = Watch::new(order);
    let mut stopped = None;
    while ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
        stopped = stopped.or_else(|| watch.look());
        if stopped.is_some() {
            end_descendants();
        }
    }
    (stopped, watch.usage)
}

/// Opens a program's input, dated as never read.
fn open_input(order: &Order) -> io::Result<File> {
    let input = File::open(order.folder.join(STDIN))?;
    let _ = input.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
    Ok(input)
}

/// Reading moves the position, which the program shares with us. Mapping the file, or opening
/// /dev/stdin anew, only changes its date.
fn is_unread(mut input: &File) -> io::Result<bool> {
    let metadata = input.metadata()?;
    let is_redated = cfg!(unix) && metadata.accessed()? != SystemTime::UNIX_EPOCH;
    Ok(metadata.len() > 0 && input.stream_position()? == 0 && !is_redated)
}

#[cfg(unix)]
fn prepare(command: &mut Command, order: &Order) {
    use rustix::process::{getrlimit, setrlimit, Resource};
    use std::os::unix::process::CommandExt;
    /// Every thread of a C program is given as much, and the system may refuse to promise more.
    const MOST_STACK_MEGABYTES: u64 = 4096;

    // Where orphans are not adopted, a group is the only hold on them.
    if !cfg!(target_os = "linux") {
        command.process_group(0);
    }
    if order.purpose == Purpose::Verdict {
        // With a hook the child is forked, and is charged with few of this process's pages.
        // SAFETY: the hook does nothing.
        unsafe { command.pre_exec(|| Ok(())) };
    }
    // The child inherits this. `None` stands for no limit.
    let mut stack = getrlimit(Resource::Stack);
    let wanted = order.limits.stack_megabytes.min(MOST_STACK_MEGABYTES) << 20;
    let allowed = wanted.min(stack.maximum.unwrap_or(u64::MAX));
    stack.current = stack.current.map(|current| current.max(allowed));
    let _ = setrlimit(Resource::Stack, stack);
}

/// Ends what a program that is over has left running.
#[cfg(unix)]
fn end_leftovers(program: &Child) {
    use rustix::process::{kill_process_group, wait, Pid, Signal, WaitOptions};
    let _ = kill_process_group(Pid::from_child(program), Signal::KILL);
    // On Linux the rest have become our children. With no child, waiting is an error.
    if wait(WaitOptions::NOHANG).is_ok() {
        end_descendants();
        while let Ok(Some(_)) = wait(WaitOptions::NOHANG) {}
    }
}

/// On Windows the linker sets the size of the stack.
#[cfg(not(unix))]
fn prepare(_: &mut Command, _: &Order) {}

/// On Windows an orphan is nobody's descendant.
#[cfg(not(unix))]
fn end_leftovers(_: &Child) {}
