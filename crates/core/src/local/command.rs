//! Parses a solver's command line, and reads the input that it names.

use crate::Result;
use lexopt::Arg::{Long, Short, Value};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

const MOST_MEGABYTES: u64 = 256;
const END_OF_FILE: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

pub enum Request {
    Print(String),
    Solve(Vec<u8>),
}

pub fn request() -> Result<Request> {
    let mut parser = lexopt::Parser::from_env();
    let name = Path::new(parser.bin_name().unwrap_or("solver")).file_stem();
    let name = name.unwrap_or_default().to_string_lossy().into_owned();
    let mut file = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Print(help(&name))),
            Short('V') | Long("version") => {
                return Ok(Request::Print(format!("{name} {}\n", env!("CARGO_PKG_VERSION"))));
            }
            Value(path) if file.is_none() => file = Some(path),
            other => {
                let problem = other.unexpected().to_string().replace(char::is_control, " ");
                return Err(format!("{problem}: expected one file, --help or --version").into());
            }
        }
    }
    fetch(file.filter(|path| path != "-")).map(Request::Solve)
}

fn help(name: &str) -> String {
    format!(
        "Usage: {name} [FILE]

Reads the problem's input from FILE, or from standard input when FILE is - or
left out, and prints the answer. Bad input gets one line on standard error and
exit status 2.

Options:
  -h, --help     Print this help
  -V, --version  Print the version
"
    )
}

fn fetch(file: Option<OsString>) -> Result<Vec<u8>> {
    let Some(path) = file else {
        if io::stdin().is_terminal() {
            let _ = writeln!(
                io::stderr(),
                "Type or paste the input, then press {END_OF_FILE} on an empty line."
            );
        }
        return read_all(io::stdin().lock())
            .map_err(|error| format!("cannot read the input: {error}").into());
    };
    let bytes = File::open(&path).and_then(read_all);
    bytes.map_err(|error| format!("cannot read {path:?}: {error}").into())
}

fn read_all(source: impl Read) -> io::Result<Vec<u8>> {
    let most = MOST_MEGABYTES << 20;
    // Start with 2 MB. Memory that is never touched costs nothing, but growing a `Vec` does.
    let mut bytes = Vec::with_capacity(2 << 20);
    if source.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        let message = format!("expected at most {MOST_MEGABYTES} MB, found more");
        return Err(io::Error::other(message));
    }
    Ok(bytes)
}
