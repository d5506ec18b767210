//! One problem: its binary, its limits, and the small programs that accompany it.

use crate::bundle::{bundle, Bundle};
use crate::commands::Failure;
use crate::program::Program;
use crate::terminal::shown;
use crate::workspace::{folder_of, Workspace};
use anyhow::{ensure, Context, Result};
use cargo_metadata::{Message, Package, Target};
use serde::Deserialize;
use std::path::PathBuf;
use std::process::Stdio;

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    pub name: &'a str,
    pub package: &'a Package,
    pub target: &'a Target,
}

/// `[package.metadata.judge]`.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Limits {
    /// Read before this is: see `Workspace::all_problems`.
    #[serde(rename = "problem")]
    _problem: bool,
    /// Read before this is, too: see `Workspace::problems`.
    #[serde(rename = "aliases")]
    _aliases: serde::de::IgnoredAny,
    /// In seconds.
    pub time_limit: f64,
    /// In MB.
    pub memory_limit: u32,
    pub max_size: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            _problem: true,
            _aliases: serde::de::IgnoredAny,
            time_limit: 2.0,
            memory_limit: 256,
            max_size: 10,
        }
    }
}

impl Limits {
    /// For a run that the judge's limits are not meant for: of a brute force, or of an input
    /// beyond the statement. It need only end.
    pub fn relaxed(self) -> Limits {
        Limits { time_limit: 10.0 * self.time_limit, memory_limit: u32::MAX, ..self }
    }
}

/// An example of the problem's package, found by its name.
#[derive(Clone, Copy)]
pub struct Companion {
    pub name: &'static str,
    purpose: &'static str,
}

pub const TEXTBOOK: Companion =
    Companion { name: "textbook", purpose: "solves the problem in the plainest way" };
pub const GENERATE: Companion = Companion {
    name: "generate",
    purpose: "takes SEED and SIZE as arguments, and prints one valid input",
};
pub const EXPLAIN: Companion =
    Companion { name: "explain", purpose: "reads an input, and draws its answer" };
pub const WORST: Companion = Companion {
    name: "worst",
    purpose: "takes SEED and SIZE as arguments, and prints a slow input",
};

impl<'a> Problem<'a> {
    pub fn limits(&self) -> Result<Limits> {
        let place = || {
            format!(
                "in [package.metadata.judge] of {}",
                shown(self.package.manifest_path.as_std_path())
            )
        };
        let limits = Option::<Limits>::deserialize(&self.package.metadata["judge"])
            .with_context(place)?
            .unwrap_or_default();
        let sound = limits.time_limit > 0.0 && limits.memory_limit > 0 && limits.max_size > 0;
        ensure!(sound, "{}: time-limit, memory-limit and max-size must be above 0", place());
        Ok(limits)
    }

    /// The example called `PROBLEM-NAME`, or else `NAME`. The error says what to add.
    pub fn companion(&self, Companion { name, purpose }: Companion) -> Result<&'a Target> {
        let own_name = format!("{}-{name}", self.name);
        let called = |name: &str| {
            self.package.targets.iter().find(|target| target.is_example() && target.name == name)
        };
        called(&own_name).or(called(name)).with_context(|| {
            let file = shown(&folder_of(self.package).join("examples").join(format!("{name}.rs")));
            format!(
                "{} has no `{name}` program. Add {file}, which {purpose}, and name it in the package's Cargo.toml:\n\n\
                 [[example]]\nname = \"{own_name}\"\npath = \"examples/{name}.rs\"",
                self.name
            )
        })
    }

    /// The file to submit, of the solver or of its textbook version.
    pub fn bundle(&self, textbook: bool) -> Result<Bundle> {
        let target = if textbook { self.companion(TEXTBOOK)? } else { self.target };
        bundle(self.workspace, self.package, target)
            .context(Failure(format!("cannot bundle {}", target.name)))
    }

    /// The compiled bundle, to run.
    pub fn program(&self, textbook: bool) -> Result<Program> {
        Ok(Program::bundled(self.bundle(textbook)?, textbook))
    }

    /// Builds a companion with Cargo, and returns its executable.
    pub fn build(&self, companion: Companion) -> Result<PathBuf> {
        let name = &self.companion(companion)?.name;
        let mut cargo = self.workspace.cargo("build");
        cargo.args([
            "--quiet",
            "--message-format=json-render-diagnostics",
            "--package",
            &self.package.id.repr,
            "--example",
            name,
        ]);
        let printed = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?.stdout;
        let built =
            Message::parse_stream(&printed[..]).flatten().find_map(|message| match message {
                Message::CompilerArtifact(artifact) if artifact.target.is_example() => {
                    artifact.executable
                }
                _ => None,
            });
        built.map(PathBuf::from).context(Failure(format!("{name} does not compile")))
    }
}
