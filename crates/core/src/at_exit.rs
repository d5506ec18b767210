//! Prints the answer when the solver calls `process::exit`.
//!
//! `process::exit` drops no variable of a function. But it does drop the thread-local variables
//! of the thread that calls it. So one of those prints the answer when it is dropped.
//!
//! Another thread cannot print the answer, because the solver may be changing it at that moment.
//! It can only read a flag, which says whether a part of the answer would be lost. If so, the
//! program fails, and says why. This needs a handler that runs on any thread, which only Unix has.

use super::ending::{report, Record};
use super::Output;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicBool, Ordering};

/// Whether the output of the solver holds bytes that it has not sent.
static HAS_UNSENT: AtomicBool = AtomicBool::new(false);

thread_local!(static ENDING: Cell<Option<Ending>> = const { Cell::new(None) });

struct Ending {
    record: Rc<Record>,
    /// The buffer of the output. After a panic it is gone, and nothing is printed.
    answer: Weak<RefCell<Vec<u8>>>,
}

impl Drop for Ending {
    fn drop(&mut self) {
        HAS_UNSENT.store(false, Ordering::Relaxed);
        let Some(answer) = self.answer.upgrade() else { return };
        if let Err(error) = self.record.finish(&answer.take()) {
            // The solver has already chosen the exit status.
            report(error);
        }
    }
}

/// Arranges to print `output`, or the error in `record`, if this thread ends the process.
pub fn print_at_exit(record: &Rc<Record>, output: &mut Output) {
    let ending = Ending { record: record.clone(), answer: Rc::downgrade(&output.buffer) };
    ENDING.with(|slot| slot.set(Some(ending)));
    output.has_unsent = Some(&HAS_UNSENT);
    #[cfg(unix)]
    handler::install();
}

#[cfg(unix)]
mod handler {
    use super::{report, Cell, Ordering, ENDING, HAS_UNSENT};

    // In a file of edition 2024, the bundler writes `unsafe` before this block.
    extern "C" {
        fn atexit(handler: extern "C" fn()) -> i32;
        fn _exit(status: i32) -> !;
    }

    pub fn install() {
        // SAFETY: this is the signature of C's `atexit`, and the handler lives until the end.
        unsafe { atexit(on_exit) };
    }

    /// Runs on the thread that ends the process.
    extern "C" fn on_exit() {
        // Some C libraries, such as musl, have not dropped the thread-local variables.
        let _ = ENDING.try_with(Cell::take);
        if HAS_UNSENT.load(Ordering::Relaxed) {
            report("the answer is lost: call `process::exit` only on the thread of the solver");
            // SAFETY: this is the signature of `_exit`. Unlike `exit`, a handler may call it.
            unsafe { _exit(2) };
        }
    }
}
