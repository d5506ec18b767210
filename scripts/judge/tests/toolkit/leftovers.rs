//! No process and no temporary folder outlives a run, or the toolkit.

use crate::support::{unruly, Scratch};
use rustix::process::{kill_process, Pid, Signal};
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

/// Whether `condition` comes true within a time that even a busy machine keeps.
fn soon(mut condition: impl FnMut() -> bool) -> bool {
    (0..2000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        condition()
    })
}

/// Whether the process that locks `held` is alive.
fn is_held(scratch: &Scratch) -> bool {
    File::open(scratch.path().join("held")).is_ok_and(|file| file.try_lock().is_err())
}

#[test]
fn what_a_stopped_program_started_is_stopped_too() {
    let scratch = Scratch::problem("time-limit = 0.5");
    scratch.against(&unruly("spawn held")).exits(1).prints("too slow");
    assert!(scratch.path().join("held").exists() && soon(|| !is_held(&scratch)));
}

#[test]
#[cfg(target_os = "linux")]
fn so_is_what_a_finished_program_left() {
    let scratch = Scratch::problem("");
    scratch.against(&unruly("abandon held")).exits(1).prints("wrong");
    assert!(scratch.path().join("held").exists() && soon(|| !is_held(&scratch)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_has_no_terminal_to_be_suspended_by() {
    use rustix::pty::{ioctl_tiocgptpeer, openpt, unlockpt, OpenptFlags};
    use std::os::unix::process::CommandExt;

    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let keyboard = openpt(flags).unwrap();
    unlockpt(&keyboard).unwrap();
    let terminal = ioctl_tiocgptpeer(&keyboard, flags).unwrap();
    let scratch = Scratch::problem("");
    scratch.write("samples/app/1.out", "false");
    let mut test = scratch.command(&["test", "--against", &unruly("terminal")]);
    let take_terminal = move || {
        rustix::process::setsid()?;
        Ok(rustix::process::ioctl_tiocsctty(&terminal)?)
    };
    // SAFETY: the hook only makes two system calls.
    crate::support::run(unsafe { test.pre_exec(take_terminal) }).exits(0);
}

/// Sends `signal` to the toolkit alone, once the lock is held. Returns the temporary files left.
fn interrupt(scratch: &Scratch, command: &mut Command, signal: Signal) -> usize {
    let temporary = tempfile::tempdir().unwrap();
    let child = command.env("TMPDIR", temporary.path()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(soon(|| is_held(scratch)));
    kill_process(Pid::from_child(&child), signal).unwrap();
    let ran = child.wait_with_output().unwrap();
    assert_eq!((ran.status.signal(), &ran.stderr[..]), (Some(signal.as_raw()), &b""[..]));
    assert!(soon(|| !is_held(scratch)));
    fs::read_dir(&temporary).unwrap().count()
}

#[test]
fn a_signal_ends_the_program_and_removes_the_folders() {
    let scratch = Scratch::problem("time-limit = 60");
    let mut test = scratch.command(&["test", "--against", &unruly("spawn held")]);
    assert_eq!(interrupt(&scratch, &mut test, Signal::INT), 0);
    assert_eq!(interrupt(&scratch, &mut test, Signal::TERM), 0);
    assert_eq!(interrupt(&scratch, &mut test, Signal::HUP), 0);
    // Nothing can tidy up after this one, but the program still ends.
    assert_eq!(interrupt(&scratch, &mut test, Signal::KILL), 1);
}

#[test]
fn a_signal_undoes_an_unfinished_change() {
    let scratch = Scratch::with_core("crates/*");
    scratch.judge(&["new", "old"]).exits(0);
    // This Cargo cuts the lockfile off and hangs, once the new files are there.
    let (cargo, hang) = (scratch.path().join("cargo"), unruly("spawn held"));
    let script = format!(
        "#!/bin/sh\n[ -e crates/old/examples ] || exec '{}' \"$@\"\n: >Cargo.lock\n{hang}\n",
        env!("CARGO")
    );
    fs::write(&cargo, script).unwrap();
    fs::set_permissions(&cargo, PermissionsExt::from_mode(0o755)).unwrap();
    scratch.write("held", "");
    let before = scratch.contents();
    let mut new = scratch.command(&["new", "old", "--stress"]);
    assert_eq!(interrupt(&scratch, new.env("CARGO", cargo), Signal::INT), 0);
    assert!(scratch.contents() == before);
}

#[test]
fn a_signal_ends_the_compiler_too() {
    let scratch = Scratch::problem("");
    let (held, rustc) = (scratch.path().join("held"), scratch.path().join("slow-rustc"));
    let hang = unruly(&format!("spawn {held:?}"));
    fs::write(
        &rustc,
        format!("#!/bin/sh\ncase \"$*\" in *Main.rs*) {hang};; esac\nexec rustc \"$@\"\n"),
    )
    .unwrap();
    fs::set_permissions(&rustc, PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(
        interrupt(&scratch, scratch.command(&["test"]).env("RUSTC", rustc), Signal::TERM),
        0
    );
    let sources = scratch.contents().into_keys().filter(|path| path.ends_with("Main.rs"));
    assert_eq!(Vec::from_iter(sources), [] as [std::path::PathBuf; 0]);
}
