//! Gives a local run a large stack.
//!
//! A judge lets the stack take all of the memory, but the main thread of a program gets only 8 MB,
//! or 1 MB on Windows. The solver need not be `Send`, so it cannot move to a new thread. So the main
//! thread itself moves to a new stack. That works the same way in a debugger.

#[cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod overflow;

/// Runs `job` on a large stack. A thread that the program has started keeps the size that the
/// program chose, as it does on a judge.
#[cfg(any(target_arch = "x86_64", all(unix, target_arch = "aarch64")))]
pub fn with_large_stack(job: impl FnOnce()) {
    use corosensei::stack::DefaultStack;

    if std::thread::current().name() != Some("main") {
        return job();
    }
    let mut sizes = crate::STACK_MEGABYTES.into_iter();
    let Some(stack) = sizes.find_map(|megabytes| DefaultStack::new(megabytes << 20).ok()) else {
        return job();
    };
    #[cfg(unix)]
    overflow::report_overflow_of(&stack);
    corosensei::on_stack(stack, job);
}

/// On other processors, `job` keeps the stack that it has.
#[cfg(not(any(target_arch = "x86_64", all(unix, target_arch = "aarch64"))))]
pub fn with_large_stack(job: impl FnOnce()) {
    job();
}
