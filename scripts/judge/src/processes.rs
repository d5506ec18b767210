//! Finds, measures and kills the descendants of this process, in any process group.

use itertools::Itertools;
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// A process that is not ours to kill must not keep us waiting for ever.
const MOST_KILLING_ROUNDS: usize = 200;

#[derive(Default)]
pub struct Descendants {
    system: System,
    found: Vec<Pid>,
}

impl Descendants {
    /// Looks for them among all of the machine's processes, which takes milliseconds.
    pub fn find(&mut self) {
        let ancestry = ProcessRefreshKind::nothing().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, ancestry);
        let mut children =
            self.system.processes().values().into_group_map_by(|process| process.parent());
        let mut parents = Vec::from_iter(self.system.process(Pid::from_u32(std::process::id())));
        self.found.clear();
        while let Some(parent) = parents.pop() {
            for child in children.remove(&Some(parent.pid())).unwrap_or_default() {
                // On Windows an orphan keeps its parent's number, which may be in use again.
                if !cfg!(windows) || child.start_time() >= parent.start_time() {
                    self.found.push(child.pid());
                    parents.push(child);
                }
            }
        }
    }

    /// The seconds of processor time, and the bytes of resident memory, of those last found.
    pub fn measure(&mut self) -> (f64, u64) {
        // This is read first, so that a child which ends in between is not counted twice.
        let finished: u64 = self.found.iter().filter_map(|&pid| time_of_children(pid)).sum();
        let usage = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&self.found), true, usage);
        let milliseconds: u64 = self.each().map(Process::accumulated_cpu_time).sum();
        ((finished + milliseconds) as f64 / 1000.0, self.each().map(Process::memory).sum())
    }

    fn each(&self) -> impl Iterator<Item = &Process> {
        self.found.iter().filter_map(|&pid| self.system.process(pid))
    }
}

/// The milliseconds of processor time of the finished children that `pid` has waited for.
/// Only Linux has this file: see `cutime` and `cstime` in `man proc_pid_stat`.
fn time_of_children(pid: Pid) -> Option<u64> {
    const MILLISECONDS_PER_TICK: u64 = 10;
    let stat = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    // They are fields 16 and 17. Field 2 is the name, in brackets, and may contain spaces.
    let from_field_3 = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let ticks = from_field_3.split_whitespace().skip(16 - 3).take(2).flat_map(str::parse::<u64>);
    Some(ticks.sum::<u64>() * MILLISECONDS_PER_TICK)
}

/// From now on a descendant whose parent ends stays a descendant. Only Linux can do that.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills them all, again and again, since one may start another just before it dies.
pub fn end_descendants() {
    adopt_orphans();
    let mut descendants = Descendants::default();
    for _ in 0..MOST_KILLING_ROUNDS {
        descendants.find();
        for process in descendants.each() {
            process.kill();
        }
        if descendants.each().all(|process| process.status() == ProcessStatus::Zombie) {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The machine's memory, in MB.
pub fn machine_megabytes() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    system.total_memory() >> 20
}
