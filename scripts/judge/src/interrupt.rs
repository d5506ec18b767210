//! Handles Ctrl-C, SIGTERM and a closed terminal. It kills the child processes, undoes an
//! unfinished change, removes the temporary files, then exits.

use crate::{journal, processes, scratch};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;
use std::{io, thread};

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Catches the signals. A handler may do next to nothing, so it leaves word for a thread.
pub fn watch() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    // By default, a file that passes `ulimit -f` kills the process before it can undo anything.
    // Now the write only fails, as on a full disk. Cargo and the compilers inherit that.
    // SAFETY: this installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN)
    };
    thread::spawn(|| loop {
        thread::sleep(Duration::from_millis(50));
        obey();
    });
    Ok(())
}

/// The signal of a closed terminal, unless `nohup` has asked to ignore it.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    // SAFETY: neither call installs a handler. The second restores what the first replaced.
    let before = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    unsafe { libc::signal(libc::SIGHUP, before) };
    (before != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// Ends this process if a signal has come. It is also called before anything is printed, since
/// a child that the signal killed would be reported as a crash or a compile error.
pub fn obey() {
    static ENDING: Once = Once::new();
    let signal = SIGNAL.load(Ordering::SeqCst) as i32;
    if signal == 0 {
        return;
    }
    ENDING.call_once(|| {
        processes::end_descendants();
        journal::abandon();
        scratch::remove_all();
        // The main thread may have started one more in the meantime.
        processes::end_descendants();
        // A shell's loop stops only for a command that died of the signal.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    });
}
