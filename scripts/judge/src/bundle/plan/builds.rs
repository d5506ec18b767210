//! What only Cargo's own build can tell. It is run when such a thing is first asked.

use crate::toolchain::{cargo, try_build, Build};
use anyhow::{Context, Result};
use cargo_metadata::{BuildScript, Message, Package, Target};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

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
        cargo
    }
}
