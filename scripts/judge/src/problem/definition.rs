//! One problem: its binary, and its companions (the textbook version, the generator and so on).

use super::metadata::Metadata;
use super::settings::{one_key, Programs, Settings};
use super::validation::Validator;
use crate::bundle::{self, Bundle};
use crate::files;
use crate::program::{Program, Recipe, Role};
use crate::status::Failure;
use crate::terminal::shown;
use crate::toolchain::cargo_build;
use crate::workspace::{folder_of, Workspace};
use anyhow::{bail, Context, Result};
use cargo_metadata::{Message, Package, Target};
use std::path::{Path, PathBuf};

/// Imported programs have a folder of their own, so that nobody opens the solution by accident.
pub const IMPORT_FOLDER: &str = "testcase-ac";

#[derive(Clone)]
pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    /// Its name in reports and paths: `BINARY`, or `PACKAGE/BINARY` if packages share that name.
    pub name: String,
    /// The name to use in a command that it suggests. It may be an alias, with limits of its own.
    pub called: String,
    /// Whether its binary's name alone could also mean a problem of another package.
    pub is_shared: bool,
    pub package: &'a Package,
    pub target: &'a Target,
    /// The crates that its bundles leave out, beside those that its package names.
    pub also_excluded: &'a [String],
}

/// Which of a problem's two solutions is meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Solver,
    Textbook,
}

/// An example of the problem's package, found by its name.
#[derive(Clone, Copy)]
pub struct Companion {
    pub name: &'static str,
    /// The key in the manifest that replaces it.
    key: Option<&'static str>,
    purpose: &'static str,
}

pub const TEXTBOOK: Companion =
    Companion { name: "textbook", key: None, purpose: "solves the problem in the simplest way" };
pub const GENERATE: Companion = Companion {
    name: "generate",
    key: Some("generator"),
    purpose: "takes SEED and SIZE as arguments, and prints one valid input",
};
pub const EXPLAIN: Companion =
    Companion { name: "explain", key: None, purpose: "reads an input, and draws its answer" };
pub const WORST: Companion = Companion {
    name: "worst",
    key: Some("worst"),
    purpose: "takes SEED and SIZE as arguments, and prints a slow input",
};
pub const CHECKER: Companion = Companion {
    name: "checker",
    key: Some("checker"),
    purpose: "tells whether an output is right",
};

impl<'a> Problem<'a> {
    pub fn settings(&self) -> Result<Settings> {
        Settings::of(self.package, &self.called)
    }

    /// Whether it has the companion, as an example or as a key.
    pub fn has(&self, companion: Companion) -> bool {
        self.companion(companion).is_ok() || companion.key.is_some_and(|key| self.has_key(key))
    }

    /// Whether it has a program that makes inputs.
    pub fn has_inputs(&self) -> bool {
        self.has(GENERATE) || self.has(WORST) || self.has_key("validator")
    }

    pub fn has_key(&self, key: &str) -> bool {
        !self.package.metadata["judge"][key].is_null()
    }

    pub fn is_imported(&self) -> bool {
        folder_of(self.package).join(IMPORT_FOLDER).is_dir()
    }

    /// The name of the file, if the PROGRAM of a key is one that was copied from testcase.ac.
    pub fn imported_file<'t>(&self, typed: &'t str) -> Option<&'t str> {
        let name = Path::new(typed).strip_prefix(IMPORT_FOLDER).ok()?.to_str()?;
        folder_of(self.package).join(typed).is_file().then_some(name)
    }

    pub fn target_of(&self, method: Method) -> Result<&'a Target> {
        match method {
            Method::Solver => Ok(self.target),
            Method::Textbook => self.companion(TEXTBOOK),
        }
    }

    /// The example called `PROBLEM-NAME`, or else `NAME`. The error says what to add.
    pub fn companion(&self, Companion { name, purpose, .. }: Companion) -> Result<&'a Target> {
        let own_name = format!("{}-{name}", self.target.name);
        let called = |name: &str| {
            self.package.targets.iter().find(|target| target.is_example() && target.name == name)
        };
        called(&own_name).or(called(name)).with_context(|| {
            let path = example_path(folder_of(self.package), &self.target.name, name);
            let file = shown(&folder_of(self.package).join(&path));
            format!(
                "{} has no `{name}` program. Add {file}, which {purpose}. Then name it in \
                 the package's Cargo.toml:\n\n\
                 [[example]]\nname = \"{own_name}\"\npath = \"{path}\"",
                self.name
            )
        })
    }

    /// The file to submit.
    pub fn bundle(&self, method: Method) -> Result<Bundle> {
        let target = self.target_of(method)?;
        let mut exclude: Vec<String> = one_key(self.package, "exclude")?.unwrap_or_default();
        exclude.extend_from_slice(self.also_excluded);
        bundle::build(self.workspace, self.package, target, &bundle::Options { exclude })
            .context(Failure(format!("cannot bundle {}", target.name)))
    }

    /// Where that file goes, unless the person names a place.
    pub fn submitted_file(&self, method: Method) -> PathBuf {
        let name = match method {
            Method::Solver => format!("{}.rs", self.name),
            Method::Textbook => format!("{}-textbook.rs", self.name),
        };
        self.workspace.target_folder().join("submit").join(name)
    }

    /// Where the input of its last failure is kept.
    pub fn failed_file(&self) -> PathBuf {
        self.workspace.target_folder().join("failed").join(format!("{}.in", self.name))
    }

    /// Builds a companion with Cargo, and returns its executable.
    pub fn build(&self, companion: Companion) -> Result<PathBuf> {
        let name = &self.companion(companion)?.name;
        let mut cargo = self.workspace.cargo("build");
        // The `dev` profile is for the debugger. This one may optimise, and `cargo test` shares it.
        cargo.args(["--profile", "test", "--package", &self.package.id.repr, "--example", name]);
        // On Windows, Cargo would take another package's example of this name for up to date.
        if cfg!(windows) && self.is_example_shared(name) {
            let folder = self.workspace.target_folder().join("judge-examples");
            cargo.arg("--target-dir").arg(folder.join(self.package.name.as_str()));
        }
        for message in cargo_build(&mut cargo).context(Failure(format!("cannot build {name}")))? {
            let Message::CompilerArtifact(built) = message else { continue };
            match built.executable {
                Some(executable) if built.target.is_example() => return Ok(executable.into()),
                _ => {}
            }
        }
        bail!("the example {name} is not an executable")
    }

    fn is_example_shared(&self, name: &str) -> bool {
        let packages = self.workspace.metadata.workspace_packages().into_iter();
        let targets = packages.flat_map(|package| &package.targets);
        targets.filter(|target| target.is_example() && target.name == name).count() > 1
    }

    /// Builds a companion, ready to run under this `name`.
    pub fn program(&self, companion: Companion, role: Role, name: &str) -> Result<Program> {
        let executable = self.build(companion).map_err(|error| role.blame(&self.name, error))?;
        // Cargo gives examples of the same name one file, so another command could replace it.
        let mut program = Program::copied_from(name, role, &executable)?;
        program.shelf = Some(self.workspace.cache().shelf(&program.fingerprint()?));
        Ok(program)
    }

    /// The program that a key of the manifest names, ready to run.
    pub fn program_of_key(&self, role: Role, typed: &str) -> Result<Program> {
        self.prepare(role, self.recipe_of_key(typed))
    }

    fn recipe_of_key(&self, typed: &str) -> Result<Recipe> {
        let recipe = Recipe::parse(typed, folder_of(self.package))?;
        let folder = folder_of(self.package).join(IMPORT_FOLDER);
        let Some(name) = self.imported_file(typed) else { return Ok(recipe) };
        let all_files = files::fingerprint_of_folder(&folder)
            .with_context(|| format!("cannot read {}", shown(&folder)))?;
        let recipe = recipe.using_only(all_files);
        if Metadata::of_copy(&folder)?.is_for_pypy(name) {
            return Ok(recipe.preferring_pypy());
        }
        Ok(recipe)
    }

    /// The validator that the key `validator` names.
    pub fn validator(&self, typed: &str) -> Result<Validator> {
        self.program_of_key(Role::Validator, typed).map(Validator)
    }

    /// The program that a flag such as `--against` names, ready to run.
    pub fn program_of_flag(&self, role: Role, typed: &str) -> Result<Program> {
        self.prepare(role, Recipe::parse(typed, Path::new(".")))
    }

    fn prepare(&self, role: Role, recipe: Result<Recipe>) -> Result<Program> {
        let program = recipe.and_then(|recipe| recipe.prepare(role, &self.workspace.cache()));
        program.map_err(|error| role.blame(&self.name, error))
    }

    /// The files that the programs in its keys may use.
    pub fn files_of_keys(&self) -> Vec<PathBuf> {
        let Ok(settings) = self.settings() else { return Vec::new() };
        let lists = settings.generator.iter().chain(&settings.worst).flat_map(Programs::list);
        let programs =
            lists.chain(&settings.checker).chain(&settings.validator).chain(settings.references());
        let recipes = programs.flat_map(|typed| Recipe::parse(typed, folder_of(self.package)));
        recipes.flat_map(|recipe| recipe.files()).collect()
    }
}

/// Where a new companion of `binary` goes, as a path from its package's `folder`.
pub fn example_path(folder: &Path, binary: &str, companion: &str) -> String {
    let path = format!("examples/{companion}.rs");
    // Another binary of the package may have that one.
    if folder.join(&path).exists() {
        return format!("examples/{binary}-{companion}.rs");
    }
    path
}
