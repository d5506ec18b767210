//! Processes, scratch workspaces, and the programs that many tests share.

use cargo_metadata::Message;
use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use tempfile::TempDir;

pub const PROBLEMS: [&str; 3] = ["domino", "tetromino", "cheating"];

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }
}

pub fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses its input need not read all of it.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn run(command: &mut Command) -> Ran {
    feed(command, b"")
}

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

pub fn toolkit(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
    command.current_dir(folder).env("CARGO_NET_OFFLINE", "true");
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
pub fn helper(name: &str) -> PathBuf {
    let copy = cache("programs").join(format!("{name}.rs"));
    fs::copy(root().join(format!("scripts/judge/tests/toolkit/programs/{name}.rs")), &copy)
        .unwrap();
    compile(&copy, &["--edition=2021", "-O"])
}

/// The executable that `cargo run` would run, for a binary or an example of the three problems.
pub fn local(name: &str) -> &'static Path {
    static BUILT: OnceLock<HashMap<String, PathBuf>> = OnceLock::new();
    let built = BUILT.get_or_init(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--bins", "--examples", "--message-format=json"])
            .args(PROBLEMS.map(|name| format!("-p{name}")));
        let printed =
            run(cargo.current_dir(root()).env("CARGO_TARGET_DIR", cache("local"))).exits(0).stdout;
        let executables = Message::parse_stream(printed.as_bytes()).filter_map(|message| {
            match message.unwrap() {
                Message::CompilerArtifact(built) => {
                    Some((built.target.name, built.executable?.into()))
                }
                _ => None,
            }
        });
        executables.collect()
    });
    &built[name]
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
        assert_eq!(ran.exits(0).prints("samples passed").stderr, "");
        let executable = compile(&file, &["--edition=2021", "-O"]);
        (name, (file, executable))
    };
    &BUILT.get_or_init(|| six().map(build).collect())[name]
}

/// A workspace in a temporary folder.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn empty() -> Scratch {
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
        run(toolkit(self.path()).args(arguments).env_remove("CARGO_TARGET_DIR"))
    }

    pub fn cargo(&self, arguments: &[&str]) -> Ran {
        run(Command::new(env!("CARGO"))
            .current_dir(self.path())
            .arg("--offline")
            .args(arguments)
            .env_remove("CARGO_TARGET_DIR"))
    }
}
