//! Processes, scratch workspaces, and the programs that many tests share.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Once, OnceLock};
use tempfile::TempDir;

pub use testing::{feed, run, Ran};

pub const PROBLEMS: [&str; 3] = ["domino", "tetromino", "cheating"];
pub const JUDGE_TARGET: &str = "x86_64-unknown-linux-gnu";

/// This repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A folder that lasts from one run of the tests to the next.
pub fn cache(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Lets the tests run offline. The toolkit asks Cargo about the crates for the judge's Linux,
/// and a build on Windows or a Mac has not downloaded those.
pub fn fetch_crates() {
    static FETCH: Once = Once::new();
    FETCH.call_once(|| {
        let fetch = ["fetch", "--locked", "--target", JUDGE_TARGET];
        run(Command::new(env!("CARGO")).args(fetch).current_dir(root())).exits(0);
    });
}

pub fn toolkit(folder: &Path) -> Command {
    fetch_crates();
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
    command.current_dir(folder).env("CARGO_NET_OFFLINE", "true").env_remove("RUST_BACKTRACE");
    command
}

/// `judge ARGUMENTS` in this repository.
pub fn judge(arguments: &[&str]) -> Ran {
    run(toolkit(root()).args(arguments))
}

/// Compiles `source` alone, with no warning, into an executable beside it.
pub fn compile(source: &Path, flags: &[&str]) -> PathBuf {
    let executable = source.with_extension(std::env::consts::EXE_EXTENSION);
    let ran =
        run(Command::new("rustc").args(flags).arg("-o").arg(&executable).arg(source)).exits(0);
    assert_eq!(ran.stderr, "", "{}", source.display());
    executable
}

/// `executable` and `arguments` as one `--against` command.
pub fn command(executable: &Path, arguments: &str) -> String {
    format!("{} {arguments}", shell_words::quote(&executable.to_string_lossy()))
}

/// A program of `tests/toolkit/programs`, compiled.
fn helper(name: &str) -> PathBuf {
    let copy = cache("programs").join(format!("{name}.rs"));
    fs::copy(root().join(format!("scripts/judge/tests/toolkit/programs/{name}.rs")), &copy)
        .unwrap();
    compile(&copy, &["--edition=2021", "-O"])
}

/// The bytes of a file in `tests/toolkit/programs`.
pub fn program(file: &str) -> Vec<u8> {
    fs::read(root().join("scripts/judge/tests/toolkit/programs").join(file)).unwrap()
}

/// The `--against` command of a program with this `fault`: see `programs/unruly.rs`.
pub fn unruly(fault: &str) -> String {
    static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| helper("unruly"));
    command(&UNRULY, fault)
}

/// The `--against` command of a solution with this `mistake`: see `programs/mistakes.rs`.
pub fn mistaken(problem: &str, mistake: &str) -> String {
    static MISTAKES: LazyLock<PathBuf> = LazyLock::new(|| helper("mistakes"));
    command(&MISTAKES, &format!("{problem} {mistake}"))
}

/// Whether `tool` is installed. A test without it is skipped, unless all languages are demanded.
pub fn has_tool(tool: &str) -> bool {
    if Command::new(tool).arg("--version").output().is_ok_and(|ran| ran.status.success()) {
        return true;
    }
    assert!(std::env::var_os("JUDGE_TEST_ALL_LANGUAGES").is_none(), "{tool} is not installed");
    // Not with `eprintln!`, which the harness hides when a test passes.
    let _ = writeln!(std::io::stderr(), "skipped: a test that needs {tool}");
    false
}

/// The names of the six programs.
pub fn six() -> impl Iterator<Item = (&'static str, String)> {
    PROBLEMS
        .into_iter()
        .flat_map(|problem| [(problem, problem.into()), (problem, format!("{problem}-textbook"))])
}

/// The submitted file of one of the six programs, and what a bare rustc makes of it.
pub fn bundled(name: &str) -> &'static (PathBuf, PathBuf) {
    static BUILT: OnceLock<HashMap<String, (PathBuf, PathBuf)>> = OnceLock::new();
    let build = |(problem, name): (&str, String)| {
        let file = cache("bundles").join(format!("{name}.rs"));
        let ran = run(toolkit(root())
            .args(["bundle", problem, "-o"])
            .arg(&file)
            .args((name != problem).then_some("--textbook")));
        ran.exits(0).prints("samples passed").omits("warning");
        let executable = compile(&file, &["--edition=2021", "-O"]);
        (name, (file, executable))
    };
    &BUILT.get_or_init(|| six().map(build).collect())[name]
}

/// A workspace in a temporary folder.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn empty() -> Scratch {
        fetch_crates();
        let scratch = Scratch(tempfile::tempdir().unwrap());
        // The same versions as here, which Cargo has already fetched.
        scratch.write("Cargo.lock", fs::read(root().join("Cargo.lock")).unwrap());
        scratch
    }

    /// One package, `app`, with no dependency.
    pub fn with_main(main: &str) -> Scratch {
        let scratch = Scratch::empty();
        scratch.write(
            "Cargo.toml",
            "[package]\nname = \"app\"\nversion = \"0.1.0\"\nedition = \"2021\"\n",
        );
        scratch.write("src/main.rs", main);
        scratch
    }

    /// A problem with these lines of `metadata`. Its solver prints 1 and 2, the answer to its one
    /// sample, whose input is too large for a pipe.
    pub fn problem(metadata: &str) -> Scratch {
        let scratch = Scratch::with_main("fn main() { println!(\"1\\n2\"); }");
        scratch.append("Cargo.toml", &format!("[package.metadata.judge]\n{metadata}\n"));
        scratch.write("samples/app/1.in", "0\n".repeat(1 << 16));
        scratch.write("samples/app/1.out", "1 \r\n2\r\n\r\n");
        scratch
    }

    /// The problem A + B, with these lines of `metadata`.
    pub fn a_plus_b(metadata: &str) -> Scratch {
        let scratch = Scratch::problem(metadata);
        scratch.write("samples/app/1.in", "1 2\n");
        scratch.write("samples/app/1.out", "3\n");
        scratch
    }

    /// A problem whose answer is its input. Each input is a line `SEED SIZE`. It has these more `keys`.
    pub fn echo_problem(keys: &str) -> Scratch {
        let scratch = Scratch::problem(&format!("generator = {:?}\n{keys}", unruly("words")));
        scratch.write("samples/app/1.in", "0 0\n");
        scratch.write("samples/app/1.out", "0 0\n");
        scratch
    }

    /// This workspace, with `core` as its only crate. All such copies build into one folder.
    pub fn with_core(members: &str) -> Scratch {
        let scratch = Scratch::empty();
        scratch.copy("crates/core");
        let manifest = fs::read_to_string(root().join("Cargo.toml")).unwrap();
        let shared = &manifest
            [manifest.find("[workspace.package]").unwrap()..manifest.find("[profile").unwrap()];
        let head = format!("[workspace]\nresolver = \"3\"\nmembers = [\"{members}\"]\n");
        scratch.write("Cargo.toml", head + shared + "[profile.dev]\ndebug = false\n");
        let target = cache("with-core");
        scratch.write(".cargo/config.toml", format!("[build]\ntarget-dir = {target:?}\n"));
        scratch
            .cargo(&["metadata", "--format-version=1", "--filter-platform", JUDGE_TARGET])
            .exits(0);
        scratch
    }

    /// Every path in it, with its bytes.
    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut contents, mut paths) = (BTreeMap::new(), vec![self.path().to_path_buf()]);
        while let Some(path) = paths.pop() {
            paths.extend(
                fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()),
            );
            contents.insert(path.clone(), fs::read(path).unwrap_or_default());
        }
        contents
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let file = self.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    pub fn append(&self, file: &str, text: &str) {
        self.write(file, self.read(file) + text);
    }

    /// Copies in a file or folder of this repository.
    pub fn copy(&self, path: &str) {
        match fs::read_dir(root().join(path)) {
            Ok(entries) => entries.for_each(|entry| {
                self.copy(&format!("{path}/{}", entry.unwrap().file_name().display()))
            }),
            Err(_) => self.write(path, fs::read(root().join(path)).unwrap()),
        }
    }

    pub fn judge(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(arguments))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = toolkit(self.path());
        command.args(arguments).env_remove("CARGO_TARGET_DIR");
        command
    }

    /// `test --against PROGRAM`.
    pub fn against(&self, program: &str) -> Ran {
        self.judge(&["test", "--against", program])
    }

    pub fn cargo(&self, arguments: &[&str]) -> Ran {
        run(Command::new(env!("CARGO"))
            .current_dir(self.path())
            .arg("--offline")
            .args(arguments)
            .env_remove("CARGO_TARGET_DIR"))
    }
}
