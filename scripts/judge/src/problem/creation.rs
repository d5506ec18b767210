//! Creates a problem from the files in `template/`.

use super::catalogue;
use super::definition::{example_path, Companion, Method, Problem, GENERATE, TEXTBOOK};
use super::installation::{install, NewFile};
use super::settings::Settings;
use crate::files;
use crate::terminal::{clipped, shown};
use crate::workspace::{folder_of, Workspace, LIBRARY};
use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::Package;
use itertools::Itertools;
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};

const MAIN: &str = include_str!("../../template/main.rs");
const MANIFEST: &str = include_str!("../../template/manifest.toml");
const FOR_STRESS: [(Companion, &str); 2] = [
    (TEXTBOOK, include_str!("../../template/textbook.rs")),
    (GENERATE, include_str!("../../template/generate.rs")),
];
/// The template's input and answer.
pub const SAMPLE: [&str; 2] = ["1 2\n", "3\n"];
/// A table of its own may follow whatever a manifest says of other dependencies.
const FASTRAND: &str = "\n[dev-dependencies.fastrand]\nversion = \"2\"\n";
/// Names that Cargo or Rust keeps for itself.
const RESERVED: [&str; 8] =
    ["build", "deps", "examples", "incremental", "std", "alloc", "test", "target"];
/// No program fits in less. Such a limit comes from a page that was misread.
const LEAST_MEGABYTES: f64 = 4.0;

/// What differs from one new problem to the next.
pub struct Draft {
    pub main: String,
    pub limits: Limits,
    /// Each input, with its answer.
    pub samples: Vec<(String, String)>,
    pub with_stress: bool,
}

impl Default for Draft {
    /// A + B.
    fn default() -> Draft {
        let samples = vec![SAMPLE.map(String::from).into()];
        Draft { main: MAIN.into(), limits: Limits::default(), samples, with_stress: false }
    }
}

/// A statement's limits. `None` stands for the default.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
}

impl Limits {
    /// Those of the given limits that a program can keep.
    pub fn given(milliseconds: Option<f64>, megabytes: Option<f64>) -> Limits {
        let from = |least: f64, limit: Option<f64>| limit.filter(|it| (least..=1e9).contains(it));
        Limits {
            seconds: from(1.0, milliseconds).map(|limit| limit.round() / 1000.0),
            megabytes: from(LEAST_MEGABYTES, megabytes).map(|limit| limit.round() as u32),
        }
    }

    /// The seconds and the megabytes.
    pub fn or_default(self) -> (f64, u32) {
        let default = Settings::default();
        (self.seconds.unwrap_or(default.time_limit), self.megabytes.unwrap_or(default.memory_limit))
    }

    /// A warning for each limit that was replaced by the default.
    pub fn caveats(self) -> Vec<String> {
        let mut caveats = Vec::new();
        let cure = "so it gets the default. Set the real one in its Cargo.toml";
        if self.seconds.is_none() {
            caveats.push(format!("came with no time limit above 0, {cure}"));
        }
        if self.megabytes.is_none() {
            caveats
                .push(format!("came with no memory limit of {LEAST_MEGABYTES} MB or more, {cure}"));
        }
        caveats
    }
}

/// The lines of the comment that opens a problem's source. The `title` must be `clipped` already.
pub fn header(title: &str, address: Option<&str>) -> Vec<String> {
    let mut lines = vec![format!("//! {title}")];
    if let Some(address) = address {
        // An address is of no use when it is cut short. No character in it may end the line.
        let address = address.chars().take(2000).map(|letter| clipped(letter.to_string())).join("");
        lines.push(format!("//! <{address}>"));
    }
    lines
}

/// The template's `main.rs`, with this `header` in place of its own.
pub fn main_with(header: &[String]) -> String {
    let code = MAIN.lines().skip_while(|line| line.starts_with("//!")).join("\n");
    format!("{}\n{code}\n", header.join("\n"))
}

/// Whether one of the problem's programs still has the template's code, whatever its comments.
pub fn is_template(problem: &Problem, method: Method) -> bool {
    let code = |text: &str| {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        // Problems from older templates add as `i128`.
        lines.flat_map(str::split_whitespace).join("").replace("i128::from(a)+i128::from(b)", "a+b")
    };
    let template = if method == Method::Solver { MAIN } else { FOR_STRESS[0].1 };
    let Ok(target) = problem.target_of(method) else { return false };
    fs::read_to_string(&target.src_path).is_ok_and(|text| code(&text) == code(template))
}

/// The files of a new problem, before they are written.
pub struct Plan {
    /// The crate's folder.
    pub folder: PathBuf,
    pub manifest: String,
    /// The other files. The first is `main.rs`.
    pub files: Vec<NewFile>,
}

/// Makes the problem, and returns the files that it wrote.
pub fn create(workspace: &Workspace, name: &str, draft: Draft) -> Result<Vec<PathBuf>> {
    let Plan { folder, manifest, files } = plan(workspace, name, draft)?;
    install(workspace, name, &[], files, (&folder.join("Cargo.toml"), &manifest))
}

/// Checks that the `name` is free, and fills in the templates.
pub fn plan(workspace: &Workspace, name: &str, draft: Draft) -> Result<Plan> {
    // A package's name cannot start with a digit, but a binary's can.
    let package = if name.starts_with(char::is_numeric) { format!("p{name}") } else { name.into() };
    let (krate, samples) =
        (workspace.root().join("crates").join(name), workspace.samples().join(name));
    check_free(workspace, name, &package)?;
    for folder in [&krate, &samples] {
        let is_free = folder.symlink_metadata().is_err();
        ensure!(is_free, "the name '{name}' is taken: {} exists", shown(folder));
    }

    let library = library(workspace)?;
    let mut dependencies =
        format!("{} = {{ {} }}", library.name, source_of(library, &krate).join(", "));
    if let Some(itertools) = library.dependencies.iter().find(|other| other.name == "itertools") {
        let version = itertools.req.to_string();
        dependencies += &format!("\nitertools = \"{}\"", version.trim_start_matches('^'));
    }
    for own in own_libraries(workspace)? {
        if own != library.name.as_str() && own != "itertools" {
            dependencies += &format!("\n{own}.workspace = true");
        }
    }
    let (seconds, megabytes) = draft.limits.or_default();
    let mut manifest = MANIFEST
        .replace("{name}", name)
        .replace("{package}", &package)
        .replace("{seconds}", &seconds.to_string())
        .replace("{megabytes}", &megabytes.to_string())
        .replace("{dependencies}", &dependencies);
    let mut texts = vec![(krate.join("src").join("main.rs"), draft.main.into())];
    if draft.with_stress {
        manifest += FASTRAND;
        for template in FOR_STRESS {
            texts.push(example(name, &krate, template, &mut manifest));
        }
    }
    for (number, (input, answer)) in (1..).zip(draft.samples) {
        texts.push((samples.join(format!("{number}.in")), input.into()));
        texts.push((samples.join(format!("{number}.out")), answer.into()));
    }
    Ok(Plan { folder: krate, manifest, files: texts })
}

/// Adds what `stress` needs and `problem` lacks, and returns the files that it wrote.
pub fn add_stress(problem: &Problem) -> Result<Vec<PathBuf>> {
    let mut texts = Vec::new();
    // The manifest may name an example whose file is missing.
    for (companion, text) in FOR_STRESS {
        let Ok(target) = problem.companion(companion) else { continue };
        if target.src_path.symlink_metadata().is_err() {
            texts.push((target.src_path.clone().into(), text.into()));
        }
    }
    if texts.is_empty() && problem.has(TEXTBOOK) && problem.has(GENERATE) {
        return Ok(Vec::new());
    }
    let krate = folder_of(problem.package);
    let mut manifest = fs::read_to_string(krate.join("Cargo.toml"))?;
    let lacks = |name: &str| !problem.package.dependencies.iter().any(|other| other.name == name);
    let library = library(problem.workspace)?;
    if lacks(&library.name) {
        let source = source_of(library, krate).join("\n");
        manifest += &format!("\n[dev-dependencies.{}]\n{source}\n", library.name);
    }
    if lacks("fastrand") && !problem.has(GENERATE) {
        manifest += FASTRAND;
    }
    for template @ (companion, _) in FOR_STRESS {
        if !problem.has(companion) {
            texts.push(example(&problem.target.name, krate, template, &mut manifest));
        }
    }
    install(
        problem.workspace,
        &problem.target.name,
        &[],
        texts,
        (&krate.join("Cargo.toml"), &manifest),
    )
}

/// The file and the text of a problem's companion, which this names in its `manifest`.
fn example(
    problem: &str,
    krate: &Path,
    (companion, text): (Companion, &str),
    manifest: &mut String,
) -> NewFile {
    let name = format!("{problem}-{}", companion.name);
    let path = example_path(krate, problem, companion.name);
    *manifest += &format!("\n[[example]]\nname = \"{name}\"\npath = \"{path}\"\n");
    (krate.join(path), text.into())
}

fn check_free(workspace: &Workspace, name: &str, package: &str) -> Result<()> {
    files::check_name(name)?;
    ensure!(
        name.is_ascii(),
        "'{name}' is not a plain name: a crate's name can have only the letters A to Z"
    );
    ensure!(!RESERVED.contains(&name), "the name '{name}' is reserved by Cargo or Rust");
    ensure!(
        !name.ends_with("-textbook"),
        "a name that ends in -textbook is reserved for a problem's textbook version"
    );
    // Cargo takes - for _, and some file systems ignore case.
    let folded = |name: &str| name.to_lowercase().replace('-', "_");
    let clashes = |other: &str| [name, package].map(folded).contains(&folded(other));
    let members = workspace.metadata.workspace_packages();
    let mut targets = members.iter().flat_map(|member| &member.targets);
    let is_taken = workspace.metadata.packages.iter().any(|other| clashes(&other.name))
        || targets.any(|target| !target.is_test() && clashes(&target.name));
    ensure!(!is_taken, "the name '{name}' is taken");
    let problems = catalogue::all(workspace);
    let has_it =
        |other: &&Problem| [name, package].iter().any(|it| catalogue::has_alias(other, it));
    if let Some(Problem { name: owner, .. }) = problems.iter().find(has_it) {
        bail!("the name '{name}' is taken: it is an alias of {owner}. Choose another, such as my-{name}");
    }
    Ok(())
}

pub fn library(workspace: &Workspace) -> Result<&Package> {
    let is_library = |package: &&Package| {
        package.source.is_none() && package.targets.iter().any(|target| target.name == LIBRARY)
    };
    workspace.metadata.packages.iter().find(is_library).with_context(|| {
        format!(
            "a new problem reads its input with the `{LIBRARY}` library, which this workspace does \
             not have: copy the `core` crate into it"
        )
    })
}

/// The names in `libraries`, on which every new problem depends.
fn own_libraries(workspace: &Workspace) -> Result<Vec<String>> {
    let read = || {
        let key = &workspace.metadata.workspace_metadata["judge"]["libraries"];
        let names = Option::<Vec<String>>::deserialize(key)?.unwrap_or_default();
        names.iter().try_for_each(|name| files::check_name(name))?;
        anyhow::Ok(names.into_iter().unique().collect())
    };
    read().context("`libraries` in [workspace.metadata.judge]")
}

/// The keys by which the manifest in `krate` depends on `library`.
fn source_of(library: &Package, krate: &Path) -> [String; 2] {
    let path = pathdiff::diff_paths(folder_of(library), krate).unwrap_or(folder_of(library).into());
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    // A JSON string is a TOML string.
    let quoted = serde_json::Value::from(path);
    [format!("path = {quoted}"), format!("version = \"{}\"", library.version)]
}
