//! Chooses the flags for `node`.

use crate::scratch::no_room;
use anyhow::{Context, Result};
use std::path::Path;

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

/// `folder` is a place for temporary files.
pub fn flags(folder: &Path) -> Result<Vec<String>> {
    if !cfg!(windows) {
        return Ok(vec!["--stack-size=65536".into()]);
    }
    let script = folder.join("dev-stdin.cjs");
    std::fs::write(&script, DEV_STDIN).with_context(no_room)?;
    // In KB. The real stack of `node.exe` has 8 MB, and Node.js crashes if it is promised more.
    Ok(vec!["--stack-size=7000".into(), format!("--require={}", script.display())])
}
