//! The `main` of a solver with deep recursion.

use super::{ending::fail, run::run, Input, Output, Result, STACK_MEGABYTES};
use std::thread;

/// Like [`run`], but with a stack of 1 GB. That is enough for a million nested calls of 1 KB.
///
/// Only the part of the stack that is used counts as memory. If the system does not allow 1 GB,
/// it tries 256, 64 and 16 MB.
///
/// ```no_run
/// fn depth(n: u32) -> u32 {
///     if n == 0 { 0 } else { 1 + depth(n - 1) }
/// }
/// boj_core::run_deep(|input, output| Ok(output.print_line(depth(input.number()?))));
/// ```
pub fn run_deep(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()> + Send) {
    // A thread that fails to start would drop `solve`, so each attempt only borrows it.
    let mut solve = Some(solve);
    for megabytes in STACK_MEGABYTES {
        let builder = thread::Builder::new().name("solve".into()).stack_size(megabytes << 20);
        let attempt = thread::scope(|scope| {
            builder.spawn_scoped(scope, || solve.take().map(run)).map(|thread| thread.join())
        });
        match attempt {
            Ok(Ok(_)) => return,
            Ok(Err(panic)) => std::panic::resume_unwind(panic),
            Err(_) => {}
        }
    }
    fail("cannot start a thread with a deep stack");
}
