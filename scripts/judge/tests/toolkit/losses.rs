//! No file of the person's is lost, wherever `-o` leads and whatever the disk does.

use crate::support::{run, unruly, Ran, Scratch};
use std::fs::{self, File};
use std::os::unix::fs::{symlink, FileTypeExt, PermissionsExt};
use std::process::Command;

/// `judge ARGUMENTS`, under a limit on the size of files that stands for a full disk.
fn without_room(scratch: &Scratch, arguments: &str) -> Ran {
    let script = format!("ulimit -f 4; exec \"$0\" {arguments}");
    let mut limited = Command::new("sh");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_judge")]).current_dir(scratch.path());
    run(limited.env_remove("CARGO_TARGET_DIR"))
}

#[test]
fn what_the_workspace_is_made_of_is_refused_by_any_path() {
    let scratch =
        Scratch::with_main("#[path = \"../lib/far.rs\"] mod far;\nfn main() { far::run() }");
    let at = |path: &str| scratch.path().join(path);
    scratch.append("Cargo.toml", "[package.metadata.judge]\nchecker = \"python3 check.py\"\n");
    scratch.write("lib/far.rs", "pub fn run() {}");
    for file in ["data/1.in", ".cargo/config.toml", "check.py", "samples/other/1.in"] {
        scratch.write(file, "# mine");
    }
    symlink("../data", at("samples/app")).unwrap();
    symlink("src/main.rs", at("link.rs")).unwrap();
    symlink("circle/inside", at("circle")).unwrap();
    scratch.judge(&["bundle", "--no-test"]).exits(0);
    fs::remove_file(at("target/submit/app.rs")).unwrap();
    symlink("../../lib/far.rs", at("target/submit/app.rs")).unwrap();

    let sources = || {
        let mut contents = scratch.contents();
        contents.retain(|path, _| !path.starts_with(at("target")));
        contents
    };
    let before = sources();
    for file in [
        "lib/far.rs",
        "data/1.in",
        "samples/app/1.in",
        "link.rs",
        "missing/../link.rs",
        "Cargo.lock",
        ".cargo/config.toml",
        ".cargo/config",
        "check.py",
    ] {
        scratch.judge(&["bundle", "--no-test", "-o", file]).exits(2).says("is not overwritten");
    }
    scratch.judge(&["bundle", "--no-test"]).exits(2).says("is not overwritten");
    scratch.judge(&["bundle", "--no-test", "-o", "circle"]).exits(2).says("form a loop");
    assert!(sources() == before);
}

#[test]
fn any_other_file_is_replaced_whole_or_not_at_all() {
    let main = format!("// {}\nfn main() {{}}\n", "long ".repeat(1000));
    let scratch = Scratch::with_main(&main);
    let at = |path: &str| scratch.path().join(path);

    scratch.write("old.rs", "old");
    fs::set_permissions(at("old.rs"), PermissionsExt::from_mode(0o640)).unwrap();
    fs::hard_link(at("old.rs"), at("twin.rs")).unwrap();
    symlink("old.rs", at("link.rs")).unwrap();
    scratch.judge(&["bundle", "-o", "link.rs"]).exits(0);
    assert!(at("link.rs").is_symlink() && scratch.read("old.rs").contains("fn main"));
    assert_eq!(at("old.rs").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(scratch.read("twin.rs"), "old");

    // The compiled bundle is in the cache.
    let count_files = || fs::read_dir(scratch.path()).unwrap().count();
    let before = count_files();
    let ran = without_room(&scratch, "bundle -o twin.rs");
    ran.exits(2).says("cannot write twin.rs").says("is left as it was");
    assert_eq!((&*scratch.read("twin.rs"), count_files()), ("old", before));

    run(Command::new("mkfifo").arg(at("pipe"))).exits(0);
    let pipe = at("pipe");
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    scratch.judge(&["bundle", "-o", "pipe"]).exits(0);
    assert!(at("pipe").metadata().unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), scratch.read("old.rs"));
}

#[test]
fn a_change_that_does_not_fit_leaves_no_trace() {
    let scratch = Scratch::with_core("crates/*");
    scratch.write("folder/1.in", "1");
    let before = scratch.contents();
    for command in ["new sum", "new sum --from folder"] {
        without_room(&scratch, command).exits(2).says("Cargo.lock");
        assert!(scratch.contents() == before);
    }
}

#[test]
fn a_fault_of_the_machine_is_an_error_and_no_verdict() {
    let scratch = Scratch::problem("");
    let mut test = scratch.command(&["test", "--against", &unruly("say 1 2")]);
    if let Ok(full) = File::options().write(true).open("/dev/full") {
        let ran = test.stdout(full).output().unwrap();
        assert_eq!(ran.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write to standard output"));
    }
    let nowhere = scratch.path().join("nowhere");
    run(test.env("TMPDIR", nowhere)).exits(2).says("cannot write in the temporary folder");

    scratch.write("mine.rs", "fn main() {}");
    let ran = without_room(&scratch, "test --against mine.rs");
    ran.exits(2).says("rustc cannot work on this machine");
    without_room(&scratch, "test").exits(2).says("rustc cannot work on this machine");

    // The linker fails here too, but it works for a trivial program.
    let missing = "extern \"C\" { fn nowhere(); }\nfn main() { unsafe { nowhere() } }";
    scratch.write("src/main.rs", missing);
    scratch.judge(&["test"]).exits(1).says("nowhere").omits("cannot work");
}
