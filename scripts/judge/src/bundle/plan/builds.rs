//! Runs Cargo for what only a real build can tell, such as a build script's output. Cargo runs only
//! when such a fact is first needed.

use crate::toolchain::{cargo, cargo_build, try_build, Build};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, Message, Package, Target};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::path::Path;
use std::process::Command;
use std::time::UNIX_EPOCH;

pub struct Builds<'a> {
    root: &'a Path,
    /// Tells Cargo which program is meant, and with which features.
    selection: Vec<String>,
    checked: OnceCell<Build>,
}

impl<'a> Builds<'a> {
    pub fn new(
        root: &'a Path,
        package: &Package,
        program: &Target,
        features: &BTreeSet<String>,
    ) -> Builds<'a> {
        let kind = if program.is_example() { "example" } else { "bin" };
        let features = features.iter().filter(|name| *name != "default").join(",");
        let selection = vec![
            format!("--package={}", package.id),
            format!("--{kind}={}", program.name),
            "--no-default-features".into(),
            format!("--features={features}"),
        ];
        Builds { root, selection, checked: OnceCell::new() }
    }

    /// What `cargo check` makes of the program.
    pub fn check(&self) -> Result<&Build> {
        if let Some(build) = self.checked.get() {
            return Ok(build);
        }
        let build = try_build(self.cargo("check").args(&self.selection))?;
        Ok(self.checked.get_or_init(|| build))
    }

    /// What the build script of `package` printed, if it has one.
    pub fn script_of(&self, package: &Package) -> Result<Option<&BuildScript>> {
        if !package.targets.iter().any(Target::is_custom_build) {
            return Ok(None);
        }
        // An error in the program is no reason to stop here: the bundle's own check reports it.
        let failure = self.check()?.failure.as_deref().unwrap_or_default();
        let script = self.scripts().rfind(|script| script.package_id == package.id);
        script.map(Some).with_context(|| format!("its build script did not run\n{failure}"))
    }

    /// Whether the build script of `package` has run with `feature` on.
    pub fn script_saw(&self, package: &Package, feature: &str) -> bool {
        artifacts(self.messages()).any(|built| {
            let is_script = built.package_id == package.id && built.target.is_custom_build();
            is_script && built.features.iter().any(|on| on == feature)
        })
    }

    /// Builds the `library` of `package`, and returns the flags that give it to rustc.
    pub fn flags_for(&self, package: &Package, library: &Target) -> Result<Vec<String>> {
        let mut cargo = self.cargo("build");
        cargo.args(["--lib", "--package", &package.id.repr]);
        // With either of these on, the library would not link with what a plain rustc makes.
        cargo.args([
            "--config=profile.release.lto=false",
            "--config=profile.release.panic='unwind'",
        ]);
        let messages = cargo_build(&mut cargo)?;
        let built = artifacts(&messages).filter(|it| it.package_id == package.id);
        let mut files =
            built.filter(|it| it.target.name == library.name).flat_map(|it| &it.filenames);
        let file =
            files.find(|file| [Some("rlib"), Some(DLL_EXTENSION)].contains(&file.extension()));
        let file = file.with_context(|| format!("Cargo built no library of `{}`", package.name))?;

        let folders =
            artifacts(&messages).flat_map(|it| &it.filenames).filter_map(|it| it.parent());
        let mut flags =
            folders.map(|it| format!("-Ldependency={it}")).sorted().dedup().collect_vec();
        flags.push(format!("--extern={}={file}", library.name.replace('-', "_")));
        // Its date goes into the flags, so that the cache knows when it has been rebuilt.
        let date = file.metadata()?.modified()?.duration_since(UNIX_EPOCH)?;
        flags.push(format!("-Cmetadata={}", date.as_nanos()));
        Ok(flags)
    }

    /// Whether a build script that has run wrote `file`.
    pub fn generated(&self, file: &Path) -> bool {
        self.scripts().any(|script| file.starts_with(&script.out_dir))
    }

    /// Whether `code` names the folder that a build script writes to.
    pub fn generated_in(&self, code: &str) -> bool {
        let quoted = |script: &BuildScript| script.out_dir.as_str().escape_debug().to_string();
        self.scripts().any(|script| code.contains(&quoted(script)))
    }

    fn messages(&self) -> &[Message] {
        self.checked.get().map_or(&[], |build| &build.messages)
    }

    fn scripts(&self) -> impl DoubleEndedIterator<Item = &BuildScript> {
        self.messages().iter().filter_map(|message| match message {
            Message::BuildScriptExecuted(script) => Some(script),
            _ => None,
        })
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo();
        cargo.current_dir(self.root).args([subcommand, "--release", "--keep-going"]);
        // The judge does not set it, and build scripts ask the compiler what it accepts.
        cargo.env_remove("RUSTC_BOOTSTRAP");
        cargo
    }
}

fn artifacts(messages: &[Message]) -> impl Iterator<Item = &Artifact> {
    messages.iter().filter_map(|message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact),
        _ => None,
    })
}
