//! Prints the answer when the solver ends, whether it returns or calls `process::exit`.
//!
//! `process::exit` drops no variable of a function. But it does drop the thread-local variables
//! of the thread that calls it. So one of those prints the answer when it is dropped.

use super::{fail, report, Buffer, Output};
use crate::Result;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

thread_local! {
    static AT_EXIT: RefCell<Option<Ending>> = const { RefCell::new(None) };
}

struct Ending {
    buffer: Weak<RefCell<Buffer>>,
    review: Rc<dyn Fn(Result<()>) -> Result<()>>,
}

impl Drop for Ending {
    fn drop(&mut self) {
        // After a return or a panic, the buffer is gone. After a failed write, it is borrowed.
        let Some(buffer) = self.buffer.upgrade() else { return };
        let Ok(mut buffer) = buffer.try_borrow_mut() else { return };
        if let Err(error) = (self.review)(Ok(())).and_then(|()| buffer.send_to_stdout()) {
            // The solver has already chosen the exit status.
            report(error);
        }
    }
}

/// Lets `solve` fill an output, and then prints it. `review` may turn success into an error.
pub fn print_answer(
    solve: impl FnOnce(&mut Output) -> Result<()>,
    review: impl Fn(Result<()>) -> Result<()> + 'static,
) {
    let (mut output, review) = (Output::default(), Rc::new(review));
    let ending = Ending { buffer: Rc::downgrade(&output.buffer), review: review.clone() };
    AT_EXIT.with(|at_exit| at_exit.replace(Some(ending)));

    let outcome = solve(&mut output);
    let mut buffer = output.buffer.take();
    drop(output);
    if let Err(error) = review(outcome).and_then(|()| buffer.send_to_stdout()) {
        fail(error);
    }
}

/// Whether `output` is the one that `print_answer` has made.
pub fn will_print(output: &Output) -> bool {
    let is_its = |ending: &Ending| ending.buffer.as_ptr() == Rc::as_ptr(&output.buffer);
    AT_EXIT.with(|at_exit| at_exit.borrow().as_ref().is_some_and(is_its))
}
