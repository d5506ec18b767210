//! Says when the large stack overflows.
//!
//! On Unix, Rust reports an overflow only for the stacks that it has made. For any other stack, a
//! person would see just "Segmentation fault". This handler prints the usual words instead.

use corosensei::stack::Stack;
use libc::{c_int, c_void, sigaction, siginfo_t};
use std::ops::Range;
use std::sync::OnceLock;
use std::{mem, ptr};

const MESSAGE: &str = "thread 'main' has overflowed its stack\n";
/// An overflow causes the first of these on Linux, and may cause the second on macOS.
const SIGNALS: [c_int; 2] = [libc::SIGSEGV, libc::SIGBUS];

struct Watch {
    /// The stack, with the guard page at its end, which no code may touch.
    addresses: Range<usize>,
    /// Rust's own handlers for the `SIGNALS`.
    old_actions: [sigaction; 2],
}

static WATCH: OnceLock<Watch> = OnceLock::new();

pub fn report_overflow_of(stack: &impl Stack) {
    WATCH.get_or_init(|| Watch {
        addresses: stack.limit().get()..stack.base().get(),
        old_actions: SIGNALS.map(install_handler),
    });
}

/// Returns the action that the handler replaces.
fn install_handler(signal: c_int) -> sigaction {
    // SAFETY: a `sigaction` of zeros is valid. It has no flags, and blocks no signal.
    let [mut action, mut old_action]: [sigaction; 2] = unsafe { mem::zeroed() };
    action.sa_sigaction = on_fault as *const () as usize;
    // The handler runs on the spare stack that Rust gives each thread for signals.
    action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
    // SAFETY: `on_fault` has the signature that `SA_SIGINFO` asks for.
    unsafe { sigaction(signal, &action, &mut old_action) };
    old_action
}

extern "C" fn on_fault(_signal: c_int, details: *mut siginfo_t, _context: *mut c_void) {
    let Some(watch) = WATCH.get() else { return };
    // SAFETY: the system passes valid details, and those of a fault have an address.
    let address = unsafe { (*details).si_addr() } as usize;
    if watch.addresses.contains(&address) {
        // SAFETY: the pointer and the length are those of `MESSAGE`. A handler may call `write`.
        unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
        std::process::abort();
    }
    // The fault is somewhere else. It happens again after this returns, and Rust then handles it.
    for (signal, old_action) in SIGNALS.into_iter().zip(&watch.old_actions) {
        // SAFETY: the system gave us this action. A handler may call `sigaction`.
        unsafe { sigaction(signal, old_action, ptr::null_mut()) };
    }
}
