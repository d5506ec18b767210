//! Compiles one Rust file as a judge does, and caches the result.

use super::cache::{Cache, Entry, Report};
use super::process::{blames_code, complaint, is_error, no_room, rendered, run, MachineFault};
use super::stack::rustc_stack_flag;
use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};

/// What the text is called in errors and panics.
pub const SOURCE: &str = "Main.rs";
pub const EXECUTABLE: &str = if cfg!(windows) { "Main.exe" } else { "Main" };
/// Part of every key in the cache. Raise it when an older toolkit's entries would be wrong.
const REPORT_FORMAT: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    /// Only the errors, which costs a fraction of an executable.
    Errors,
    /// What rustc needs to check another crate that uses this one. It has no machine code.
    Library,
    /// As the judge builds it.
    Executable,
    /// Quick to build, and not too slow for a large input. It panics at an overflow, and its backtraces have lines.
    OverflowChecked,
}

impl Product {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Product::Errors => &["-O", "--emit=metadata"],
            Product::Library => &["-O", "--emit=metadata", "--crate-type=lib"],
            // Cargo strips too. The standard library's debug data is nine tenths of the file.
            Product::Executable => &["-O", "-Cstrip=debuginfo"],
            Product::OverflowChecked => {
                &["-Copt-level=1", "-Coverflow-checks", "-Cdebug-assertions=off", "-Cdebuginfo=1"]
            }
        }
    }

    fn file_name(self) -> &'static str {
        match self {
            // rustc finds a library only under this form of name.
            Product::Library => "libMain.rmeta",
            _ => EXECUTABLE,
        }
    }
}

/// What rustc said about one text. The cache stores it beside the executable.
#[derive(serde::Deserialize, serde::Serialize)]
struct Diagnostics {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

/// A compiled program. The cache keeps it for as long as this value lives.
#[derive(Clone)]
pub struct Executable {
    path: PathBuf,
    pub warnings: Vec<Diagnostic>,
    _entry: Arc<Entry>,
}

impl Executable {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

#[derive(Clone)]
pub struct Compiler {
    /// Where rustc is started, which is where rustup looks for `rust-toolchain.toml`.
    pub folder: PathBuf,
    cache: Cache,
    version: OnceLock<String>,
}

impl Compiler {
    /// The compiler that Cargo uses in the workspace at `root`.
    pub fn new(root: &Path, target_directory: impl AsRef<Path>) -> Compiler {
        let inside = std::env::current_dir().ok().filter(|here| here.starts_with(root));
        Compiler {
            folder: inside.unwrap_or(root.into()),
            cache: Cache::in_target(target_directory.as_ref()),
            version: OnceLock::new(),
        }
    }

    /// The executable of `text`. If it does not compile, the error is what rustc says.
    pub fn program(&self, text: &str, edition: &str) -> Result<Executable> {
        self.make(text, &[format!("--edition={edition}")], Product::Executable)
    }

    pub fn make(&self, text: &str, flags: &[String], product: Product) -> Result<Executable> {
        let (entry, Diagnostics { errors, warnings }) = self.compile(text, flags, product)?;
        ensure!(errors.is_empty(), rendered(&errors));
        let path = entry.folder.join(product.file_name());
        Ok(Executable { path, warnings, _entry: Arc::new(entry) })
    }

    /// What is wrong with `text`. Only a fault of the machine is an `Err`.
    pub fn errors(
        &self,
        text: &str,
        flags: &[String],
        product: Product,
    ) -> Result<Vec<Diagnostic>> {
        Ok(self.compile(text, flags, product)?.1.errors)
    }

    fn compile(
        &self,
        text: &str,
        flags: &[String],
        product: Product,
    ) -> Result<(Entry, Diagnostics)> {
        let key = (REPORT_FORMAT, self.version()?, text, flags, product.flags());
        let entry = self.cache.find_or_fill(&key, |folder| {
            let said = self.run_rustc(folder, text, flags, product)?;
            let report = serde_json::to_string(&said)?;
            if said.errors.is_empty() || said.errors.iter().any(blames_code) {
                return Ok(Report::Lasting(report));
            }
            let trivial = self.run_rustc(folder, "fn main() {}", flags, product)?;
            ensure!(trivial.errors.is_empty(), cannot_work(rendered(&trivial.errors)));
            // The disk may have had room only for the trivial program.
            Ok(Report::Temporary(report))
        })?;
        let said = serde_json::from_str(&entry.report)?;
        Ok((entry, said))
    }

    /// Whether `note_passed` has been called with these `facts`, for this compiler.
    pub fn has_passed(&self, facts: &[&str]) -> Result<bool> {
        Ok(self.cache.find(&(self.version()?, facts)).is_some())
    }

    /// Remembers that a check has passed, whose outcome depends on nothing but these `facts`.
    pub fn note_passed(&self, facts: &[&str]) -> Result<()> {
        let key = (self.version()?, facts);
        // If it cannot be noted, it is only checked again.
        let _ = self.cache.find_or_fill(&key, |_| Ok(Report::Lasting(String::new())));
        Ok(())
    }

    /// What rustc prints when asked with these `arguments`.
    pub fn ask(&self, arguments: &[&str]) -> Result<String> {
        let output = run(rustc().current_dir(&self.folder).args(arguments))?;
        if !output.status.success() {
            bail!(MachineFault(format!("cannot run rustc: {}", complaint(&output))));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// This machine, as in `x86_64-unknown-linux-gnu`.
    pub fn host(&self) -> Result<&str> {
        let host = self.version()?.lines().find_map(|line| line.strip_prefix("host: "));
        host.context("rustc does not say which machine it runs on")
    }

    fn version(&self) -> Result<&str> {
        if let Some(version) = self.version.get() {
            return Ok(version);
        }
        let version = self.ask(&["--version", "--verbose"])?;
        Ok(self.version.get_or_init(|| version))
    }

    /// Compiles `text` in `folder`, and returns what rustc said.
    fn run_rustc(
        &self,
        folder: &Path,
        text: &str,
        flags: &[String],
        product: Product,
    ) -> Result<Diagnostics> {
        fs::write(folder.join(SOURCE), text).with_context(no_room)?;
        let mut hide_folder = OsString::from("--remap-path-prefix=");
        hide_folder.extend([folder.as_os_str(), "=".as_ref()]);
        let mut rustc = rustc();
        rustc.current_dir(&self.folder).env("TMPDIR", folder);
        rustc.arg("--error-format=json").args(product.flags()).args(flags).arg(hide_folder);
        rustc.args(rustc_stack_flag()).arg("-o").arg(folder.join(product.file_name()));
        let output = run(rustc.arg(folder.join(SOURCE)))?;

        let printed = String::from_utf8_lossy(&output.stderr);
        let diagnostics = printed.lines().filter_map(|line| serde_json::from_str(line).ok());
        let (errors, mut warnings): (Vec<Diagnostic>, Vec<_>) = diagnostics.partition(is_error);
        warnings.retain(|other| other.level == DiagnosticLevel::Warning);
        let was_killed = output.status.code().is_none();
        if was_killed || !output.status.success() && errors.is_empty() {
            bail!(cannot_work(complaint(&output)));
        }
        Ok(Diagnostics { errors, warnings })
    }
}

fn cannot_work(cause: String) -> MachineFault {
    MachineFault(format!("rustc cannot work on this machine. Is a disk full?\n{cause}"))
}

/// A compiler like the judge's: it sees none of Cargo's variables, and a stable one stays stable.
pub fn rustc() -> Command {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    // With this variable, a stable compiler accepts code that needs a nightly one.
    rustc.env_remove("RUSTC_BOOTSTRAP");
    for (name, _) in std::env::vars_os() {
        let is_cargos = name.to_string_lossy().starts_with("CARGO") && name != "CARGO_HOME";
        if is_cargos || name == "OUT_DIR" {
            rustc.env_remove(name);
        }
    }
    rustc
}
