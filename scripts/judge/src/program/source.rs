//! Compiles one source file as the judge does.

use super::runner::no_room;
use crate::files;
use crate::status::Failure;
use crate::terminal::{clipped, lines};
use crate::toolchain::{rustc, EXECUTABLE};
use anyhow::{anyhow, bail, Context, Result};
use itertools::Itertools;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

const ENDINGS: [&str; 6] = ["c", "cpp", "cc", "java", "py", "rs"];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// Whatever a Java file is called here, the judge calls it this.
const JAVA_FILE: &str = "Main.java";
/// A compiler that says one of these has found no fault in the code.
const MACHINE_FAULTS: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "signal terminated program",
    "ld terminated with signal",
    "cannot execute '",
    "linker `cc` not found",
];
const LINES_SHOWN: usize = 40;

pub fn is_source(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    ENDINGS.iter().any(|known| ending == *known) && file.is_file()
}

pub struct Source<'a> {
    pub name: &'a str,
    /// The file, from `home`.
    pub file: &'a Path,
    pub home: &'a Path,
    /// Where all that the compiler writes goes.
    pub folder: &'a Path,
}

impl Source<'_> {
    /// Compiles it, and returns the command that runs it. An error in the code is a `Failure`.
    pub fn compile(&self) -> Result<Vec<OsString>> {
        match self.file.extension().unwrap_or_default().to_str() {
            Some("py") => self.python(),
            Some("java") => self.java(),
            Some("rs") => self.rust(),
            Some("c") => self.c("gcc"),
            _ => self.c("g++"),
        }
    }

    fn c(&self, compiler: &str) -> Result<Vec<OsString>> {
        let executable = self.folder.join(EXECUTABLE);
        let mut compiler = Command::new(compiler);
        compiler.args(["-O2", "-DONLINE_JUDGE", "-w"]).arg(self.file).arg("-lm");
        self.run(compiler.arg("-o").arg(&executable))?;
        Ok(vec![executable.into()])
    }

    fn rust(&self) -> Result<Vec<OsString>> {
        let executable = self.folder.join(EXECUTABLE);
        let under = |edition: &str| {
            let flags = ["--edition", edition, "--crate-name=Main", "-O", "-Awarnings"];
            self.run(rustc().args(flags).arg(self.file).arg("-o").arg(&executable))
        };
        // The judge offers both editions. If neither will do, the first one's errors are shown.
        match under("2021") {
            Err(error) if under("2024").is_err() => Err(error),
            _ => Ok(vec![executable.into()]),
        }
    }

    fn java(&self) -> Result<Vec<OsString>> {
        let copy = self.folder.join(JAVA_FILE);
        fs::write(&copy, files::read(&self.home.join(self.file))?).with_context(no_room)?;
        let mut javac = Command::new("javac");
        javac.args(["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-cp"]).arg(self.folder);
        self.run(javac.arg("-d").arg(self.folder).arg(copy))?;
        let words = ["java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp"];
        let mut words = words.map(OsString::from).to_vec();
        words.extend([self.folder.into(), "Main".into()]);
        Ok(words)
    }

    fn python(&self) -> Result<Vec<OsString>> {
        let mut cache = OsString::from("pycache_prefix=");
        cache.push(self.folder);
        let mut check = Command::new(PYTHON);
        // -I keeps the person's files from standing in for the modules that this uses.
        check.args(["-I", "-B", "-X"]).arg(cache);
        self.run(check.args(["-m", "py_compile"]).arg(self.file))?;
        Ok(vec![PYTHON.into(), "-B".into(), "-Xutf8".into(), self.file.into()])
    }

    fn run(&self, compiler: &mut Command) -> Result<()> {
        let (name, tool) = (self.name, compiler.get_program().display().to_string());
        // Its own temporary files go with the folder, even if it is killed.
        compiler.current_dir(self.home).env("TMPDIR", self.folder).env("LC_MESSAGES", "C");
        let missing = || format!("{name} needs {tool}, which cannot be run");
        let output = compiler.output().with_context(missing)?;
        if output.status.success() {
            return Ok(());
        }
        let copy = self.folder.join(JAVA_FILE).display().to_string();
        let said = String::from_utf8_lossy(&output.stderr).replace(&copy, name);
        let message = lines(said.as_bytes()).take(LINES_SHOWN).map(clipped).join("\n");
        let was_killed = output.status.code().is_none();
        if was_killed || MACHINE_FAULTS.iter().any(|fault| said.contains(fault)) {
            bail!("{tool} cannot work on this machine ({}):\n{message}", output.status);
        }
        Err(anyhow!("{tool} says\n{message}").context(Failure(format!("{name} does not compile"))))
    }
}
