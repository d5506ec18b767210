//! Prints the answer when the solver calls `process::exit`.
//!
//! `process::exit` drops no variable of a function. But it does drop the thread-local variables
//! of the thread that calls it. So one of those prints the answer when it is dropped.

use super::run::{finish, Record};
use super::Output;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

thread_local!(static ENDING: Cell<Option<Ending>> = const { Cell::new(None) });

struct Ending {
    record: Rc<Record>,
    /// The buffer of the output. After a panic it is gone, and nothing is printed.
    answer: Weak<RefCell<Vec<u8>>>,
}

impl Drop for Ending {
    fn drop(&mut self) {
        if let Some(answer) = self.answer.upgrade() {
            // The solver has already chosen the exit status.
            finish(&self.record, &answer.take());
        }
    }
}

/// Arranges to print `output`, or the error in `record`, if this thread ends the process.
pub fn print_at_exit(record: &Rc<Record>, output: &Output) {
    let ending = Ending { record: record.clone(), answer: Rc::downgrade(&output.buffer) };
    ENDING.with(|slot| slot.set(Some(ending)));
    #[cfg(all(unix, any(target_feature = "crt-static", target_env = "musl")))]
    {
        // These C libraries drop no thread-local variable in `exit`. But they do call a function
        // that was given to `atexit`. Other builds must not see this `extern` block, because
        // edition 2024 refuses it, and Rust 1.70 refuses the newer form.
        extern "C" {
            fn atexit(handler: extern "C" fn()) -> i32;
        }
        extern "C" fn drop_ending() {
            let _ = ENDING.try_with(Cell::take);
        }
        // SAFETY: this is the signature of C's `atexit`, and the handler lives until the end.
        unsafe { atexit(drop_ending) };
    }
}

/// Whether `output` is the one that `print_at_exit` was given.
pub fn will_print(output: &Output) -> bool {
    ENDING.with(|slot| {
        let ending = slot.take();
        let is_its =
            ending.as_ref().is_some_and(|it| it.answer.as_ptr() == Rc::as_ptr(&output.buffer));
        slot.set(ending);
        is_its
    })
}
