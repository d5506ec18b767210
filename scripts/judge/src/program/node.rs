//! Runs a JavaScript file, and chooses the flags for `node`.

use super::compilation::{Built, Compilation};
use super::order::Limits;
use crate::scratch::no_room;
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;

/// Windows has no `/dev/stdin`, so this script makes `fs` use standard input for that name.
const DEV_STDIN: &str = "
const fs = require('fs');
const { readFileSync, readFile, openSync, createReadStream } = fs;
const isStdin = file => file === '/dev/stdin';
fs.readFileSync = (file, ...rest) => readFileSync(isStdin(file) ? 0 : file, ...rest);
fs.readFile = (file, ...rest) => readFile(isStdin(file) ? 0 : file, ...rest);
fs.openSync = (file, ...rest) => (isStdin(file) ? 0 : openSync(file, ...rest));
fs.createReadStream = (file, options) =>
    createReadStream(file, !isStdin(file) ? options : { encoding: options?.encoding ?? options, fd: 0 });
";

/// There is nothing to compile. This gives a clear error if Node.js is missing.
pub fn compile(source: &Compilation) -> Result<Built> {
    source.run(Command::new("node").arg("--version"))?;
    Ok((vec!["node".into(), source.file.into()], None))
}

/// `folder` is a place for temporary files.
pub fn flags(limits: Limits, folder: &Path) -> Result<Vec<String>> {
    // By default garbage may fill a share of the machine's memory, which would be "too big".
    // At its own limit Node.js crashes, so that one is a little above ours.
    let (old, young) = (limits.megabytes / 4 * 5 + 16, (limits.megabytes / 16).clamp(1, 16));
    let mut flags =
        vec![format!("--max-old-space-size={old}"), format!("--max-semi-space-size={young}")];
    if cfg!(windows) {
        let script = folder.join("dev-stdin.cjs");
        std::fs::write(&script, DEV_STDIN).with_context(no_room)?;
        // In KB. The real stack of `node.exe` has 8 MB, and Node.js crashes if it is promised more.
        flags.extend(["--stack-size=7000".into(), format!("--require={}", script.display())]);
    } else {
        flags.push("--stack-size=65536".into());
    }
    Ok(flags)
}
