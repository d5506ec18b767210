//! Measures a running program and its child processes, and compares that with the limits.

use super::order::{Ending, Order, Purpose, MOST_STDERR_GIGABYTES, STDERR, STDOUT};
use crate::processes::Descendants;
use std::time::{Duration, Instant};

/// The time between two looks.
pub const PAUSE: Duration = Duration::from_millis(25);
/// Finding processes costs far more than measuring those found, so it is done less often.
const LOOKS_PER_SEARCH: usize = 8;
/// A program that uses no processor has this many times the time limit.
const IDLE_FACTOR: f64 = 3.0;
/// It is idle when it has taken `IDLE_SECONDS` and still not worked for `WORK_SECONDS` more.
/// One that only waits its turn on a busy machine gets more than that.
const IDLE_SECONDS: f64 = 0.5;
const WORK_SECONDS: f64 = 0.015;

/// What a run has used so far.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub wall_seconds: f64,
    pub processor_seconds: f64,
    pub peak_bytes: u64,
}

impl Usage {
    /// Wall time alone would count a busy machine's other work, and processor time alone would
    /// count every thread.
    pub fn judged_seconds(self) -> f64 {
        self.wall_seconds.min(self.processor_seconds)
    }
}

pub struct Watch<'a> {
    order: &'a Order,
    start: Instant,
    /// Made at the first look, which most runs do not last until.
    descendants: Option<Descendants>,
    looks: usize,
    pub usage: Usage,
    /// The usage when it was last seen to work.
    last_busy: Usage,
}

impl Watch<'_> {
    pub fn new(order: &Order) -> Watch<'_> {
        let (descendants, usage, last_busy) = Default::default();
        Watch { order, start: Instant::now(), descendants, looks: 0, usage, last_busy }
    }

    /// Measures the program, and tells why it must be stopped, if it must.
    pub fn look(&mut self) -> Option<Ending> {
        let seconds = self.order.limits.seconds;
        self.usage.wall_seconds = self.start.elapsed().as_secs_f64();
        if self.order.purpose != Purpose::Timing || self.usage.wall_seconds > seconds {
            self.measure();
        }
        let is_idle = self.usage.wall_seconds - self.last_busy.wall_seconds > IDLE_SECONDS;
        if is_idle && self.usage.wall_seconds > IDLE_FACTOR * seconds {
            return Some(Ending::Idled { seconds });
        }
        overstepped(self.order, self.usage)
    }

    fn measure(&mut self) {
        let descendants = self.descendants.get_or_insert_default();
        if self.looks.is_multiple_of(LOOKS_PER_SEARCH) {
            descendants.find();
        }
        self.looks += 1;
        let (seconds, bytes) = descendants.measure();
        // The sum can fall when a process ends. A program whose children all end uncounted then
        // looks idle, and is stopped for that.
        self.usage.processor_seconds = self.usage.processor_seconds.max(seconds);
        self.usage.peak_bytes = self.usage.peak_bytes.max(bytes);
        if seconds - self.last_busy.processor_seconds > WORK_SECONDS {
            self.last_busy = self.usage;
        }
    }
}

/// The limit that `usage` is over, if any.
pub fn overstepped(order: &Order, usage: Usage) -> Option<Ending> {
    let limits = order.limits;
    let written = |stream: &str| order.folder.join(stream).metadata().map_or(0, |file| file.len());
    if written(STDOUT) > limits.output_bytes {
        Some(Ending::Flooded { bytes: limits.output_bytes })
    } else if written(STDERR) > MOST_STDERR_GIGABYTES << 30 {
        Some(Ending::FloodedStderr)
    } else if usage.peak_bytes > (limits.megabytes << 20) + order.free_bytes {
        Some(Ending::Outgrew { megabytes: limits.megabytes })
    } else if usage.judged_seconds() > limits.seconds {
        Some(Ending::TimedOut { seconds: limits.seconds })
    } else {
        None
    }
}
