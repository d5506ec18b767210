//! Finds Python, and checks the syntax of a source file.

use super::compilation::{Built, Compilation};
use anyhow::Result;
use std::ffi::OsString;
use std::process::Command;

pub const PYPY: &str = "pypy3";

/// Checks the source file, and returns the command that runs it.
pub fn compile(source: &Compilation) -> Result<Built> {
    let python = python();
    let mut prefix = OsString::from("pycache_prefix=");
    prefix.push(source.folder);
    let mut check = Command::new(python);
    // With -I, the user's own files cannot replace the modules that the check imports.
    check.args(["-I", "-B", "-X"]).arg(prefix);
    check.args(["-m", "py_compile"]).arg(source.file);
    source.run(&mut check)?;
    Ok((vec![python.into(), "-B".into(), "-Xutf8".into(), source.file.into()], None))
}

/// On Windows, `python` may only open the Microsoft Store, while `py` runs the real one.
fn python() -> &'static str {
    if !cfg!(windows) {
        return "python3";
    }
    ["python", "py"].into_iter().find(|name| works(name)).unwrap_or("python")
}

pub fn works(python: &str) -> bool {
    Command::new(python).args(["-c", "pass"]).output().is_ok_and(|ran| ran.status.success())
}
