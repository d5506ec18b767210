//! What build scripts say. They are run only when code asks what one may answer.

use super::plan::Crate;
use crate::workspace::Workspace;
use anyhow::Result;
use cargo_metadata::{BuildScript, Message, Target};
use itertools::Itertools;
use std::cell::OnceCell;
use std::path::Path;

pub struct BuildScripts<'a> {
    workspace: &'a Workspace,
    /// Tells Cargo which program is meant, and with which features.
    selection: Vec<String>,
    outputs: OnceCell<Vec<BuildScript>>,
}

impl<'a> BuildScripts<'a> {
    pub fn new(workspace: &'a Workspace, program: &Crate) -> Self {
        let kind = if program.target.is_example() { "example" } else { "bin" };
        let selection = vec![
            format!("--package={}", program.package.id),
            format!("--{kind}={}", program.target.name),
            format!(
                "--features={}",
                program.features.iter().filter(|name| *name != "default").join(",")
            ),
        ];
        BuildScripts { workspace, selection, outputs: OnceCell::new() }
    }

    /// What the build script of `owner` printed, if it has one.
    pub fn of(&self, owner: &Crate) -> Result<Option<&BuildScript>> {
        if !owner.package.targets.iter().any(Target::is_custom_build) {
            return Ok(None);
        }
        let mut outputs = self.outputs.get_or_init(|| self.run().unwrap_or_default()).iter();
        match outputs.rfind(|output| output.package_id == owner.package.id) {
            None => anyhow::bail!("its build script did not run: `cargo check` will tell why"),
            output => Ok(output),
        }
    }

    /// Whether a build script that has run wrote `file`.
    pub fn generated(&self, file: &Path) -> bool {
        self.outputs.get().into_iter().flatten().any(|output| file.starts_with(&output.out_dir))
    }

    /// Whether `code` names the folder that a build script writes to.
    pub fn generated_in(&self, code: &str) -> bool {
        let quoted = |output: &BuildScript| output.out_dir.as_str().escape_debug().to_string();
        self.outputs.get().into_iter().flatten().any(|output| code.contains(&quoted(output)))
    }

    fn run(&self) -> std::io::Result<Vec<BuildScript>> {
        let mut cargo = self.workspace.cargo("check");
        cargo.args(["--release", "--keep-going", "--no-default-features", "--message-format=json"]);
        // An error in the program is no reason to stop: the bundle's own check reports it.
        let printed = cargo.args(&self.selection).output()?.stdout;
        let scripts = Message::parse_stream(&printed[..]).filter_map_ok(|message| match message {
            Message::BuildScriptExecuted(script) => Some(script),
            _ => None,
        });
        scripts.collect()
    }
}
